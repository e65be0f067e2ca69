"""What `serve` does in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.services import Services
from kitchen.value import Refusal
from storage.redis.keys import key

log = logging.getLogger(__name__)
Job = Callable[[Services], Awaitable[None]]

_HOUR = 3600
_daily: dict[str, Job] = {}


class Fatal(Refusal):
    """The process must stop."""


async def keep_running(*loops: Callable[[], Awaitable[None]], on_failure: Callable[[], None] = lambda: None) -> None:
    """Run each until it returns. One that fails is logged and started again, unless it is `Fatal`, which ends all."""

    async def keep(loop: Callable[[], Awaitable[None]]) -> None:
        pause = 1
        while True:
            try:
                return await loop()
            except Fatal:
                raise
            except Exception:
                log.exception("A background task failed, and will be started again")
                on_failure()
            await asyncio.sleep(pause)
            pause = min(2 * pause, 30)

    tasks = {asyncio.create_task(keep(loop)) for loop in loops}
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
        for task in done:
            if not task.cancelled():
                task.result()
    finally:
        # More than once: in Python 3.11, the `wait_for` in redis-py swallows a cancellation that comes as it ends.
        while tasks := {task for task in tasks if task.cancel()}:
            await asyncio.wait(tasks, timeout=1)


def daily(job: Job) -> Job:
    """Have one of the workers run it once a day. If it raises, the owner is told and it is tried in an hour."""
    assert job.__name__ not in _daily, f"two daily jobs called {job.__name__}"
    _daily[job.__name__] = job
    return job


async def run_daily_jobs(app: Services) -> None:
    """Those that are due."""
    for name, job in _daily.items():
        mark = key("daily", name)
        with app.store.tolerating_errors():
            if await app.store.redis.set(mark, "", nx=True, ex=_HOUR):
                try:
                    await job(app)
                except Exception:
                    log.exception("The daily job %s failed", name)
                    app.alarms.sound("job", name=name)
                else:
                    await app.store.redis.expire(mark, 24 * _HOUR)
