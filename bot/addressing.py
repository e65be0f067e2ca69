"""Which messages are meant for Ubaldo, and what they say once his name is taken off."""

import re

from telegram import ChatMemberMember, ChatMemberUpdated, Message, Update, User

from bot.feature import command_ids
from bot.telegram.updates import caller_of, is_service, replied_to, words_in, written_in

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?[\s,:]*(.*)", re.DOTALL)


def command_in(text: str, me: User) -> tuple[str, str] | None:
    """The name and arguments of a command, unless it is another bot's."""
    match = _COMMAND.fullmatch(text.strip())
    mine = match and (match[2] or me.username or "").lower() == (me.username or "").lower()
    return (match[1].lower(), match[3]) if match and mine else None


def is_for_me(update: Update, me: User) -> bool:
    """Family chatter and service messages that change nothing are dropped here, before it is stored."""
    message = written_in(update)
    if message is None:
        return True
    if is_service(message):
        moved = message.migrate_to_chat_id or message.migrate_from_chat_id
        return bool(moved or message.new_chat_members or message.left_chat_member)
    in_private = message.chat.type == "private"
    if message.forward_origin and not in_private:
        return False
    if match := _COMMAND.fullmatch(words_in(message)):
        command = command_in(words_in(message), me)
        # In a group, a command that names no bot and that he does not know is some other bot's.
        return command is not None and (in_private or bool(match[2]) or command[0] in command_ids())
    return in_private or _answers_me(message, me) or _name(me).search(words_in(message)) is not None


def presence(update: Update) -> tuple[str, int, str] | None:
    """All that is kept of chatter: that its writer is in the group. Its id lets one through a day."""
    message, caller = update.message, caller_of(update)
    if not (message and message.from_user and caller and caller.person) or caller.in_private:
        return None
    there = ChatMemberMember(message.from_user)
    change = ChatMemberUpdated(message.chat, message.from_user, message.date, there, there)
    return f"{caller.chat}.{caller.person}", caller.chat, Update(0, chat_member=change).to_json()


def without_my_name(text: str, me: User) -> str:
    name = _name(me).pattern
    return re.sub(rf"^\W*{name}[\s,:.!]*|[\s,]*{name}(?=[\s.!?]*$)", "", text, flags=re.IGNORECASE).strip() or text


def _answers_me(message: Message, me: User) -> bool:
    replied = replied_to(message)
    return bool(replied and replied.from_user and replied.from_user.id == me.id)


def _name(me: User) -> re.Pattern[str]:
    """Not where it is part of an address or a link."""
    return re.compile(rf"(?<![@/\w])(?:@{re.escape(me.username or '')}|ubaldo)\b(?!@|\.\w+[/@])", re.IGNORECASE)
