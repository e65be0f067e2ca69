"""The unit of work: what an update changes, the mark that it is done and its replies are one atomic commit."""

from dataclasses import replace

from storage.redis.chat_queues import Lease
from storage.redis.store import Store
from storage.redis.versioned_hash import Command, Contents, Drawer


class Conflict(Exception):
    """Someone else changed a drawer that this work read. Nothing was written: do it again."""


class LeaseLost(Exception):
    """The chat is another worker's now. Nothing was written."""


class Work:
    def __init__(self, store: Store, lease: Lease | None = None) -> None:
        self.store, self._lease = store, lease
        self._fetched: dict[str, Contents] = {}
        self._drawers: dict[str, Drawer] = {}
        self.commands: list[Command] = []
        self._regardless: list[Command] = []

    async def drawers(self, *keys: str) -> list[Drawer]:
        if wanted := [name for name in keys if name not in self._fetched]:
            if self._lease and not self._fetched:
                wanted += self.store.habits.get(self._lease.chat, ())  # so that a turn reads in one round trip
            self._fetched = await self.store.load(wanted) | self._fetched
        for name in keys:
            if name not in self._drawers:
                self._drawers[name] = Drawer(name, self._fetched[name])
        return [self._drawers[name] for name in keys]

    async def drawer(self, key: str) -> Drawer:
        return self._drawers.get(key) or (await self.drawers(key))[0]

    def create(self, key: str) -> Drawer:
        """One whose key is random, and so need not be read first."""
        self._fetched[key] = Contents()
        return self._drawers.setdefault(key, Drawer(key, self._fetched[key]))

    @property
    def opened(self) -> list[Drawer]:
        return list(self._drawers.values())

    def queue(self, *commands: Command) -> None:
        """Redis commands to run as part of the commit. Nothing can roll one back, so none may fail."""
        self.commands += commands

    def queue_regardless(self, *commands: Command) -> None:
        """The same, but `discard` leaves them: for what is true of an update even when it is refused."""
        self._regardless += commands

    def discard(self) -> None:
        """Forget every change so far."""
        self._drawers.clear()
        self.commands.clear()

    async def commit(self) -> Lease | None:
        """Write everything or nothing. Returns the lease on the chat's next entry, where there is one."""
        changes = {name: drawer.changes() for name, drawer in self._drawers.items()}
        commands = [command for written, _ in changes.values() for command in written]
        commands += self._regardless + self.commands
        lease = self._lease
        args: list[str | int | float | bytes] = (
            [lease.lanes, lease.chat, lease.token, lease.entry] if lease else [""] * 4
        )
        args += [drawer.version for drawer in self._drawers.values()]
        for command in commands:
            args += (len(command), *command)
        answer = await self.store.run("commit", list(self._drawers), args)
        if answer == "conflict":
            raise Conflict
        if answer == "lost":
            raise LeaseLost
        for name, (written, contents) in changes.items():
            if written:
                self.store.remember(name, contents)
        if lease and self._drawers:
            self.store.habits[lease.chat] = tuple(self._drawers)[:16]
        return replace(lease, entry=answer[0], body=answer[1]) if lease and answer else None
