"""A chat's stored conversations, read and erased without ADK."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kitchen.recall.terms import holds
from storage import scopes
from storage.records.memories import THREAD, Memories
from storage.redis.versioned_hash import VersionedHash
from storage.redis.work import Work
from storage.request_context import TONIGHT

_DRAFTS = ("draft", "audit", "review")  # session state that the team writes


@dataclass(slots=True)
class Exchange:
    """What one person said, and every event that answered it."""

    session: str
    memory: str
    events: list[str] = field(default_factory=list)  # as they are stored

    def holds(self, words: str) -> bool:
        """In what was said, or in what a tool was given or gave back."""
        events = [json.loads(event) for event in self.events]
        said = [
            [event.get("content", {}).get("parts"), event.get("actions", {}).get("state_delta")] for event in events
        ]
        return mentions(said, words)


class Transcripts:
    def __init__(self, work: Work, chat: int) -> None:
        self._work, self._chat = work, chat

    async def _sessions(self) -> list[str]:
        ids: list[Any] = await self._work.store.redis.zrange(scopes.sessions(self._chat), 0, -1)
        return ids

    async def _all_sessions(self) -> list[str]:
        """One that no model has been part of is in no index, so this scans the store."""
        redis, prefix = self._work.store.redis, scopes.session(self._chat, "")
        named = {name.removeprefix(prefix) async for name in redis.scan_iter(f"{prefix}*", count=5000)}
        return sorted(named.union(await self._sessions()))

    async def of(self, person: str) -> list[Exchange]:
        found: dict[tuple[str, str], Exchange] = {}
        for session in await self._sessions():
            stored: list[Any] = await self._work.store.redis.lrange(scopes.events(self._chat, session), 0, -1)
            for text in stored:
                event = json.loads(text)
                stamp = event.get("custom_metadata", {})
                if stamp.get("person", str(self._chat)) == person:
                    exchange = Exchange(session, stamp.get("memory", ""))
                    found.setdefault((session, event.get("invocation_id", "")), exchange).events.append(text)
        return list(found.values())

    async def erase(self, person: str, words: str | None = None) -> None:
        """A person's words and the answers to them: all, or those that hold `words`. Others' stay."""
        gone = set()
        for exchange in await self.of(person):
            if words is None or exchange.holds(words):
                gone.add(exchange.memory)
                events = scopes.events(self._chat, exchange.session)
                self._work.queue(*(("LREM", events, 1, event) for event in exchange.events))
        memories = Memories(self._work, self._chat)
        erased = await memories.those(
            lambda memory: memory.person == person and (words is None or memory.id in gone or memory.holds(words))
        )
        await memories.remove({memory.id for memory in erased})
        gone.update(memory.id for memory in erased)
        for session in await self._all_sessions():
            state = await self._work.hash(scopes.session(self._chat, session))
            state[THREAD] = state[THREAD].without(gone)
            _drop_unsigned(state, words)

    async def hashes(self) -> list[VersionedHash]:
        """Each session's state."""
        return await self._work.hashes(*(scopes.session(self._chat, session) for session in await self._sessions()))

    async def clear(self) -> None:
        """Everything that was said in the chat, by anyone, and each session's state."""
        Memories(self._work, self._chat).clear()
        for session in await self._all_sessions():
            (await self._work.hash(scopes.session(self._chat, session))).empty()
            self._work.queue(("DEL", scopes.events(self._chat, session)))
        self._work.queue(("DEL", scopes.sessions(self._chat)))


def _drop_unsigned(session: VersionedHash, words: str | None) -> None:
    """Nothing says whose the evening's wish and the team's drafts are, so they go whoever's they are."""
    if words is None or holds(session[TONIGHT].wish, words):
        session[TONIGHT] = session[TONIGHT].but(wish="")
    for name, value in session.values_as_json().items():
        if name in _DRAFTS and (words is None or mentions(value, words)):
            session.set_slot(name, None)


def mentions(value: object, words: str) -> bool:
    """Whether the values of parsed JSON hold all of these words."""
    return holds(" ".join(_texts(value)), words)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif value is not None:
        yield str(value)
