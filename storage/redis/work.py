"""The unit of work: what an update changes, the mark that it is done and its replies are one atomic commit."""

from dataclasses import replace

from storage.redis.chat_queues import Lease
from storage.redis.store import Store
from storage.redis.versioned_hash import Command, Contents, VersionedHash


class Conflict(Exception):
    """Someone else changed a hash that this work read. Nothing was written: do it again."""


class LeaseLost(Exception):
    """The chat is another worker's now. Nothing was written."""


class Work:
    def __init__(self, store: Store, lease: Lease | None = None) -> None:
        self.store, self._lease = store, lease
        self._fetched: dict[str, Contents] = {}
        self._hashes: dict[str, VersionedHash] = {}
        self.commands: list[Command] = []
        self._regardless: list[Command] = []

    async def hashes(self, *keys: str) -> list[VersionedHash]:
        if wanted := [name for name in keys if name not in self._fetched]:
            if self._lease and not self._fetched:
                wanted += self.store.habits.get(self._lease.chat, ())  # so that a turn reads in one round trip
            self._fetched = await self.store.load(wanted) | self._fetched
        for name in keys:
            if name not in self._hashes:
                self._hashes[name] = VersionedHash(name, self._fetched[name])
        return [self._hashes[name] for name in keys]

    async def hash(self, key: str) -> VersionedHash:
        return self._hashes.get(key) or (await self.hashes(key))[0]

    def create(self, key: str) -> VersionedHash:
        """One whose key is random, and so need not be read first."""
        self._fetched[key] = Contents()
        return self._hashes.setdefault(key, VersionedHash(key, self._fetched[key]))

    @property
    def opened(self) -> list[VersionedHash]:
        return list(self._hashes.values())

    def queue(self, *commands: Command) -> None:
        """Redis commands to run as part of the commit. Nothing can roll one back, so none may fail."""
        self.commands += commands

    def queue_regardless(self, *commands: Command) -> None:
        """The same, but `discard` leaves them: for what is true of an update even when it is refused."""
        self._regardless += commands

    def discard(self) -> None:
        """Forget every change so far."""
        self._hashes.clear()
        self.commands.clear()

    async def commit(self) -> Lease | None:
        """Write everything or nothing. Returns the lease on the chat's next entry, where there is one."""
        changes = {name: state.changes() for name, state in self._hashes.items()}
        commands = [command for written, _ in changes.values() for command in written]
        commands += self._regardless + self.commands
        lease = self._lease
        args: list[str | int | float | bytes] = (
            [lease.queues, lease.chat, lease.token, lease.entry] if lease else [""] * 4
        )
        args += [state.version for state in self._hashes.values()]
        for command in commands:
            args += (len(command), *command)
        answer = await self.store.run("commit", list(self._hashes), args)
        if answer == "conflict":
            raise Conflict
        if answer == "lost":
            raise LeaseLost
        for name, (written, contents) in changes.items():
            if written:
                self.store.remember(name, contents)
        if lease and self._hashes:
            self.store.habits[lease.chat] = tuple(self._hashes)[:16]
        return replace(lease, entry=answer[0], body=answer[1]) if lease and answer else None
