"""The connection to Redis, its scripts, and the drawers that this process has already read."""

from collections.abc import Sequence
from typing import Any

from cachetools import FIFOCache
from redis.asyncio import Redis
from redis.exceptions import DataError, RedisError, ResponseError

from kitchen.value import Refusal
from storage.drawer import Contents
from storage.keys import key
from storage.scripting import Argument, Scripts

FORMAT = 1
_CACHED_VALUES = 10_000  # about 20 MB where all are parsed
_NOTHING = Contents()


class Store:
    """`redis` must decode responses."""

    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.has_replica = False  # as last examined
        self._scripts = Scripts(redis)
        # Only ever used after Redis has confirmed the version, so a worker still keeps no state of its own.
        self._cache: FIFOCache[str, Contents] = FIFOCache(_CACHED_VALUES, getsizeof=len)
        self.habits: FIFOCache[str, tuple[str, ...]] = FIFOCache(5_000)  # the drawers that a chat opened last time

    async def check_format(self) -> None:
        """Mark an empty store as ours, and refuse one that a later release wrote."""
        found = await self.redis.get(key("format"))
        if found is None:
            await self.redis.set(key("format"), FORMAT, nx=True)
        elif int(found) > FORMAT:
            raise Refusal("store.newer_format", found=int(found), known=FORMAT)

    async def run(self, script: str, keys: Sequence[str] = (), args: Sequence[Argument] = ()) -> Any:
        return await self._scripts.run(script, keys, args)

    async def ask(self, *command: Argument) -> Any:
        """A plain command with its raw answer, at a fraction of the client's cost: for what every turn does."""
        return await self._scripts.send(command)

    async def run_for_keeps(self, script: str, args: Sequence[Argument]) -> None:
        """For a write that nobody could make again if a failover lost it."""
        await (self._scripts.run_replicated(script, args) if self.has_replica else self.run(script, args=args))

    async def load(self, keys: Sequence[str]) -> dict[str, Contents]:
        """These drawers as they are at one moment."""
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


def is_outage(error: BaseException) -> bool:
    """Whether the store is in trouble, rather than refusing a command that is wrong and always will be."""
    if type(error) is ResponseError:
        return error.status_code not in ("ERR", "WRONGTYPE")
    return isinstance(error, RedisError) and not isinstance(error, DataError)
