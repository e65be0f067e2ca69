"""A queue for each chat, served by one worker at a time: the inbox and the outbox are both made of these."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from kitchen.value import new_id
from storage.drawer import Command
from storage.keys import key
from storage.store import Store

LEASE_SECONDS = 10.0
_SEEN_SECONDS = 26 * 3600  # Telegram gives an update up after 24 hours


@dataclass(frozen=True, slots=True)
class Lease:
    """The right to work on a chat's first entry."""

    lanes: str
    chat: str
    token: str
    entry: str
    body: str

    @property
    def queued_at(self) -> float:
        return int(self.entry.partition("-")[0]) / 1000


class Lanes:
    def __init__(self, store: Store, *name: str, lease_seconds: float = LEASE_SECONDS) -> None:
        self.store, self.key, self.lease_seconds = store, key(*name), lease_seconds

    async def accept(self, entries: Iterable[tuple[int, int, str]]) -> None:
        """Queue each (id, chat, body) whose id is new. Ids are a set, since Telegram's may start again lower."""
        fields = [field for number, chat, body in entries for field in (str(number), str(chat), body)]
        await self.store.run("accept", args=[self.key, _SEEN_SECONDS, *fields])

    def push(self, chat: int, body: str) -> Command:
        """The command that queues an entry as part of a commit."""
        return "PUSH", self.key, chat, body

    async def claim(self, most: int) -> list[Lease]:
        token = new_id()
        claimed = await self.store.run("claim", args=[self.key, token, int(self.lease_seconds * 1000), most])
        return [Lease(self.key, chat, token, entry, body) for chat, entry, body in claimed]

    async def behind(self, lease: Lease, most: int) -> list[str]:
        """The bodies that wait after the lease's entry."""
        entries: Any = await self.store.redis.xrange(f"{self.key}:lane:{lease.chat}", f"({lease.entry}", count=most)
        return [fields["body"] for _, fields in entries]

    async def renew(self, leases: Iterable[Lease]) -> None:
        await self._extend(leases, self.lease_seconds, let_go=False)

    async def hand_back(self, leases: Iterable[Lease], seconds: float = 0) -> None:
        """Give the lanes up, for anyone to claim after `seconds`."""
        await self._extend(leases, seconds, let_go=True)

    def set_timer(self, chat: int, body: str, due: datetime) -> Command:
        """The command that queues `body` at `due`. The same body set again moves the timer."""
        return "ZADD", f"{self.key}:timers", due.timestamp(), f"{chat} {body}"

    def cancel_timer(self, chat: int, body: str) -> Command:
        return "ZREM", f"{self.key}:timers", f"{chat} {body}"

    async def ring(self, now: datetime) -> int:
        """Queue the timers that are due, however late; how many there were."""
        return int(await self.store.run("ring", args=[self.key, now.timestamp()]))

    async def _extend(self, leases: Iterable[Lease], seconds: float, *, let_go: bool) -> None:
        if held := [part for lease in leases for part in (lease.chat, lease.token)]:
            await self.store.run("extend", args=[self.key, int(seconds * 1000), int(let_go), *held])
