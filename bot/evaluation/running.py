"""A run: many cases, in a store of its own that is thrown away."""

import asyncio
import tempfile
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing, suppress
from pathlib import Path

from agent.model.budget import Trouble
from bot.evaluation.case import Case
from bot.evaluation.playing import play
from bot.evaluation.result import Result
from bot.opening import open_agents, open_store
from bot.settings import Settings
from kitchen.value import Refusal

# These tell nothing of the model, and would fail every case that is left.
_OUTAGES = (Trouble.KEY, Trouble.RETIRED, Trouble.QUOTA, Trouble.DOWN)


async def play_all(
    attempts: Iterable[tuple[Case, int]], settings: Settings, jobs: int, keep: Callable[[Result], None]
) -> None:
    """`jobs` conversations at a time, each on a store of its own. The first `Refusal` stops them all."""
    waiting = iter(attempts)

    async def job() -> None:
        async with aclosing(results_of(waiting, settings)) as results:
            async for result in results:
                if (task := asyncio.current_task()) and task.cancelling():  # a Ctrl-C that the case swallowed
                    return
                keep(result)

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(jobs):
                group.create_task(job())
    except* Refusal as refusals:
        raise refusals.exceptions[0] from None


async def results_of(attempts: Iterable[tuple[Case, int]], settings: Settings) -> AsyncGenerator[Result, None]:
    with tempfile.TemporaryDirectory(prefix="ubaldo-eval-") as folder:
        _borrow_the_program(settings.ubaldo_data_dir, Path(folder))
        scratch = settings.model_copy(update={"redis_url": None, "ubaldo_data_dir": Path(folder)})
        async with open_store(scratch) as store:
            await store.redis.config_set("appendfsync", "no")
            for case, attempt in attempts:
                await store.redis.flushall()
                async with open_agents(scratch, store, falls_back=False) as agents:  # the figures are of one model
                    result = await play(case, attempt, store, agents)
                if outage := next((call.trouble for call in result.calls if call.trouble in _OUTAGES), None):
                    raise Refusal(f"evaluation.stopped.{outage}")
                yield result


def _borrow_the_program(data_dir: Path, folder: Path) -> None:
    """The server that the bot has installed, if it has, and none of its data."""
    with suppress(OSError):
        (folder / "valkey").symlink_to((data_dir / "valkey").resolve(strict=True))
