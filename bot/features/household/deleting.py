"""The end of a household. Its export is sent first."""

from datetime import timedelta

from bot.access.membership import admins
from bot.access.private import switch
from bot.feature import Feature
from bot.features.household.export import send_export
from bot.notices.household import HouseholdDeleted
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen.actions.household import DeleteHousehold
from kitchen.value import Refusal, new_id
from storage import scopes
from storage.backup.file import DAYS_KEPT
from storage.digests import digests_key
from storage.records import households
from storage.records.link import LINK, Link
from storage.records.moving import erase_cards, erase_conversations
from storage.redis.keys import key
from storage.request_context import CHAT, Alarm, Chat
from storage.scrubbing import scrub_soon

feature = Feature()

_CLOSE = "home.close"
_TO_CLOSE = timedelta(seconds=30)


@feature.describes(DeleteHousehold)
async def what_would_go(turn: Turn, _: DeleteHousehold) -> Html:
    """This is also the check, made when they ask and again at their yes."""
    if turn.chat[LINK].own:
        raise Refusal("family.delete.in_the_group")
    if turn.caller.in_private:
        return turn.words("family.action.delete_alone")
    if (allowed := await admins(turn)) is None:
        raise Refusal("access.cannot_check")
    if turn.caller.person not in allowed:
        raise Refusal("family.delete.admins_only")
    return turn.words("family.action.delete")


@feature.does(DeleteHousehold)
async def delete(turn: Turn, _: DeleteHousehold) -> None:
    await _delete(turn, turn.words("family.delete.done", name=turn.name))
    turn.chat[CHAT] = Chat(home=new_id(), seal=new_id() + new_id())
    turn.chat[LINK] = Link(since=turn.moment)


def close(turn: Turn, home_id: str, chat: int) -> None:
    """Have a household deleted in its own chat, so that its export goes to its own people."""
    turn.set_timer(turn.moment, Alarm(timer=_CLOSE, argument=home_id), chat)
    scrub_soon(turn, [chat], _TO_CLOSE)  # from here too: no timer reaches a group that he has left


@feature.timer(_CLOSE)
async def closed_by_the_owner(turn: Turn, home_id: str) -> None:
    linked = turn.home.id if home_id == turn.chat[LINK].own else None
    if linked:
        await switch(turn, home_id)
    if turn.home.id != home_id:
        return
    await _delete(turn, turn.words("family.delete.by_the_owner"))
    if turn.caller.in_private:
        turn.chat[CHAT] = turn.chat[CHAT].but(home=linked or new_id())
        turn.chat[LINK] = Link(own=new_id() if linked else "", since=turn.moment)
    else:
        turn.post("leaveChat")


async def _delete(turn: Turn, notice: Html) -> None:
    """The notice is posted, not said, so that it goes out before Ubaldo leaves a group."""
    await send_export(turn, is_the_last=True)
    text = join([notice, turn.words("forget.backups", days=DAYS_KEPT)])
    turn.post("sendMessage", text=text)
    await turn.announce(HouseholdDeleted(turn.home.id))
    if not turn.caller.in_private:
        turn.work.queue(*(("DEL", digests_key(turn.caller.chat, person)) for person in turn.home.members))
    await _erase_journals(turn)
    await households.erase(turn.home)
    await erase_cards(turn.work, turn.chat[CHAT].seal)
    if not turn.caller.in_private:
        await erase_conversations(turn.work, turn.caller.chat)
        turn.chat.empty()


async def _erase_journals(turn: Turn) -> None:
    """What its members did and were asked, here and in the private chats that are linked to it."""
    turn.member.empty()
    for person in turn.home.members:
        here, there, chat = await turn.work.hashes(
            scopes.member(person, turn.caller.chat), scopes.member(person, int(person)), key("chat", person)
        )
        here.empty()
        if chat[LINK].own and chat[CHAT].home == turn.home.id:
            there.empty()
            await erase_conversations(turn.work, int(person))  # they hold the pages that he showed there
            await erase_cards(turn.work, chat[CHAT].seal)
