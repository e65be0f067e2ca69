"""Where updates come in. Each is in Redis before Telegram is told that it arrived."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from telegram.error import TelegramError

from bot.addressing import is_for_me
from bot.telegram.api import Api
from bot.telegram.updates import Update
from storage.lanes import Lanes

NO_CHAT = 1  # the lane of updates too broken to name their chat


class Intake:
    def __init__(self, inbox: Lanes, api: Api) -> None:
        self._inbox, self._api = inbox, api
        self._answering: set[asyncio.Task[None]] = set()

    async def accept(self, updates: list[dict[str, Any]]) -> None:
        entries, taps = [], []
        for raw in updates:
            try:
                update = Update.model_validate(raw)
            except ValidationError:
                entries.append((raw["update_id"], _chat_of(raw), json.dumps(raw)))
                continue
            if update.callback_query:
                taps.append(update.callback_query.id)
            if (caller := update.caller) and is_for_me(update, self._api.me):
                entries.append((raw["update_id"], caller.chat, json.dumps(raw)))
        if entries:
            await self._inbox.accept(entries)
        for tap in taps:  # at once, whatever the chat is busy with
            self._answering.add(task := asyncio.create_task(self._answer(tap)))
            task.add_done_callback(self._answering.discard)

    async def _answer(self, tap: str) -> None:
        with suppress(TelegramError):  # it only stops the button's spinner
            await self._api.call("answerCallbackQuery", callback_query_id=tap)


def _chat_of(raw: dict[str, Any]) -> int:
    with suppress(KeyError, TypeError, ValueError):
        return int(raw["message"]["chat"]["id"])
    return NO_CHAT
