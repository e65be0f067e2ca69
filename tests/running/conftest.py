import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.runtime import worker
from tests.rig.people import Trattoria
from tests.rig.polled_telegram import PolledTelegram


@pytest.fixture(autouse=True)
def short_outages(monkeypatch):
    monkeypatch.setattr(worker, "_OUTAGE_SECONDS", 0.001)


@pytest.fixture
async def trattoria(real_store):
    """On a real server, since these are about what a real one does."""
    place = Trattoria(real_store)
    place.telegram = PolledTelegram(poll_seconds=0.005)
    return await place.start()


@pytest.fixture
def until():
    async def until(happened):
        async with asyncio.timeout(20):
            while not happened():  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    return until


@pytest.fixture
def running():
    @asynccontextmanager
    async def running(*loops):
        tasks = [asyncio.create_task(loop()) for loop in loops]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    return running


@pytest.fixture
def lapse(trattoria):
    async def lapse():
        """Every lease and every pause runs out."""
        for queues in (trattoria.app.inbox, trattoria.app.outbox):
            for chat in await queues.store.redis.zrange(f"{queues.key}:due", 0, -1):
                await queues.store.redis.zadd(f"{queues.key}:due", {chat: 0})

    return lapse
