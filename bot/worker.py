"""Serves lanes: one task a chat, so that a chat is in order and none waits for another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from redis.exceptions import RedisError

from storage.lanes import Lanes, Lease
from storage.work import LeaseLost

log = logging.getLogger(__name__)

_MOST_CHATS = 1000
_A_CLAIM = 64
_IDLE_SECONDS = 0.5  # nothing wakes a worker for a lease that ran out


class Worker:
    def __init__(self, lanes: Lanes, serve: Callable[[Lease], Awaitable[Lease | None]]) -> None:
        """`serve` finishes one entry and returns the lease on the next."""
        self.lanes, self._serve = lanes, serve
        self._held: dict[asyncio.Task[None], Lease] = {}
        self._woken = asyncio.Event()
        self._stopping = False

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Until cancelled; then call `stop`."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._renew())
            while True:
                self._woken.clear()
                try:
                    if await self._claim() == _A_CLAIM:
                        continue
                except RedisError as error:
                    log.warning("The store does not answer: %s", type(error).__name__)
                    await asyncio.sleep(1)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_IDLE_SECONDS):
                        await self._woken.wait()

    async def drain(self) -> bool:
        """Serve all that is due and return; whether there was any."""
        served = False
        while await self._claim() or self._held:
            served = True
            while self._held:
                await asyncio.wait(self._held, timeout=self.lanes.lease_seconds / 4)
                await self.lanes.renew(self._held.values())
        return served

    async def stop(self, seconds: float) -> None:
        """Finish the entries in hand within `seconds`, and hand back the rest."""
        self._stopping, held = True, dict(self._held)
        if held:
            await asyncio.wait(held, timeout=seconds)
            for task in held:
                task.cancel()
            await asyncio.wait(held)
            with suppress(RedisError):
                await self.lanes.hand_back(held.values())

    async def _claim(self) -> int:
        room = min(_A_CLAIM, _MOST_CHATS - len(self._held))
        leases = await self.lanes.claim(room) if room else []
        for lease in leases:
            task = asyncio.create_task(self._work(lease))
            self._held[task] = lease
            task.add_done_callback(self._held.pop)
        return len(leases)

    async def _work(self, lease: Lease | None) -> None:
        try:
            while lease and not self._stopping:
                lease = await self._serve(lease)
        except (LeaseLost, RedisError) as error:  # nothing was half written, and the lane is claimed again
            log.warning("A chat's work will be done again: %s", type(error).__name__)

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(self.lanes.lease_seconds / 4)
            with suppress(RedisError):
                await self.lanes.renew(self._held.values())
