"""A chat's stored conversations, read, added to and erased without ADK."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kitchen.recall.memory import Memory, clipped
from kitchen.recall.secrets import masked
from kitchen.recall.terms import holds
from kitchen.value import new_id
from storage import scopes
from storage.records.memories import THREAD, Memories
from storage.redis.versioned_hash import Command, VersionedHash
from storage.redis.work import Work
from storage.request_context import TONIGHT, RequestContext

MOST_EVENTS = 400
_SHOWN, _LONGEST_SHOWN = "<SHOWN>", 800
_DRAFTS = ("draft", "audit", "review")  # session state that the team writes
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(slots=True)
class Exchange:
    """What one person said, and every event that answered it."""

    session: str
    memory: str
    events: list[str] = field(default_factory=list)  # as they are stored

    def spoken(self) -> list[Any]:
        """Without the pages that code showed: those are the household's, which the speaker may have left."""
        return [json.loads(event) for event in self.events if _SHOWN not in event]

    def holds(self, words: str) -> bool:
        """In what was said, or in what a tool was given or gave back."""
        events = [json.loads(event) for event in self.events]
        said = [
            [event.get("content", {}).get("parts"), event.get("actions", {}).get("state_delta")] for event in events
        ]
        return mentions(said, words)


def stamp(heard: Memory) -> dict[str, str]:
    """The metadata of an exchange's events: whose they are, so that they can be remembered and forgotten."""
    return {"person": heard.person, "name": heard.name, "at": heard.at.isoformat(), "memory": heard.id}


def parts_of(request: RequestContext, heard: Memory) -> list[str]:
    """In a group, a part that names the speaker comes first."""
    return [heard.text] if request.caller.in_private else [_as_text({"speaker": heard.name}), heard.text]


def add_shown(request: RequestContext, heard: Memory, shown: str) -> None:
    """What code has answered, as an event of the session, after the message unless a model has already put that there.

    The tag keeps a model from taking the words for its own, and copying their claims.
    """
    chat, session, stamped = request.caller.chat, request.session_id, stamp(heard)
    events = [] if request.exchange else [_event(stamped, "user", parts_of(request, heard))]
    events.append(_event(stamped, "model", [f"{_SHOWN}{_as_text(clipped(masked(shown), _LONGEST_SHOWN))}</SHOWN>"]))
    request.work.queue(*keeping(chat, session, events), *indexing(chat, session, time.time()))


def keeping(chat: int | str, session: str, events: list[str], app: str = scopes.APP) -> list[Command]:
    """The commands that add the JSON of events to a session."""
    name = scopes.events(chat, session, app)
    return [("RPUSH", name, *events), ("LTRIM", name, -MOST_EVENTS, -1), ("EXPIRE", name, scopes.SESSION_SECONDS)]


def indexing(chat: int | str, session: str, at: float, app: str = scopes.APP) -> list[Command]:
    """The commands that list a session as last changed then."""
    index, lifetime = scopes.sessions(chat, app), scopes.SESSION_SECONDS
    return [
        ("ZADD", index, at, session),
        ("ZREMRANGEBYSCORE", index, "-inf", at - lifetime),
        ("EXPIRE", index, lifetime),
    ]


def _event(stamped: dict[str, str], role: str, texts: list[str]) -> str:
    event = {
        "id": new_id(),
        "invocation_id": stamped["memory"],
        "timestamp": time.time(),
        "author": "user" if role == "user" else "ubaldo",
        "content": {"role": role, "parts": [{"text": text} for text in texts]},
        "custom_metadata": stamped,
    }
    return _to_json(event)


def _as_text(value: object) -> str:
    return _to_json(value).replace("<", "\\u003c")


class Transcripts:
    def __init__(self, work: Work, chat: int) -> None:
        self._work, self._chat = work, chat

    async def _sessions(self) -> list[str]:
        ids: list[Any] = await self._work.store.redis.zrange(scopes.sessions(self._chat), 0, -1)
        return ids

    async def all_sessions(self) -> list[str]:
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
        for session in await self._sessions():  # a page that someone else opened may show the same
            stored: list[Any] = await self._work.store.redis.lrange(events := scopes.events(self._chat, session), 0, -1)
            shown = (one for one in stored if _SHOWN in one and (words is None or mentions(json.loads(one), words)))
            self._work.queue(*(("LREM", events, 1, one) for one in shown))
        memories = Memories(self._work, self._chat)
        erased = await memories.those(
            lambda memory: memory.person == person and (words is None or memory.id in gone or memory.holds(words))
        )
        await memories.remove({memory.id for memory in erased})
        gone.update(memory.id for memory in erased)
        for session in await self.all_sessions():
            state = await self._work.hash(scopes.session(self._chat, session))
            state[THREAD] = state[THREAD].without(gone)
            _drop_unsigned(state, words)

    async def hashes(self) -> list[VersionedHash]:
        """Each session's state."""
        return await self._work.hashes(*(scopes.session(self._chat, session) for session in await self._sessions()))

    async def clear(self) -> None:
        """Everything that was said in the chat, by anyone, and each session's state."""
        Memories(self._work, self._chat).clear()
        for session in await self.all_sessions():
            (await self._work.hash(scopes.session(self._chat, session))).empty()
            self._work.queue(("DEL", scopes.events(self._chat, session)))
        self._work.queue(("DEL", scopes.sessions(self._chat)))


def _drop_unsigned(session: VersionedHash, words: str | None) -> None:
    """Nothing says whose the evening's wish and the team's drafts are, so they go whoever's they are."""
    if words is None or holds(session[TONIGHT].wish, words):
        session[TONIGHT] = session[TONIGHT].but(wish="")
    for name, value in session.values_as_json().items():
        if name in _DRAFTS and (words is None or mentions(value, words)):
            session.set_from_json(name, None)


def mentions(value: object, words: str) -> bool:
    """Whether the values of parsed JSON hold all of these words."""
    return holds(" ".join(_texts(value)), words)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif value is not None:
        yield str(value)
