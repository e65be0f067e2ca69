"""Which messages are meant for Ubaldo, and what they say once his name is taken off."""

import re

from bot.feature import command_ids
from bot.telegram.updates import Membership, MembershipChange, Message, Update, User

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?[\s,:]*(.*)", re.DOTALL)


def command_in(text: str, me: User) -> tuple[str, str] | None:
    """The name and arguments of a command, unless it is another bot's."""
    match = _COMMAND.fullmatch(text.strip())
    mine = match and (match[2] or me.username or "").lower() == (me.username or "").lower()
    return (match[1].lower(), match[3]) if match and mine else None


def is_for_me(update: Update, me: User) -> bool:
    """Family chatter and service messages that change nothing are dropped here, before it is stored."""
    message = update.written
    if message is None:
        return True
    if message.is_service:
        return message.changes_the_group
    in_private = message.chat.type == "private"
    if message.forward_origin and not in_private:
        return False
    if match := _COMMAND.fullmatch(message.words):
        command = command_in(message.words, me)
        # In a group, a command that names no bot and that he does not know is some other bot's.
        return command is not None and (in_private or bool(match[2]) or command[0] in command_ids())
    return in_private or _answers_me(message, me) or _name(me).search(message.words) is not None


def presence(update: Update) -> tuple[str, int, str] | None:
    """All that is kept of chatter: that its writer is in the group. Its id lets one through a day."""
    message, caller = update.message, update.caller
    if not (message and message.sender and caller and caller.person) or caller.in_private:
        return None
    there = Membership(status="member", user=message.sender)
    fields = {"chat": message.chat, "from": message.sender, "old_chat_member": there, "new_chat_member": there}
    body = Update(chat_member=MembershipChange.model_validate(fields)).model_dump_json(by_alias=True, exclude_none=True)
    return f"{caller.chat}.{caller.person}", caller.chat, body


def without_my_name(text: str, me: User) -> str:
    name = _name(me).pattern
    return re.sub(rf"^\W*{name}[\s,:.!]*|[\s,]*{name}(?=[\s.!?]*$)", "", text, flags=re.IGNORECASE).strip() or text


def _answers_me(message: Message, me: User) -> bool:
    replied = message.replied_to
    return bool(replied and replied.sender and replied.sender.id == me.id)


def _name(me: User) -> re.Pattern[str]:
    """Not where it is part of an address or a link."""
    return re.compile(rf"(?<![@/\w])(?:@{re.escape(me.username or '')}|ubaldo)\b(?!@|\.\w+[/@])", re.IGNORECASE)
