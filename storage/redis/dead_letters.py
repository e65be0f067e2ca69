"""Entries that could not be handled or sent, kept for a while so that they can be tried again."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from storage.redis.chat_queues import Lease
from storage.redis.keys import key
from storage.redis.store import Store
from storage.redis.versioned_hash import Command

KEPT_FOR = timedelta(days=14)  # they hold what people wrote
_KEY = key("aside")


@dataclass(frozen=True, slots=True)
class Aside:
    id: str
    queues: str
    chat: str
    person: str
    cause: str
    body: str

    @property
    def at(self) -> datetime:
        return datetime.fromtimestamp(int(self.id.partition("-")[0]) // 1000, UTC)


def put(lease: Lease, cause: str, person: str | None = None) -> list[Command]:
    """The commands that set the lease's entry aside, as part of its commit."""
    fields = ("lanes", lease.queues, "chat", lease.chat, "person", person or "", "cause", cause, "body", lease.body)
    return [("XADD", _KEY, "*", *fields), ("EXPIRE", _KEY, int(KEPT_FOR.total_seconds()))]


def drop(entry: Aside) -> Command:
    return "XDEL", _KEY, entry.id


async def entries(store: Store) -> list[Aside]:
    """Oldest first."""
    stored: Any = await store.redis.xrange(_KEY)
    return [Aside(entry, queues=fields.pop("lanes"), **fields) for entry, fields in stored]


async def replay(store: Store, entry: Aside) -> bool:
    """Put it at the end of its chat's queue, unless someone else just has."""
    return bool(await store.run("replay", [_KEY], [entry.id, entry.queues, entry.chat, entry.body]))


async def trim(store: Store) -> None:
    now, _ = await store.redis.time()  # its clock made the ids
    await store.redis.xtrim(_KEY, minid=int((now - KEPT_FOR.total_seconds()) * 1000), approximate=False)
