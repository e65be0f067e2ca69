"""Long polling. Of all the workers, the one that holds the poller lock polls."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from redis.exceptions import RedisError
from telegram.error import Conflict, EndPointNotFound, InvalidToken, RetryAfter, TelegramError

from bot.app import App
from bot.monitoring import metrics
from bot.runtime.jobs import Fatal
from bot.serving.rivalry import Rivalry
from bot.telegram.api import raw_updates, seconds_to_wait
from kitchen.value import new_id
from storage.redis.keys import key

log = logging.getLogger(__name__)

POLLER_LOCK_SECONDS = 6.0
_POLL_SECONDS = 25
_PAUSES = (0.25, 1, 2, 5, 10)  # by failures in a row

_QUICK_SECONDS = 0.1  # between polls that settle a conflict
_CONFLICTS_TO_ALARM = 5


class Poller:
    def __init__(self, app: App) -> None:
        self._app, self._token = app, new_id()
        self._offset: int | None = None
        self._left: int | None = None  # the first update that the last poll left with Telegram
        self._rivalry: Rivalry | None = None

    async def run(self) -> None:
        """Raises `Fatal` where an installation with another store was polling first."""
        polling: asyncio.Task[None] | None = None
        try:
            while True:
                if await self._hold_lock(POLLER_LOCK_SECONDS):
                    polling = polling or asyncio.create_task(self._app.keep_running(self._poll))
                elif polling:
                    polling.cancel()
                    polling = None
                metrics.POLLING.set(polling is not None)
                if not polling:
                    await asyncio.sleep(POLLER_LOCK_SECONDS / 12)
                elif (await asyncio.wait([polling], timeout=POLLER_LOCK_SECONDS / 3))[0]:
                    return polling.result()
        finally:
            if polling:
                polling.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._hold_lock(0)

    async def fetch(self) -> bool:
        """Poll once; whether anything came."""
        return await self._take(await raw_updates(self._app.bot, self._offset, _POLL_SECONDS))

    async def _take(self, updates: list[dict[str, Any]]) -> bool:
        await self._app.intake.accept(updates)
        # Only the next poll tells Telegram. A spent offset is dropped, since ids may start again lower.
        self._offset = updates[-1]["update_id"] + 1 if updates else None
        return bool(updates)

    async def _hold_lock(self, seconds: float) -> bool:
        with self._app.store.tolerating_errors():
            return bool(
                await self._app.store.run("lock", [poller_lock_key(self._app)], [self._token, int(seconds * 1000)])
            )
        return False

    async def _poll(self) -> None:
        self._offset = self._left = None
        hooked, failures = True, 0
        while True:
            try:
                if hooked:
                    await self._app.bot.delete_webhook()  # what waits for it comes by polling
                    hooked = False
                await self._poll_once()
                failures = 0
            except RedisError as error:  # Telegram keeps them meanwhile, and the watch says what is wrong
                self._app.store.report(error)
                await asyncio.sleep(_PAUSES[0])
            except TelegramError as error:
                metrics.POLL_ERRORS.labels(type(error).__name__).inc()
                if failures < len(_PAUSES) or failures % 60 == 0:
                    _log_failure(error)
                pause = _PAUSES[min(failures, len(_PAUSES) - 1)]
                failures += 1
                await asyncio.sleep(seconds_to_wait(error) if isinstance(error, RetryAfter) else pause)

    async def _poll_once(self) -> None:
        began, left, self._left = time.monotonic(), self._left, None
        rivalry = self._rivalry = self._rivalry or Rivalry(began)
        try:
            updates = await raw_updates(self._app.bot, self._offset, _POLL_SECONDS)
        except Conflict:
            return await self._face_rival(rivalry)
        if left is not None and all(update["update_id"] != left for update in updates):  # another has taken it
            await self._face_rival(rivalry)
        elif updates and time.monotonic() < rivalry.doubt_until:
            self._left = updates[0]["update_id"]
            await asyncio.sleep(_QUICK_SECONDS)
        elif not await self._take(updates):
            await asyncio.sleep(began + _PAUSES[0] - time.monotonic())  # a proxy may not hold a poll open
        return None

    async def _face_rival(self, rivalry: Rivalry) -> None:
        """Poll again soon, so that a newcomer meets a conflict before it takes any update."""
        metrics.POLL_ERRORS.labels("Conflict").inc()
        # Without the poller lock, the rival is a worker on this same store.
        if await self._hold_lock(POLLER_LOCK_SECONDS) and rivalry.must_give_way(time.monotonic()):
            raise Fatal("console.rival")
        if rivalry.conflicts < _CONFLICTS_TO_ALARM:
            await asyncio.sleep(_QUICK_SECONDS)
            return
        if rivalry.conflicts % 60 == _CONFLICTS_TO_ALARM:
            log.warning("Another program takes this bot's updates. Stop it, or give it a token of its own.")
        self._app.alarms.sound("rival")
        await asyncio.sleep(_PAUSES[1])


def _log_failure(error: TelegramError) -> None:
    # The library reports a raw call's 401 as a missing endpoint. The owner cannot be told with such a token.
    if isinstance(error, InvalidToken | EndPointNotFound):
        log.error("Telegram refuses TELEGRAM_BOT_TOKEN. Set the current one, and restart.")
    else:
        log.warning("Polling failed, and will be tried again: %s", type(error).__name__)


def poller_lock_key(app: App) -> str:
    return key("baton", app.bot.id)
