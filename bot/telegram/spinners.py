"""Answering taps. The answer stops a button's spinner, may carry a pop-up, and can be given only once."""

import asyncio
from contextlib import suppress

from cachetools import TTLCache
from telegram.error import TelegramError

from bot.telegram.api import Api

_LONGEST_SPIN = 1.5  # seconds


class Spinners:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._waiting: dict[str, asyncio.TimerHandle] = {}
        self._sending: set[asyncio.Task[bool]] = set()
        self._stopped: TTLCache[str, bool] = TTLCache(maxsize=10_000, ttl=3600)

    def start(self, tap: str) -> None:
        """Stop it shortly, should its chat be busy or its turn be slow."""
        self._waiting[tap] = asyncio.get_running_loop().call_later(_LONGEST_SPIN, self._stop_unasked, tap)

    async def stop(self, tap: str, pop_up: str = "") -> bool:
        """False where it is too late for the pop-up."""
        if waiting := self._waiting.pop(tap, None):
            waiting.cancel()
        return not self._stopped.pop(tap, False) and await self._answer(tap, pop_up)

    def _stop_unasked(self, tap: str) -> None:
        self._waiting.pop(tap, None)
        self._stopped[tap] = True
        self._sending.add(task := asyncio.create_task(self._answer(tap, "")))
        task.add_done_callback(self._sending.discard)

    async def _answer(self, tap: str, pop_up: str) -> bool:
        with suppress(TelegramError):
            alert = {"text": pop_up, "show_alert": True} if pop_up else {}
            await self._api.call("answerCallbackQuery", read_timeout=3, callback_query_id=tap, **alert)
            return True
        return False
