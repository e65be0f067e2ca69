"""Heavy reading, in a process of its own: it delays no chat, and a file that eats memory takes only itself down."""

import asyncio
import gc
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from kitchen.region import dialect_in_use
from kitchen.value import Refusal

P = ParamSpec("P")
T = TypeVar("T")

MOST_SECONDS = 60
MOST_MEMORY = 2**30
_AT_ONCE = 2
_places: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


async def in_the_sandbox(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`job` is a module's own function. Its `Refusal` is raised here."""
    order = pickle.dumps((partial(job, *args, **kwargs), dialect_in_use.get()))
    async with _places.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(_AT_ONCE)):
        pipe = asyncio.subprocess.PIPE
        # No stderr: a traceback may quote the file.
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL
        )
        try:
            async with asyncio.timeout(MOST_SECONDS):
                answer, _ = await process.communicate(order)
        except TimeoutError:
            raise Refusal("file.too_heavy") from None
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()  # or its pipes outlive the loop
    if process.returncode:
        raise Refusal("file.unreadable")
    result: T | Refusal = await asyncio.to_thread(pickle.loads, answer)
    if isinstance(result, Refusal):
        raise result
    return result


def _work() -> None:
    if sys.platform == "linux":  # macOS does not enforce the cap, and Windows has none
        import resource

        with suppress(ValueError):  # there is a lower one already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    job, dialect = pickle.load(sys.stdin.buffer)
    dialect_in_use.set(dialect)
    gc.freeze()
    try:
        result = job()
    except Refusal as refusal:
        result = refusal
    except MemoryError:
        result = Refusal("file.too_heavy")
    pickle.dump(result, answers)
    answers.flush()


if __name__ == "__main__":
    _work()
