"""Long polling. Of all the workers, the one that holds the baton polls."""

import asyncio
import logging
import time
from contextlib import suppress

from redis.exceptions import RedisError
from telegram.error import Conflict, RetryAfter, TelegramError

from bot.app import App
from bot.jobs import keep_running
from bot.monitoring import metrics
from bot.telegram.api import seconds_to_wait
from bot.telegram.updates import KINDS
from kitchen.value import new_id
from storage.keys import key

log = logging.getLogger(__name__)

BATON_SECONDS = 6.0
_POLL_SECONDS = 25
_PAUSES = (0.25, 1, 2, 5, 10)  # by failures in a row


class Poller:
    def __init__(self, app: App) -> None:
        self._app, self._token = app, new_id()
        self._offset: int | None = None
        self._conflicts = 0

    async def run(self) -> None:
        polling: asyncio.Task[None] | None = None
        try:
            while True:
                if await self._hold_baton(BATON_SECONDS):
                    polling = polling or asyncio.create_task(keep_running(self._poll))
                elif polling:
                    polling.cancel()
                    polling = None
                metrics.POLLING.set(polling is not None)
                await asyncio.sleep(BATON_SECONDS / (3 if polling else 12))
        finally:
            if polling:
                polling.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._hold_baton(0)

    async def fetch(self) -> bool:
        """Poll once; whether anything came."""
        updates = await self._app.api.call(
            "getUpdates", _POLL_SECONDS + 10, offset=self._offset, timeout=_POLL_SECONDS, allowed_updates=KINDS
        )
        await self._app.intake.accept(updates)
        # Only the next poll tells Telegram. A spent offset is dropped, since ids may start again lower.
        self._offset = updates[-1]["update_id"] + 1 if updates else None
        return bool(updates)

    async def _hold_baton(self, seconds: float) -> bool:
        with suppress(RedisError):
            return bool(await self._app.store.run("baton", [baton_key(self._app)], [self._token, int(seconds * 1000)]))
        return False

    async def _poll(self) -> None:
        self._offset, hooked, failures = None, True, 0
        while True:
            try:
                if hooked:
                    await self._app.api.call("deleteWebhook")  # what waits for it comes by polling
                    hooked = False
                began = time.monotonic()
                if not await self.fetch():  # a whole poll undisturbed
                    self._conflicts = 0
                    await asyncio.sleep(began + _PAUSES[0] - time.monotonic())  # a proxy may not hold a poll open
                failures = 0
            except RedisError:  # Telegram keeps them meanwhile, and the watch says what is wrong
                await asyncio.sleep(_PAUSES[0])
            except TelegramError as error:
                self._report(error, failures)
                pause = _PAUSES[min(failures, len(_PAUSES) - 1)]
                failures += 1
                await asyncio.sleep(seconds_to_wait(error) if isinstance(error, RetryAfter) else pause)

    def _report(self, error: TelegramError, failures: int) -> None:
        metrics.POLL_ERRORS.labels(type(error).__name__).inc()
        if isinstance(error, Conflict):
            self._conflicts += 1
            if self._conflicts >= len(_PAUSES):  # one or two follow any takeover
                log.warning("Another program takes this bot's updates. Stop it, or give it a token of its own.")
                self._app.alarms.sound("rival")
        elif failures < len(_PAUSES) or failures % 60 == 0:
            log.warning("Polling failed, and will be tried again: %s", type(error).__name__)


def baton_key(app: App) -> str:
    return key("baton", app.api.me.id)
