"""Where updates come in. Each is in Redis before Telegram is told that it arrived."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from telegram.error import TelegramError

from bot.addressing import is_for_me, presence
from bot.telegram.api import Api
from bot.telegram.updates import KINDS, Chat, Update, User
from storage.lanes import Lanes
from storage.visit import Caller

NO_CHAT = 1  # the lane of updates too broken to name their chat


class Intake:
    def __init__(self, inbox: Lanes, api: Api) -> None:
        self._inbox, self._api = inbox, api
        self._answering: set[asyncio.Task[None]] = set()

    async def accept(self, updates: list[dict[str, Any]]) -> None:
        """Each must have an `update_id`; anything else about it may be wrong."""
        entries: list[tuple[int | str, int, str]] = []
        taps = []
        for raw in updates:
            try:
                update = Update.model_validate(raw)
            except ValidationError:
                caller: Caller | None = remains_of(raw)
            else:
                caller = update.caller if is_for_me(update, self._api.me) else None
                if not caller and (seen := presence(update)):
                    entries.append(seen)
                if update.callback_query:
                    taps.append(update.callback_query.id)
            if caller:  # the id goes first, so that no update can pass for a timer
                entries.append((raw["update_id"], caller.chat, json.dumps({"update_id": 0} | raw)))
        if entries:
            await self._inbox.accept(entries)
        for tap in taps:  # at once, whatever the chat is busy with
            self._answering.add(task := asyncio.create_task(self._answer(tap)))
            task.add_done_callback(self._answering.discard)

    async def _answer(self, tap: str) -> None:
        with suppress(TelegramError):  # it only stops the button's spinner
            await self._api.call("answerCallbackQuery", callback_query_id=tap)


def remains_of(raw: dict[str, Any]) -> Caller:
    """As much as can be told of who sent an update that cannot be read."""
    event: dict[str, Any] = next((raw[kind] for kind in KINDS if isinstance(raw.get(kind), dict)), {})
    try:
        chat = Chat.model_validate(event.get("chat") or event["message"]["chat"]).id
    except (LookupError, TypeError, ValidationError):
        return Caller(chat=NO_CHAT, person=None)
    try:
        sender = User.model_validate(event.get("from"))
    except ValidationError:
        return Caller(chat=chat, person=None)
    return Caller(chat=chat, person=str(sender.id), language=sender.language_code)
