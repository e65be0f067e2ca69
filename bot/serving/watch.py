"""Keeps an eye on the store, and tells the log and the owner what it sees."""

import asyncio
import logging
import math
import shutil
import time
from contextlib import suppress

from redis.exceptions import RedisError

from bot.app import App
from bot.monitoring import metrics
from bot.rendering.markup import plain
from bot.rendering.words import Words
from storage.redis import health

log = logging.getLogger(__name__)

_LOOK_SECONDS = 2
_ANSWER_SECONDS = 3
_PATIENCE_SECONDS = 15  # a restart or a failover is not worth a message
_REPEAT_SECONDS = 300  # between two lines in the log for an error that keeps coming
_LOW_DISK_BYTES = 200 * 2**20


class Watch:
    def __init__(self, app: App) -> None:
        self._app = app
        self._down_since: float | None = None
        self._alarmed = False
        self._logged_at = -math.inf

    async def run(self) -> None:
        while True:
            await self.look(time.monotonic())
            await asyncio.sleep(_LOOK_SECONDS)

    async def look(self, now: float) -> None:
        app = self._app
        with suppress(TimeoutError), app.store.tolerating_errors():
            async with asyncio.timeout(_ANSWER_SECONDS):
                found = await health.examine(app.store)
                app.store.risk = found.risks[0].message if found.risks and app.settings.refuses_risks else None
                await app.alarms.find_owner()
                metrics.STORE_BYTES.set(found.used_bytes)
                if found.nearly_full:
                    app.alarms.sound("memory")
        if not app.settings.redis_url:
            with suppress(OSError):
                if (free := shutil.disk_usage(app.settings.ubaldo_data_dir).free) < _LOW_DISK_BYTES:
                    app.alarms.sound("disk", megabytes=free // 2**20)
        self._note(await self.trouble(), now)
        self._tell_lasting_error(now)
        await app.alarms.deliver()

    async def trouble(self) -> str | None:
        """Why no update can be taken in, as the key of a message."""
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                await health.probe(self._app.store)
        except (RedisError, TimeoutError) as error:
            return health.diagnose(error, embedded=not self._app.settings.redis_url)
        return self._app.store.risk

    def _tell_lasting_error(self, now: float) -> None:
        error, self._app.store.lasting_error = self._app.store.lasting_error, None
        if error and now - self._logged_at >= _REPEAT_SECONDS:
            advice, self._logged_at = health.diagnose(error), now
            log.error("The store refuses a command. %s", plain(Words("en")(advice)), exc_info=error)
            self._app.alarms.sound("refused", advice)

    def _note(self, trouble: str | None, now: float) -> None:
        metrics.STORE_UP.set(not trouble)
        if trouble:
            if self._down_since is None:
                log.error("The store takes no writes. %s", plain(Words("en")(trouble)))
                self._down_since = now
            if now - self._down_since >= _PATIENCE_SECONDS:
                self._app.alarms.sound("store", trouble)
                self._alarmed = True
        elif self._down_since is not None:
            log.info("The store is back after %.0f s", now - self._down_since)
            if self._alarmed:
                self._app.alarms.sound("store_back")
            self._down_since, self._alarmed = None, False
