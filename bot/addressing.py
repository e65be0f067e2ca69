"""Which messages are meant for Ubaldo, and what they say once his name is taken off."""

import re

from bot.telegram.updates import Message, Update, User

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?[\s,:]*(.*)", re.DOTALL)


def command_in(text: str, me: User) -> tuple[str, str] | None:
    """The name and arguments of a command, unless it is another bot's."""
    match = _COMMAND.fullmatch(text.strip())
    mine = match and (match[2] or me.username or "").lower() == (me.username or "").lower()
    return (match[1].lower(), match[3]) if match and mine else None


def is_for_me(update: Update, me: User) -> bool:
    """Family chatter is dropped here, before it is stored."""
    message = update.written
    if message is None or message.is_service:
        return True
    if message.words.startswith("/") and _COMMAND.fullmatch(message.words):
        return command_in(message.words, me) is not None
    return message.chat.type == "private" or _answers_me(message, me) or _name(me).search(message.words) is not None


def without_my_name(text: str, me: User) -> str:
    name = _name(me).pattern
    return re.sub(rf"^\W*{name}[\s,:.!]*|[\s,]*{name}(?=[\s.!?]*$)", "", text, flags=re.IGNORECASE).strip() or text


def _answers_me(message: Message, me: User) -> bool:
    replied = message.replied_to
    return bool(replied and replied.sender and replied.sender.id == me.id)


def _name(me: User) -> re.Pattern[str]:
    return re.compile(rf"(?:@{re.escape(me.username or '')}|(?<![@\w])ubaldo)\b", re.IGNORECASE)
