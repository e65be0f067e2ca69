"""The connection to Redis, its scripts, and the hashes that this process has already read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cachetools import FIFOCache
from redis.asyncio import Redis
from redis.asyncio.sentinel import SentinelConnectionPool
from redis.exceptions import DataError, RedisError, ResponseError

from storage.redis.scripting import Argument, Batcher
from storage.redis.versioned_hash import Contents

FORMAT = 2
_CACHED_VALUES = 10_000  # about 20 MB where all are parsed
_NOTHING = Contents()
_READING_SCRIPTS = frozenset({"load", "backlog"})
# Refusals that come from the server's state at the moment, rather than from the command or who may run it.
_PASSING = frozenset({"BUSY", "MASTERDOWN", "MISCONF", "NOREPLICAS", "OOM", "READONLY", "UNBLOCKED"})


class Store:
    """`redis` must decode responses."""

    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        # How many replicas must confirm a write; `health.examine` keeps it current.
        self.replicas = int(isinstance(redis.connection_pool, SentinelConnectionPool))
        self.risk: str | None = None  # why no update may be taken in now, as the key of a message
        self.lasting_error: RedisError | None = None  # the latest that `report` was given, until the watch tells it
        # Two, so that reads go on while writes wait for a replica.
        self._direct, self._replicated = Batcher(redis), Batcher(redis, lambda: self.replicas)
        # Only ever used after Redis has confirmed the version, so a worker still keeps no state of its own.
        self._cache: FIFOCache[str, Contents] = FIFOCache(_CACHED_VALUES, getsizeof=len)
        self.habits: FIFOCache[str, tuple[str, ...]] = FIFOCache(5_000)  # the hashes that a chat opened last time

    async def run(self, script: str, keys: Sequence[str] = (), args: Sequence[Argument] = ()) -> Any:
        """Run a script of `scripts/`. One that writes returns only once a failover can no longer undo it."""
        batcher = self._replicated if self.replicas and script not in _READING_SCRIPTS else self._direct
        return await batcher.run(script, keys, args)

    async def ask(self, *command: Argument) -> Any:
        """A command that reads, in one round trip with the other calls of the moment."""
        return await self._direct.send(*command)

    def report(self, error: BaseException) -> None:
        """For a caller that will try again: an error that will not pass is kept for the log and the owner."""
        if isinstance(error, RedisError) and is_lasting(error):
            self.lasting_error = error

    @contextmanager
    def tolerating_errors(self) -> Iterator[None]:
        """Swallow and `report` an error of the store's."""
        try:
            yield
        except RedisError as error:
            self.report(error)

    async def load(self, keys: Sequence[str]) -> dict[str, Contents]:
        """These hashes as they are at one moment."""
        held = {name: self._cache.get(name, _NOTHING) for name in keys}
        answers = await self.run("load", list(held), [contents.version for contents in held.values()])
        for name, answer in zip(list(held), answers, strict=True):
            if answer != 1:
                held[name] = Contents.of(dict(zip(answer[::2], answer[1::2], strict=True)))
                self.remember(name, held[name])
        return held

    def remember(self, name: str, contents: Contents) -> None:
        if len(contents) <= _CACHED_VALUES:
            self._cache[name] = contents


def is_lasting(error: RedisError) -> bool:
    """Whether the same command will be refused again, however long one waits."""
    return error.status_code not in _PASSING if isinstance(error, ResponseError) else isinstance(error, DataError)


def is_outage(error: BaseException) -> bool:
    """Whether the store is in trouble, rather than refusing a command that is wrong and always will be."""
    if type(error) is ResponseError:
        return error.status_code not in ("ERR", "WRONGTYPE")
    return isinstance(error, RedisError) and not isinstance(error, DataError)
