"""How much of the model each person and household has used, by day.

It is counted outside the turn's commit: a call is paid for even where its turn is refused.
"""

from dataclasses import dataclass
from datetime import date

from storage.redis.keys import key
from storage.redis.store import Store

_KEPT_SECONDS = 35 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int
    tokens: int


async def count_call(store: Store, day: date, home: str, person: str, tokens: int) -> None:
    await store.run("count", [_key(day)], [_KEPT_SECONDS, tokens, f"home:{home}", f"person:{person}"])


async def of_household(store: Store, day: date, home: str) -> Usage:
    return await _usage(store, day, f"home:{home}")


async def of_person(store: Store, day: date, person: str) -> Usage:
    return await _usage(store, day, f"person:{person}")


async def _usage(store: Store, day: date, who: str) -> Usage:
    calls, tokens = await store.ask("HMGET", _key(day), f"{who}:calls", f"{who}:tokens")
    return Usage(int(calls or 0), int(tokens or 0))


def _key(day: date) -> str:
    return key("usage", day.isoformat())
