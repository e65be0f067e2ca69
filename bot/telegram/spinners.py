"""Answering taps. The answer stops a button's spinner, may carry a pop-up, and can be given only once."""

import asyncio
from contextlib import suppress

from cachetools import TTLCache
from telegram import Bot
from telegram.error import TelegramError

_LONGEST_SPIN = 1.5  # seconds


class Spinners:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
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
            return await self._bot.answer_callback_query(tap, pop_up or None, bool(pop_up), read_timeout=3)
        return False
