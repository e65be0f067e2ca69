"""Running the Lua scripts. Calls that are made at the same time share one round trip, and one sync to disk."""

import asyncio
import math
import time
from collections.abc import Sequence
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any

import hiredis
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, ReadOnlyError, RedisError, ResponseError

from storage.drawer import Command

Argument = str | int | float | bytes

_A_TRIP = 256
_KEPT_SECONDS = 0.25
_REPLICA_MILLISECONDS = 1000


@cache
def _sources() -> dict[str, str]:
    sources = {path.stem: path.read_text("utf-8") for path in Path(__file__).with_name("scripts").glob("*.lua")}
    prelude = sources.pop("prelude")
    return {name: prelude + source for name, source in sources.items()}


@cache
def _digest(script: str) -> str:
    return sha1(_sources()[script].encode(), usedforsecurity=False).hexdigest()


class Scripts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._waiting: list[tuple[bytes, asyncio.Future[Any]]] = []
        self._sending: asyncio.Task[None] | None = None
        self._kept: AbstractConnection | None = None
        self._kept_until = 0.0
        self._called = asyncio.Event()

    async def run(self, script: str, keys: Sequence[str], args: Sequence[Argument]) -> Any:
        try:
            return await self.send(("EVALSHA", _digest(script), len(keys), *keys, *args))
        except NoScriptError:
            return await self.send(("EVAL", _sources()[script], len(keys), *keys, *args))

    async def run_replicated(self, script: str, args: Sequence[Argument]) -> None:
        """Return only once a replica has it too. On a connection of its own, since WAIT holds one up."""
        async with self._redis.pipeline(transaction=False) as trip:
            trip.execute_command("EVAL", _sources()[script], 0, *args)
            trip.execute_command("WAIT", 1, _REPLICA_MILLISECONDS)
            answer, replicas = await trip.execute(raise_on_error=False)
        if isinstance(answer, ResponseError):
            raise answer
        if replicas == 0:  # an error is let pass: some managed services forbid WAIT
            raise RedisError("No replica confirmed the write")

    def send(self, command: Command) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        # Not through redis-py, whose wrapper costs ten times as much.
        self._waiting.append((hiredis.pack_command(command), answer))  # type: ignore[arg-type]
        self._called.set()
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all())
        return answer

    async def _send_all(self) -> None:
        while self._waiting:
            calls = [call for call in self._waiting[:_A_TRIP] if not call[1].cancelled()]
            del self._waiting[:_A_TRIP]
            try:
                results = await self._trip([command for command, _ in calls])
            except Exception as error:  # it belongs to the callers, who may all have been run or none
                results = [error] * len(calls)
            for (_, answer), result in zip(calls, results, strict=True):
                if not answer.cancelled():
                    (answer.set_exception if isinstance(result, Exception) else answer.set_result)(result)
            if not self._waiting:
                await self._linger()

    async def _linger(self) -> None:
        """Keep the connection for the next call, but not for ever: other stores may share the pool."""
        self._called.clear()
        alarm = asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._called.set)
        await self._called.wait()
        alarm.cancel()
        if not self._waiting:
            await self._give_back()

    async def _trip(self, commands: list[bytes]) -> list[Any]:
        connection, results = await self._connection(), []
        # One timeout for all: the client's own cost a task for each write and a timer for each answer.
        seconds, connection.socket_timeout = connection.socket_timeout, None
        try:
            async with asyncio.timeout(seconds):
                await connection.send_packed_command([b"".join(commands)])
                for _ in commands:
                    try:
                        results.append(await connection.read_response(timeout=math.inf))
                    except ResponseError as error:
                        results.append(error)
        except TimeoutError:
            raise RedisError("The server did not answer in time") from None
        finally:
            connection.socket_timeout = seconds
        if any(isinstance(result, ReadOnlyError) for result in results):
            await self._redis.connection_pool.disconnect()  # after a failover, the same name leads to the new primary
        return results

    async def _connection(self) -> AbstractConnection:
        """Kept for a moment between trips, since the pool's checks cost more than a trip does."""
        pool, now = self._redis.connection_pool, time.monotonic()
        if self._kept and (now > self._kept_until or not self._kept.is_connected):
            await self._give_back()
        if not self._kept:
            self._kept, self._kept_until = await pool.get_connection(), now + _KEPT_SECONDS  # type: ignore[no-untyped-call]
        return self._kept

    async def _give_back(self) -> None:
        spent, self._kept = self._kept, None
        if spent:
            await self._redis.connection_pool.release(spent)
