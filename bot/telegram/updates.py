"""What an update means to Ubaldo: who wrote it, what it says, and what it carries."""

import json
from functools import lru_cache
from typing import Any

from telegram import Audio, ChatMember, ChatMemberRestricted, Document, Message, PhotoSize, Update, Voice

from storage.digests import digest_of
from storage.request_context import Caller

KINDS = [Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER, Update.CHAT_MEMBER]
HELD_SECRET = "held_secret"  # not Telegram's: the intake's mark on a message that it has emptied
# Anonymous admins, channels and Telegram itself: each writes for many people.
_NOBODY = frozenset({1087968824, 136817688, 777000})
# What the library requires and he never reads, by a field that marks its object. The terminal's updates lack these.
_UNREAD: dict[str, dict[str, Any]] = {
    "first_name": {"is_bot": False},
    "message_id": {"date": 0},
    "data": {"chat_instance": ""},
    "chat_member": {"update_id": 0},
}


@lru_cache(maxsize=256)  # the intake reads it, and then its turn; an `Update` is frozen
def parsed(body: str) -> Update:
    """From its JSON. Raises whatever the library does for an update that it cannot read."""

    def completed(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for mark in _UNREAD.keys() & fields for name, value in _UNREAD[mark].items()} | fields

    return Update.de_json(json.loads(body, object_hook=completed))


def written_in(update: Update) -> Message | None:
    return update.message or update.edited_message


def words_in(message: Message) -> str:
    return message.text or message.caption or ""


def file_in(message: Message) -> Voice | Audio | Document | PhotoSize | None:
    """The file that he can open, if any. Telegram repeats a GIF as a document."""
    largest = max(message.photo, key=lambda size: size.width, default=None)
    return None if message.animation else message.voice or message.audio or message.document or largest


def held_a_secret(message: Message) -> bool:
    return HELD_SECRET in message.api_kwargs


def is_service(message: Message) -> bool:
    """Telegram's own note of a pin, a wallpaper, an arrival and the like: nobody said anything."""
    return not (words_in(message) or message.effective_attachment or message.checklist)


def replied_to(message: Message) -> Message | None:
    """In a forum every message "replies" to the one that opened its topic, and that is no reply."""
    replied = message.reply_to_message
    return replied if replied and not replied.forum_topic_created else None


def is_in(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


def caller_of(update: Update) -> Caller | None:
    """None for an update of a kind that he does not ask for, or that belongs to no chat."""
    chat, sender, shown = update.effective_chat, update.effective_user, update.effective_message
    if not chat or not any(update[kind] for kind in KINDS):
        return None
    person = sender if sender and sender.id not in _NOBODY and not sender.is_bot else None
    written = written_in(update)
    return Caller(
        chat=int(chat.id),
        person=str(person.id) if person else None,
        name=person.first_name if person else "",
        language=person.language_code if person else None,
        topic=shown.message_thread_id if shown and shown.is_topic_message else None,
        title=chat.title or "",
        message=written.message_id if written else None,
        sent=(written.edit_date or written.date) if written else None,
        digest=digest_of(words_in(written)) if written and (words_in(written) or held_a_secret(written)) else "",
    )
