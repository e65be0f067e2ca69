"""The bot, put together."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from redis.exceptions import RedisError
from telegram import Bot

from agent.lazy_agents import LazyAgents
from bot.execute import execute
from bot.feature import Feature, all_features
from bot.heeding import read_whole_as
from bot.runtime.intake import Intake
from bot.runtime.job import UpdateJob
from bot.runtime.jobs import keep_running
from bot.runtime.outbox import Outbox
from bot.runtime.worker import Worker
from bot.settings import Settings
from bot.turn import Host, Turn
from kitchen.actions.action import Action, Outcome, Source
from storage.redis.chat_queues import Lease
from storage.redis.store import Store

# Together well within the ten seconds that Docker and Cloud Run give.
_TO_FINISH_SECONDS = 3
_TO_SEND_SECONDS = 1.5
_SILENCE_SECONDS = 60


class App(Host):
    """Takes updates into the inbox, and runs the workers that answer them and send the replies."""

    features: Feature

    def __init__(
        self,
        settings: Settings,
        store: Store,
        bot: Bot,
        agents: LazyAgents | None,
        channel: str = "telegram",
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        super().__init__(settings, store, bot, agents, channel, clock)
        self.features = all_features()
        self.intake = Intake(self.inbox, bot)
        self._quarantine = asyncio.Lock()  # for entries that may have killed a process
        self._handlers = Worker(self.inbox, self._handle)
        self._senders = Worker(self.outbox, Outbox(self.outbox, bot, self.alarms, paced=settings.rate_limits).send)

    @property
    def is_idle(self) -> bool:
        return self._handlers.is_idle and self._senders.is_idle

    async def execute(self, turn: Turn, actions: Sequence[Action], source: Source) -> list[Outcome]:
        if source is Source.MODEL:  # a food that is wished for must not be kept off its own card
            read_whole_as(turn, [*turn.done, *actions])
        return await execute(turn, actions, source)

    async def run(self) -> None:
        """Work until cancelled; then finish or hand back what is in hand."""
        sending = asyncio.create_task(self.keep_running(self._senders.run))
        try:
            await self.keep_running(self._handlers.run, self._listen, self._queue_timers)
        finally:
            await self._handlers.stop(_TO_FINISH_SECONDS)
            sending.cancel()
            with suppress(RedisError, TimeoutError):
                async with asyncio.timeout(_TO_SEND_SECONDS):
                    await self._senders.drain()
            await self._senders.stop(_TO_SEND_SECONDS)

    async def keep_running(self, *loops: Callable[[], Awaitable[None]]) -> None:
        """As `jobs.keep_running`, and the owner is told of a failure."""
        await keep_running(*loops, on_failure=lambda: self.alarms.sound("task"))

    async def drain(self) -> None:
        """Do all that is due, and return."""
        while (
            await self.inbox.queue_due_timers(self.clock()) + await self._handlers.drain() + await self._senders.drain()
        ):
            pass

    async def _handle(self, lease: Lease) -> Lease | None:
        following = await UpdateJob(self, lease, self.intake.spinners, self._quarantine).run()
        self._senders.wake()
        return following

    async def _listen(self) -> None:
        """Whichever process took an update in, every worker hears of it. A silent connection is made again."""
        while True:
            try:
                async with self.store.redis.pubsub() as channel:
                    await channel.subscribe(self.inbox.key)
                    while await channel.get_message(timeout=_SILENCE_SECONDS):
                        self._handlers.wake()
            except RedisError as error:
                self.store.report(error)
                await asyncio.sleep(1)

    async def _queue_timers(self) -> None:
        while True:
            with self.store.tolerating_errors():
                while await self.inbox.queue_due_timers(self.clock()):
                    self._handlers.wake()
            await asyncio.sleep(1)
