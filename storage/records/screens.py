"""Who has a screen open: the links that were sent, and the sessions that they became."""

import hashlib
import secrets
from datetime import datetime, timedelta

from kitchen.value import Value
from storage.redis.keys import key
from storage.redis.versioned_hash import MapField, ValueField, VersionedHash
from storage.redis.work import Work

LINK_LASTS = timedelta(minutes=10)
SESSION_LASTS = timedelta(days=30)
_MOST = 20  # for each person


class Visitor(Value):
    """One person, in one chat's household."""

    person: str
    chat: int
    home: str
    until: datetime
    name: str = ""  # only where Telegram has just told it
    is_link: bool = False  # good for nothing but to begin one session


_VISITORS = MapField("visitors", Visitor)  # by the secret's digest, so that no backup opens a screen
_CLOSED = ValueField("closed", 0.0)  # when the person last closed them all


class Screens:
    """Of one bot: the terminal's sessions mean nothing to Telegram's, though they may share a store."""

    def __init__(self, work: Work, bot: int, now: datetime) -> None:
        self._work, self._bot, self._now = work, bot, now

    async def admit(self, visitor: Visitor) -> str:
        """The token that stands for the visitor. Those that end soonest make room."""
        visitors, secret = (await self._state(visitor.person)).map(_VISITORS), secrets.token_urlsafe(24)
        for digest in sorted(visitors, key=lambda digest: visitors[digest].until)[: 1 - _MOST]:
            del visitors[digest]
        visitors[_digest(secret)] = visitor
        return f"{visitor.person}.{secret}"

    async def find(self, token: str, *, is_link: bool = False) -> Visitor | None:
        """A link is spent by being found."""
        person, _, secret = token.partition(".")
        if not (person.isascii() and person.isdecimal() and len(person) < 20):
            return None
        visitors = (await self._state(person)).map(_VISITORS)
        visitor = visitors.get(_digest(secret))
        if not visitor or visitor.is_link != is_link or visitor.until <= self._now:
            return None
        return visitors.pop(_digest(secret)) if is_link else visitor

    async def close(self, person: str) -> None:
        state = await self._state(person)
        state.map(_VISITORS).clear()
        state[_CLOSED] = self._now.timestamp()

    async def were_closed_since(self, person: str, moment: datetime) -> bool:
        return (await self._state(person))[_CLOSED] >= moment.timestamp()

    async def _state(self, person: str) -> VersionedHash:
        state = await self._work.hash(key("screens", self._bot, person))
        state.lifetime, state.journaled = int(SESSION_LASTS.total_seconds()), False
        return state


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
