"""What happens to a group: Ubaldo and its people come and go, and it becomes a supergroup."""

from telegram import ChatMemberUpdated, User

from bot.access.group import MovedIn
from bot.feature import Feature
from bot.features.household.hearing import hears_all, how_to_address, note_the_bots_status
from bot.features.household.linking import link_button
from bot.notices.conversation import Happened
from bot.notices.household import ChatMoved, HouseholdsMerged
from bot.rendering.markup import join
from bot.telegram.updates import is_in
from bot.turn import Turn
from storage.home import Home
from storage.records import households
from storage.records.households import AWAY
from storage.records.link import LINK, Link
from storage.records.moving import MOVE
from storage.redis.versioned_hash import ValueField

feature = Feature()

_INTRODUCED = ValueField("introduced", False)


@feature.hears(Happened)
async def comings_and_goings(turn: Turn, happened: Happened) -> None:
    update = happened.update
    if turn.caller.in_private:
        return
    if update.my_chat_member:
        await _bot_added_or_removed(turn, update.my_chat_member)
    elif change := update.chat_member:
        await _join_or_leave(turn, change.new_chat_member.user, is_there=is_in(change.new_chat_member))
    elif message := update.message:
        for user in message.new_chat_members:
            await _join_or_leave(turn, user, is_there=True)
        if message.left_chat_member:
            await _join_or_leave(turn, message.left_chat_member, is_there=False)


@feature.hears(MovedIn)
async def finish_the_move(turn: Turn, _: MovedIn) -> None:
    move = turn.chat[MOVE]
    turn.chat[MOVE], turn.chat[_INTRODUCED] = move.but(settled=True), True
    await turn.announce(ChatMoved(move.old, move.new))
    if move.stopgap:
        stopgap = await Home.open(turn.work, move.stopgap)
        for person, member in stopgap.members.items():
            await households.join(turn, person, member.name)
        await households.bring(turn, stopgap)
        await turn.announce(HouseholdsMerged(stopgap))
        if stopgap.pantry.lots:
            turn.chat[LINK] = Link(since=turn.moment)
        await households.erase(stopgap)


async def _join_or_leave(turn: Turn, user: User, *, is_there: bool) -> None:
    if user.is_bot:
        return
    if is_there:
        await households.join(turn, str(user.id), user.first_name)
    else:
        await households.leave(turn.home, str(user.id))


async def _bot_added_or_removed(turn: Turn, change: ChatMemberUpdated) -> None:
    """The household outlives his removal, and is there when he is added again."""
    words, heard_all = turn.words, hears_all(turn)
    await note_the_bots_status(turn, change)
    if not is_in(change.new_chat_member):
        turn.chat[AWAY], turn.chat[_INTRODUCED] = True, False
    elif not turn.chat[_INTRODUCED]:
        turn.chat[_INTRODUCED] = True
        opening = words("family.back" if turn.home.pantry.lots else "family.hello")
        turn.say(join([opening, words("family.what_for"), how_to_address(turn)]), [[link_button(turn)]])
    elif hears_all(turn) != heard_all:
        turn.say(how_to_address(turn))
