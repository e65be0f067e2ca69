"""What Ubaldo can hear in a group. In Telegram's privacy mode he gets only commands and replies, unless he is an admin.

The mode that counts is the one in force when he was added.
"""

from contextlib import suppress

from telegram import ChatMember, ChatMemberUpdated
from telegram.error import TelegramError

from bot.feature import Feature
from bot.notices.conversation import Finishing
from bot.rendering.markup import Html
from bot.telegram.updates import is_in, replied_to, words_in
from bot.turn import Turn
from storage.redis.versioned_hash import ValueField

feature = Feature()

_ADDED_IN_PRIVACY_MODE = ValueField("added_in_privacy_mode", False, journaled=False)
_IS_ADMIN = ValueField("is_admin", False, journaled=False)
_ASKED_TO_BE_ADDED_AGAIN = ValueField("asked_to_be_added_again", False, journaled=False)


async def note_the_bots_status(turn: Turn, change: ChatMemberUpdated) -> None:
    turn.chat[_IS_ADMIN] = change.new_chat_member.status == ChatMember.ADMINISTRATOR
    if not is_in(change.old_chat_member):
        with suppress(TelegramError):
            await turn.once("me", turn.app.bot.get_me)
        turn.chat[_ADDED_IN_PRIVACY_MODE] = not turn.app.bot.can_read_all_group_messages
        turn.chat[_ASKED_TO_BE_ADDED_AGAIN] = False


def hears_all(turn: Turn) -> bool:
    chat = turn.chat
    return chat[_IS_ADMIN] or (bool(turn.app.bot.can_read_all_group_messages) and not chat[_ADDED_IN_PRIVACY_MODE])


def how_to_address(turn: Turn) -> Html:
    """With what to do about it, where he cannot be called by name."""
    bot = turn.app.bot
    how = "by_name" if hears_all(turn) else "add_again" if bot.can_read_all_group_messages else "by_command"
    return turn.words(f"family.{how}", username=bot.username)


@feature.hears(Finishing)
async def check_privacy_mode(turn: Turn, _: Finishing) -> None:
    """Says once that turning the mode off has done nothing here, where only commands and replies still arrive."""
    message = turn.update.message
    if turn.caller.in_private or not (message and words_in(message)) or hears_all(turn):
        return
    if not (words_in(message).startswith("/") or replied_to(message) or "@" in words_in(message)):
        turn.chat[_IS_ADMIN] = True  # a plain message has arrived, so he hears as much as an admin
    elif turn.app.bot.can_read_all_group_messages and not turn.chat[_ASKED_TO_BE_ADDED_AGAIN]:
        turn.chat[_ASKED_TO_BE_ADDED_AGAIN] = True
        turn.say(how_to_address(turn))
