"""Who gets in: a link or Telegram's signature begins a session, and every request passes the chat's access check."""

import hmac
import json
from collections.abc import Callable, Hashable
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import parse_qsl

from cachetools import TTLCache

from bot import access
from bot.app import App
from bot.inbox_entry import InboxEntry
from bot.submission import Submission
from bot.turn import Turn
from storage.home import ADDRESS, Home
from storage.records.screens import SESSION_LASTS, Screens, Visitor
from storage.redis.chat_queues import Lease
from storage.redis.keys import key
from storage.redis.work import Work
from storage.request_context import CHAT, Caller

_SIGNATURE_LASTS = timedelta(hours=1)
_MINI_APP_LASTS = timedelta(days=1)  # it begins a new session whenever it is opened
_BELIEVED_SECONDS = 20  # what Telegram has said of a member, as for a tap


class Entrance:
    def __init__(self, app: App) -> None:
        self._app = app
        seconds = _BELIEVED_SECONDS if app.settings.rate_limits else 0
        self._heard: TTLCache[Visitor, dict[Hashable, Any]] = TTLCache(10_000, seconds)

    async def sign_in(
        self, link: str, init_data: str, home: str, count: Callable[[str], None]
    ) -> tuple[str, Visitor] | None:
        """A new session and its token. A Mini App names the `home` of a group, or else is its private chat's.

        `count` is given the person whom the proof names, before Telegram is asked about them, and may raise.
        """
        work = Work(self._app.store)
        screens = self._screens(work)
        if link:
            visitor = await screens.find(link, is_link=True)
            visitor = visitor and visitor.but(is_link=False, until=self._app.clock() + SESSION_LASTS)
        else:
            visitor = await self._from_telegram(work, init_data, home)
        if not visitor:
            return None
        count(visitor.person)
        if not await self.look_as(visitor):
            return None
        token = await screens.admit(visitor)
        await work.commit()
        return token, visitor

    async def visitor(self, token: str) -> Visitor | None:
        return await self._screens(Work(self._app.store)).find(token)

    async def look_as(self, visitor: Visitor) -> Turn | None:
        """A turn to draw a page from, which is never committed. None for someone who may no longer come in."""
        app, work = self._app, Work(self._app.store)
        home = await Home.open(work, visitor.home)
        if not home.state.exists:
            return None
        job = InboxEntry(app.bot, Lease("", str(visitor.chat), "", "", "", 0, None))
        job.submission = Submission(submission="", person=visitor.person, name=visitor.name, home=visitor.home)
        if visitor.person in home.members:  # or whoever is known to have left would be believed a while longer
            job.results = self._heard.setdefault(visitor, {})
        turn = Turn(work, app.inbox, Caller(visitor.chat, visitor.person, visitor.name), app.clock(), app, job)
        return turn if await access.enter(turn) and turn.home.id == visitor.home else None

    async def _from_telegram(self, work: Work, init_data: str, home: str) -> Visitor | None:
        now, fields = self._app.clock(), _signed_fields(init_data, self._app.bot.token)
        if "user" not in fields:
            return None
        user, signed = json.loads(fields["user"]), datetime.fromtimestamp(int(fields["auth_date"]), UTC)
        person = str(chat := int(user["id"]))
        if abs(now - signed) > _SIGNATURE_LASTS or await self._screens(work).were_closed_since(person, signed):
            return None
        if not home:
            home = (await work.hash(key("chat", chat)))[CHAT].home
        elif (chat := (await Home.open(work, home)).state[ADDRESS].chat) >= 0:
            return None
        return Visitor(person=person, chat=chat, home=home, name=user["first_name"], until=now + _MINI_APP_LASTS)

    def _screens(self, work: Work) -> Screens:
        return Screens(work, self._app.bot.id, self._app.clock())


def _signed_fields(init_data: str, token: str) -> dict[str, str]:
    """None of them unless Telegram has signed them all, for this bot."""
    fields = dict(parse_qsl(init_data, keep_blank_values=True))
    claimed = fields.pop("hash", "")
    lines = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
    signature = hmac.digest(secret, lines.encode(), "sha256").hex()
    return fields if hmac.compare_digest(claimed.encode(), signature.encode()) else {}
