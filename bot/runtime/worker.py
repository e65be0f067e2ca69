"""Serves queues: one task a chat, so that a chat is in order and none waits for another."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from redis.exceptions import RedisError

from storage.redis.chat_queues import ChatQueues, Lease
from storage.redis.store import is_outage
from storage.redis.work import LeaseLost

log = logging.getLogger(__name__)
T = TypeVar("T")

_MOST_CHATS = 1000
_A_CLAIM = 128
_IDLE_SECONDS = 0.5  # nothing wakes a worker for a lease that ran out
_OUTAGE_SECONDS = 0.25


class Worker:
    def __init__(self, queues: ChatQueues, serve: Callable[[Lease], Awaitable[Lease | None]]) -> None:
        """`serve` finishes one entry and returns the lease on the next."""
        self.queues, self._serve = queues, serve
        self._held: dict[asyncio.Task[None], Lease] = {}
        self._woken = asyncio.Event()
        self._claiming: asyncio.Task[int] | None = None
        self._renewed_at = 0.0
        self._stopping = False

    @property
    def is_idle(self) -> bool:
        return not self._held

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Until cancelled; then call `stop`."""
        while True:
            self._woken.clear()
            try:
                if await self._claim() == _A_CLAIM:
                    continue
            except RedisError as error:  # the watch says so, once
                self.queues.store.report(error)
                await asyncio.sleep(_OUTAGE_SECONDS)
            alarm = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.wake)
            await self._woken.wait()
            alarm.cancel()

    async def drain(self) -> bool:
        """Serve all that is due and return; whether there was any."""
        served = False
        while await self._claim() or self._held:
            served = True
            while self._held:
                await asyncio.wait(self._held, timeout=self.queues.lease_seconds / 4)
                await self._renew()
        return served

    async def stop(self, seconds: float) -> None:
        """Finish the entries in hand within `seconds`, and hand back the rest."""
        if self._claiming:
            await asyncio.wait([self._claiming], timeout=0.5)
        self._stopping, held = True, dict(self._held)
        if held:
            await asyncio.wait(held, timeout=seconds)
            for task in held:
                task.cancel()
            with suppress(RedisError, TimeoutError):
                async with asyncio.timeout(0.5):
                    await self.queues.hand_back(held.values())
                    await asyncio.wait(held)

    async def _claim(self) -> int:
        """Queues that the store has granted must reach `stop`, or they would wait out their leases."""
        self._claiming = asyncio.create_task(self._take_queues())
        return await asyncio.shield(self._claiming)

    async def _take_queues(self) -> int:
        await self._renew()
        in_hand, room = list(self._held.values()), min(_A_CLAIM, _MOST_CHATS - len(self._held))
        leases = await self.queues.claim(room) if room else []
        for lease in leases:
            if lease.abandoned and any((one.chat, one.token) == (lease.chat, lease.token) for one in in_hand):
                continue  # this process stalled past its lease, and the claim has renewed it
            task = asyncio.create_task(self._work(lease))
            self._held[task] = lease
            task.add_done_callback(self._held.pop)
        return len(leases)

    async def _renew(self) -> None:
        if (now := time.monotonic()) - self._renewed_at > self.queues.lease_seconds / 4:
            await self.queues.renew(self._held.values())
            self._renewed_at = now

    async def _work(self, claimed: Lease) -> None:
        lease: Lease | None = claimed
        try:
            while lease and not self._stopping:
                lease = await self._serve(lease)
        except (LeaseLost, RedisError) as error:  # nothing was half written; what is left in the queue is claimed again
            self.queues.store.report(error)
            with suppress(RedisError):
                await self.queues.hand_back([claimed])
        except Exception:
            log.exception("A chat's work will be done again", extra={"chat": claimed.chat})


async def persevere(queues: ChatQueues, lease: Lease, step: Callable[[], Awaitable[T]]) -> T:
    """Do `step` again after an outage or a freeze, unless the entry is done or has gone to another worker.

    What the model has answered and what Telegram has taken are known only here, and would be lost by starting afresh.
    """
    doubted = False
    while True:
        try:
            if doubted and not await queues.regain(lease):
                break
            return await step()
        except LeaseLost:
            pass
        except RedisError as error:
            if not is_outage(error):
                raise
            queues.store.report(error)
            await asyncio.sleep(_OUTAGE_SECONDS)
        doubted = True
    raise LeaseLost
