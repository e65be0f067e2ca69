"""The bot, put together."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from redis.exceptions import RedisError

from agent.staff import Staff
from bot.errand import Errand
from bot.feature import all_features
from bot.intake import Intake
from bot.outbox import Outbox
from bot.settings import Settings
from bot.telegram.api import Api
from bot.worker import Worker
from storage.lanes import Lanes, Lease
from storage.store import Store

_GRACE_SECONDS = 2


class App:
    """`channel` keeps the terminal's lanes apart from Telegram's in one store."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        api: Api,
        staff: Staff | None,
        channel: str = "telegram",
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.settings, self.store, self.api, self.staff, self.clock = settings, store, api, staff, clock
        self.features = all_features()
        self.inbox, self.outbox = Lanes(store, "inbox", channel), Lanes(store, "outbox", channel)
        self.intake = Intake(self.inbox, api)
        self._cooks = Worker(self.inbox, self._handle)
        self._waiters = Worker(self.outbox, Outbox(self.outbox, api, paced=settings.rate_limits).send)

    async def run(self) -> None:
        """Work until cancelled; then finish or hand back what is in hand."""
        try:
            async with asyncio.TaskGroup() as tasks:
                for job in (self._cooks.run, self._waiters.run, self._listen, self._ring):
                    tasks.create_task(job())
        finally:
            await self._cooks.stop(_GRACE_SECONDS)
            await self._waiters.stop(_GRACE_SECONDS)

    async def drain(self) -> None:
        """Do all that is due, and return."""
        while await self.inbox.ring(self.clock()) + await self._cooks.drain() + await self._waiters.drain():
            pass

    async def _handle(self, lease: Lease) -> Lease | None:
        following = await Errand(self, lease).run()
        self._waiters.wake()
        return following

    async def _listen(self) -> None:
        """Whichever process took an update in, every worker hears of it."""
        while True:
            with suppress(RedisError):
                async with self.store.redis.pubsub() as bell:
                    await bell.subscribe(self.inbox.key)
                    while True:
                        if await bell.get_message(timeout=5):
                            self._cooks.wake()
            await asyncio.sleep(1)

    async def _ring(self) -> None:
        while True:
            with suppress(RedisError):
                if await self.inbox.ring(self.clock()):
                    self._cooks.wake()
            await asyncio.sleep(1)
