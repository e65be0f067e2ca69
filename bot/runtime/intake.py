"""Where updates come in. Each is in Redis before Telegram is told that it arrived."""

import json
from typing import Any

from telegram import Bot, User

from bot.addressing import command_in, is_for_me, presence
from bot.telegram.spinners import Spinners
from bot.telegram.updates import HELD_SECRET, KINDS, caller_of, parsed
from kitchen.recall.secrets import masked
from storage.redis.chat_queues import ChatQueues
from storage.request_context import Caller

NO_CHAT = 1  # the queue of updates too broken to name their chat
_ENVELOPE = ("message_id", "chat", "from", "sender_chat", "date", "edit_date", "message_thread_id", "is_topic_message")


class Intake:
    def __init__(self, inbox: ChatQueues, bot: Bot) -> None:
        self._inbox, self._bot = inbox, bot
        self.spinners = Spinners(bot)

    async def accept(self, updates: list[dict[str, Any]]) -> None:
        """Each must have an `update_id`; anything else about it may be wrong."""
        entries: list[tuple[int | str, int, str]] = []
        for raw in updates:
            body = json.dumps({"update_id": 0} | raw)  # the id goes first, so that no update can pass for a timer
            try:
                update = parsed(body)
                caller = caller_of(update) if is_for_me(update, self._bot.bot) else None
            except Exception:  # it is queued all the same, to be set aside with an apology
                caller = remains_of(raw)
            else:
                if not caller and (seen := presence(update)):
                    entries.append(seen)
                if update.callback_query:
                    self.spinners.start(update.callback_query.id)
            if caller:
                kept = _without_secrets(raw, self._bot.bot)
                body = body if kept == raw else json.dumps({"update_id": 0} | kept)
                entries.append((raw["update_id"], caller.chat, body))
        if entries:
            await self._inbox.accept(entries)


def _without_secrets(raw: dict[str, Any], me: User) -> dict[str, Any]:
    """A password must not reach even the store's journal: of a message that holds one, only the envelope is queued."""
    kind = "message" if "message" in raw else "edited_message"
    if not isinstance(message := raw.get(kind), dict):
        return raw
    if _holds_a_secret(message, me):
        return raw | {kind: _emptied(message)}
    quoted = {name: message[name] for name in ("reply_to_message", "quote") if isinstance(message.get(name), dict)}
    return raw | {kind: message | {name: _emptied(one) for name, one in quoted.items() if _holds_a_secret(one, me)}}


def _holds_a_secret(message: dict[str, Any], me: User) -> bool:
    words = str(message.get("text") or message.get("caption") or "")
    is_an_invitation = (command_in(words, me) or ("",))[0] == "start"  # its code may look like an IBAN
    return not is_an_invitation and masked(words) != words


def _emptied(message: dict[str, Any]) -> dict[str, Any]:
    return {name: message[name] for name in _ENVELOPE if name in message} | {HELD_SECRET: True}


def remains_of(raw: dict[str, Any]) -> Caller:
    """As much as can be told of who sent an update that cannot be read."""
    event: dict[str, Any] = next((raw[kind] for kind in KINDS if isinstance(raw.get(kind), dict)), {})
    try:
        chat = int((event.get("chat") or event["message"]["chat"])["id"])
    except (LookupError, TypeError, ValueError):
        return Caller(chat=NO_CHAT, person=None)
    try:
        return Caller(chat=chat, person=str(int(event["from"]["id"])), language=str(event["from"].get("language_code")))
    except (LookupError, TypeError, ValueError):
        return Caller(chat=chat, person=None)
