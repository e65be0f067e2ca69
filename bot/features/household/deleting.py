"""The end of a household. Its export is sent first."""

from datetime import timedelta

from bot.access.membership import admins
from bot.access.private import switch
from bot.buttons import Button
from bot.feature import Feature
from bot.features.household.export import export
from bot.features.people.forgetting import with_the_backups
from bot.notices.household import HouseholdDeleted
from bot.turn import Turn
from kitchen.value import Refusal, new_id
from storage.records import households
from storage.records.digests import digests_key
from storage.records.households import LINK, Link
from storage.records.moving import erase_cards, erase_conversations
from storage.scrubbing import scrub_soon
from storage.visit import CHAT, Alarm, Chat

feature = Feature()

_CLOSE = "home.close"
_TO_CLOSE = timedelta(seconds=30)


@feature.button("home.delete")
async def ask(turn: Turn, _: str) -> None:
    if turn.room[LINK].own:
        raise Refusal("family.delete.in_the_group")
    words = turn.words
    turn.say(
        words("family.delete.ask_alone" if turn.caller.in_private else "family.delete.ask"),
        [
            [
                Button(words("family.delete.yes"), "home.deleted", style="danger"),
                Button(words("family.delete.no"), "home.spared"),
            ]
        ],
    )


@feature.phrase("home.delete")
async def asked_in_words(turn: Turn, _: object) -> bool:
    await ask(turn, "")
    return True


@feature.button("home.spared")
async def spared(turn: Turn, _: str) -> None:
    turn.edit(turn.words("family.delete.spared"))


@feature.button("home.deleted")
async def confirmed(turn: Turn, _: str) -> None:
    if not turn.caller.in_private:
        if (allowed := await admins(turn)) is None:
            raise Refusal("door.cannot_check")
        if turn.caller.person not in allowed:
            raise Refusal("family.delete.admins_only")
    done = turn.words("family.delete.done", name=turn.name)
    turn.take_buttons()
    await _delete(turn)
    turn.room[CHAT] = Chat(home=new_id(), seal=new_id() + new_id())
    turn.room[LINK] = Link(since=turn.moment)
    turn.say(with_the_backups(turn, done))


def close(turn: Turn, home_id: str, chat: int) -> None:
    """Have a household deleted in its own chat, so that its export goes to its own people."""
    turn.set_timer(turn.moment, Alarm(timer=_CLOSE, argument=home_id), chat)
    scrub_soon(turn, [chat], _TO_CLOSE)  # from here too: no timer reaches a group that he has left


@feature.timer(_CLOSE)
async def closed_by_the_owner(turn: Turn, home_id: str) -> None:
    linked = turn.home.id if home_id == turn.room[LINK].own else None
    if linked:
        await switch(turn, home_id)
    if turn.home.id != home_id:
        return
    notice = turn.words("family.delete.by_the_owner")
    await _delete(turn)
    turn.say(with_the_backups(turn, notice))
    if turn.caller.in_private:
        turn.room[CHAT] = turn.room[CHAT].but(home=linked or new_id())
        turn.room[LINK] = Link(own=new_id() if linked else "", since=turn.moment)
    else:
        turn.post("leaveChat")


async def _delete(turn: Turn) -> None:
    await export(turn, "")
    await turn.announce(HouseholdDeleted(turn.home.id))
    if not turn.caller.in_private:
        turn.work.queue(*(("DEL", digests_key(turn.caller.chat, person)) for person in turn.home.members))
    await households.erase(turn.home)
    await erase_cards(turn.work, turn.room[CHAT].seal)
    if not turn.caller.in_private:
        await erase_conversations(turn.work, turn.caller.chat)
        turn.room.empty()
