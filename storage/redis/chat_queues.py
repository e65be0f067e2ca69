"""A queue for each chat, served by one worker at a time: the inbox and the outbox are both made of these."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from redis.exceptions import RedisError

from kitchen.value import new_id
from storage.redis.keys import key
from storage.redis.store import Store
from storage.redis.versioned_hash import Command

LEASE_SECONDS = 10.0
_STRIKE_SECONDS = 24 * 3600
_SEEN_SECONDS = 26 * 3600  # Telegram gives an update up after 24 hours


@dataclass(frozen=True, slots=True)
class Lease:
    """The right to work on a chat's first entry."""

    queues: str
    chat: str
    token: str
    entry: str
    body: str
    claimed_at: float  # by this process's monotonic clock
    abandoned: str | None  # the entry that the queue's last holder had in hand when it vanished
    claimed_in_store: int = 0  # `claimed_at` by the store's clock, which dates the entries, in milliseconds

    @property
    def age(self) -> float:
        """Seconds since the entry was queued."""
        waited = self.claimed_in_store - int(self.entry.partition("-")[0])
        return max(0.0, waited / 1000 + time.monotonic() - self.claimed_at)


class ChatQueues:
    def __init__(self, store: Store, *name: str, bot: int = 0, lease_seconds: float = LEASE_SECONDS) -> None:
        """The ids of updates and messages mean nothing to another bot, but a reminder outlives a change of bot."""
        self.store, self.lease_seconds = store, lease_seconds
        self.key, self.timers = key(*name, bot), key(*name, "timers")
        self._holder = new_id()

    async def accept(self, entries: Iterable[tuple[int | str, int, str]]) -> None:
        """Queue each (id, chat, body) whose id is new. Ids are a set, since Telegram's may start again lower."""
        if self.store.risk:
            raise RedisError("The server is set so that it could lose them")
        fields = [field for number, chat, body in entries for field in (str(number), str(chat), body)]
        await self.store.run("accept", args=[self.key, _SEEN_SECONDS, *fields])

    def push(self, chat: int, body: str) -> Command:
        """The command that queues an entry as part of a commit."""
        return "PUSH", self.key, chat, body

    async def claim(self, most: int) -> list[Lease]:
        """A lease that this object gave out and that has run out comes back with the same token."""
        who, now = [self._holder, self._holder + new_id()], time.monotonic()
        claimed = await self.store.run("claim", args=[self.key, *who, int(self.lease_seconds * 1000), most])
        return [
            Lease(self.key, chat, token, entry, body, now, None if was_free else entry, in_store)
            for chat, token, entry, body, was_free, in_store in claimed
        ]

    async def regain(self, lease: Lease) -> bool:
        """Renew a lease that may have run out, unless the queue is another's or the entry is done."""
        held = [lease.chat, lease.token, lease.entry]
        return bool(await self.store.run("regain", args=[self.key, *held, int(self.lease_seconds * 1000)]))

    async def strikes(self, lease: Lease) -> int:
        return int(await self.store.redis.get(self._strikes_key(lease)) or 0)

    async def strike(self, lease: Lease) -> int:
        """Count a failure against the lease's entry; how many there have been."""
        return int(await self.store.run("strike", [self._strikes_key(lease)], [self.key, _STRIKE_SECONDS]))

    async def backlog(self) -> tuple[int, float]:
        """How many chats are waiting, and the age in seconds of the oldest entry."""
        chats, milliseconds = await self.store.run("backlog", args=[self.key])
        return chats, milliseconds / 1000

    async def behind(self, lease: Lease, most: int) -> list[str]:
        """The bodies that wait after the lease's entry."""
        entries: Any = await self.store.redis.xrange(f"{self.key}:lane:{lease.chat}", f"({lease.entry}", count=most)
        return [fields["body"] for _, fields in entries]

    async def renew(self, leases: Iterable[Lease]) -> None:
        await self._extend(leases, self.lease_seconds, let_go=False)

    async def hand_back(self, leases: Iterable[Lease], seconds: float = 0) -> None:
        """Give the queues up, for anyone to claim after `seconds`."""
        await self._extend(leases, seconds, let_go=True)

    def set_timer(self, chat: int, body: str, due: datetime) -> Command:
        """The command that queues `body` at `due`. The same body set again moves the timer."""
        return "ZADD", self.timers, due.timestamp(), f"{chat} {body}"

    def cancel_timer(self, chat: int, body: str) -> Command:
        return "ZREM", self.timers, f"{chat} {body}"

    async def timer_due(self, chat: int, body: str) -> datetime | None:
        due = await self.store.ask("ZSCORE", self.timers, f"{chat} {body}")
        return None if due is None else datetime.fromtimestamp(float(due), UTC)

    async def queue_due_timers(self, now: datetime) -> int:
        """Queue the timers that are due, however late; how many there were."""
        return int(await self.store.run("timers", [self.timers], [self.key, now.timestamp()]))

    async def _extend(self, leases: Iterable[Lease], seconds: float, *, let_go: bool) -> None:
        if held := [part for lease in leases for part in (lease.chat, lease.token)]:
            await self.store.run("extend", args=[self.key, int(seconds * 1000), int(let_go), *held])

    def _strikes_key(self, lease: Lease) -> str:
        return f"{self.key}:tries:{lease.chat}:{lease.entry}"
