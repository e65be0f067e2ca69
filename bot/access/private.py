"""Access in a private chat, which may be linked to a group's household."""

from dataclasses import dataclass

from bot.access.admission import open_request, say, welcome_of
from bot.access.membership import Standing, standing
from bot.addressing import command_in
from bot.buttons import action_in
from bot.feature import command_ids
from bot.turn import Turn
from kitchen.actions.conversation import Answer
from kitchen.recipes.proposal import Proposal
from kitchen.value import new_id
from storage.home import ADDRESS, Home
from storage.records import admissions
from storage.records.admissions import amend_pass, pass_of
from storage.records.households import join, point
from storage.records.link import LINK
from storage.records.pending import Pending
from storage.records.proposals import settle, waiting
from storage.request_context import CHAT, Chat

LINK_CODE = "home-"  # what follows /start in a group's link, before its household's id
_ONES_OWN_DATA = ("export", "forget", "spreadsheet")


@dataclass(frozen=True, slots=True)
class LinkFollowed:
    """Notice: a member has tapped a group's link, and that is all that this update says."""


async def enter(turn: Turn) -> bool:
    chat, person, (command, code) = turn.chat, str(turn.caller.chat), _command(turn)
    if turn.update.my_chat_member or (turn.job.alarm and not chat[CHAT].home):
        return False
    if command == "start" and code.startswith(LINK_CODE):
        await _follow_link(turn, await Home.open(turn.work, code.removeprefix(LINK_CODE)))
        return False
    if command == "start" and code:
        await _redeem(turn, person, code)

    group = await Home.open(turn.work, chat[CHAT].home) if chat[LINK].own else None
    there = await _standing_in(turn, group) if group else Standing.LEFT
    welcome = there if there in (Standing.IN, Standing.UNKNOWN) else await _welcome(turn)
    if welcome is Standing.UNKNOWN:
        say(turn, "access.cannot_check")
        return False
    if group and there is not Standing.IN:
        title = group.state[ADDRESS].title
        await switch(turn, chat[LINK].own)
        why = "gone" if not group.state.exists else "shut" if there is Standing.SHUT else "left"
        # A message of its own, since it must come before whatever else is said.
        turn.post("sendMessage", text=turn.words(f"access.unlinked.{why}", title=title))
    elif welcome is Standing.IN:
        await open_request(turn)
    if welcome is Standing.IN:
        await amend_pass(turn.work, person)
        return True
    if command == "start" or (chat[CHAT].home and not turn.job.alarm):
        stranger = "access.lapsed" if chat[CHAT].home else "access.stranger"
        say(turn, "access.stale_link" if command == "start" and code else stranger)
    return False


async def switch(turn: Turn, home_id: str) -> None:
    """Go on in another household. Tonight, and the cards that are open, were the last one's."""
    point(turn, home_id)
    await open_request(turn)
    for card_id in waiting(turn):
        if proposal := await turn.kept(Proposal, card_id):
            await settle(turn, proposal)
            turn.take_buttons(tag=card_id)
    await turn.new_session()


async def _redeem(turn: Turn, person: str, code: str) -> None:
    """An invitation is as good as its sender: whoever has left could otherwise be invited back through it."""
    invitation = (await admissions.invitations(turn.work, turn.moment)).get(code)
    if not invitation or await welcome_of(turn, invitation.sender) is not Standing.LEFT:
        await admissions.redeem(turn.work, person, code, turn.moment)


async def _welcome(turn: Turn) -> Standing:
    person = str(turn.caller.chat)
    if alarm := turn.job.alarm:
        return Standing.LEFT if alarm.person and (await pass_of(turn.work, person)).barred else Standing.IN
    return Standing.IN if turn.chat[CHAT].home and await _wants_own_data(turn) else await welcome_of(turn, person)


async def _standing_in(turn: Turn, group: Home) -> Standing:
    person = str(turn.caller.chat)
    if person not in group.members:
        return Standing.LEFT
    answer = await standing(turn, group, person)
    # A reminder is the person's own, and must not be lost to a moment's silence.
    return Standing.IN if answer is Standing.UNKNOWN and turn.job.alarm else answer


async def _follow_link(turn: Turn, group: Home) -> None:
    """The link is no secret: it works only for someone whom Telegram finds in the group."""
    may_ask = group.state[ADDRESS].chat < 0 and not (await pass_of(turn.work, turn.person_id)).barred
    there = await standing(turn, group, turn.person_id) if may_ask else Standing.LEFT
    if there is not Standing.IN:
        say(turn, "access.cannot_check" if there is Standing.UNKNOWN else "access.not_in_that_group")
        return
    if not turn.chat[CHAT].home:  # there is nothing of their own to keep
        turn.chat[CHAT] = Chat(home=new_id(), seal=new_id() + new_id())
    await switch(turn, group.id)
    await join(turn, turn.person_id, turn.name)
    await turn.announce(LinkFollowed())


async def _wants_own_data(turn: Turn) -> bool:
    """Whoever has lost access may still take, or delete, what is kept of them, and answer a question about that."""
    if not (tap := turn.update.callback_query):
        return _command(turn)[0] in _ONES_OWN_DATA
    name, _, values = str(tap.data).partition(":")[2].partition(":")
    names = [name]
    if isinstance(answer := action_in(name, values), Answer) and (asked := await turn.kept(Pending, answer.question)):
        names = [action.name for action in asked.questions[0].actions]
    return bool(names) and all(any(word in one for word in _ONES_OWN_DATA) for one in names)


def _command(turn: Turn) -> tuple[str, str]:
    message = turn.update.message
    name, arguments = (command_in(message.text or "", turn.app.bot.bot) if message else None) or ("", "")
    return command_ids().get(name, name), arguments.strip()
