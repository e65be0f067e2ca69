"""The Lua scripts, and the batching by which concurrent calls share one round trip and one sync to disk."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import NoScriptError, ReadOnlyError, RedisError

Argument = str | int | float | bytes

_BATCH_SIZE = 256
REPLICA_MILLISECONDS = 1000


class Unreplicated(RedisError):
    """The primary ran the call, but too few replicas confirmed it, so a failover could still undo it."""


@cache
def _sources() -> dict[str, str]:
    sources = {path.stem: path.read_text("utf-8") for path in Path(__file__).with_name("scripts").glob("*.lua")}
    prelude = sources.pop("prelude")
    return {name: prelude + source for name, source in sources.items()}


@cache
def _digest(script: str) -> str:
    return sha1(_sources()[script].encode(), usedforsecurity=False).hexdigest()


class Batcher:
    """Sends the calls that are waiting as one pipeline. Each caller gets its own answer or error."""

    def __init__(self, redis: Redis, replicas: Callable[[], int] = lambda: 0) -> None:
        """A call succeeds only once `replicas()` replicas have all that its pipeline wrote."""
        self._redis, self._replicas = redis, replicas
        self._encode = redis.get_encoder().encode  # type: ignore[no-untyped-call]
        self._waiting: list[tuple[Sequence[Argument], asyncio.Future[Any]]] = []
        self._sending: asyncio.Task[None] | None = None

    async def run(self, script: str, keys: Sequence[str], args: Sequence[Argument]) -> Any:
        try:
            return await self.send("EVALSHA", _digest(script), len(keys), *keys, *args)
        except NoScriptError:
            return await self.send("EVAL", _sources()[script], len(keys), *keys, *args)

    def send(self, name: Argument, *args: Argument) -> asyncio.Future[Any]:
        # Here, so that a bad argument fails its own call alone.
        command = name, *[arg.encode() if type(arg) is str else self._encode(arg) for arg in args]
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((command, answer))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all())
        return answer

    async def _send_all(self) -> None:
        while self._waiting:
            calls = [call for call in self._waiting[:_BATCH_SIZE] if not call[1].cancelled()]
            del self._waiting[:_BATCH_SIZE]
            try:
                results = await self._execute([command for command, _ in calls])
            except Exception as error:  # it belongs to the callers, whose commands may or may not have run
                results = [error] * len(calls)
            for (_, answer), result in zip(calls, results, strict=True):
                if not answer.cancelled():
                    (answer.set_exception if isinstance(result, Exception) else answer.set_result)(result)

    async def _execute(self, commands: list[Sequence[Argument]]) -> list[Any]:
        pipeline, wanted = self._redis.pipeline(transaction=False), self._replicas()
        for command in commands:
            pipeline.execute_command(*command)
        if wanted:  # on the same connection, or it might ask a new primary about the old one's writes
            pipeline.wait(wanted, REPLICA_MILLISECONDS)
        results = await pipeline.execute(raise_on_error=False)
        if any(isinstance(result, ReadOnlyError) for result in results):
            await self._redis.connection_pool.disconnect()  # after a failover, the same name leads to the new primary
        confirmed = results.pop() if wanted else 0
        if isinstance(confirmed, Exception) or confirmed < wanted:
            failure = confirmed if isinstance(confirmed, Exception) else Unreplicated()
            return [result if isinstance(result, Exception) else failure for result in results]
        return results
