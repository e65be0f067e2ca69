"""The screen's routes. A session is a bearer token, which no other site can make a browser send."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler
from cachetools import TTLCache
from pydantic import Field, ValidationError, model_validator
from redis.exceptions import RedisError
from telegram import MenuButtonCommands, MenuButtonWebApp, WebAppInfo
from telegram.error import TelegramError
from yarl import URL

from bot.app import App
from bot.inputs.page_actions import ALLOWED, SAID_IN_A_BOX
from bot.rendering.markup import plain
from bot.rendering.words import Words
from bot.screen import frame
from bot.screen.chat import BrowserChat
from bot.screen.entrance import Entrance
from bot.screen.parts import Drawn, View, empty
from bot.server_settings import ServerSettings
from bot.submission import Submission, Told
from bot.turn import Turn
from kitchen.actions.action import AnyAction
from kitchen.data import FALLBACK, known
from kitchen.recall.secrets import masked
from kitchen.value import Refusal, Value
from storage.records.screens import Visitor
from storage.redis.work import Conflict

log = logging.getLogger(__name__)

_STATIC = Path(__file__).with_name("static")
_ASSETS = {"screen.js": "text/javascript", "screen.css": "text/css"}
_LARGEST_BODY = 200_000  # a long recipe, or a thousand lots at once
_A_MINUTE = {"refused": 30, "sign in": 30, "look": 600, "change": 240}  # the first by address, the others by person
_PAUSES = (0.01,) * 20 + (0.1,) * 80  # while an answer is waited for; after that the page asks again
_POLICY = (
    "default-src 'none'; script-src 'self'{script}; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors {frame}"
)
_IN_TELEGRAM = {"script": " https://telegram.org/js/telegram-web-app.js", "frame": "https://web.telegram.org"}


class _SignIn(Value):
    link: str = ""
    init_data: str = ""
    home: str = Field("", max_length=64)


class _Posted(Value):
    id: str = Field(pattern=r"^[0-9a-z]{16,40}$")
    action: AnyAction | None = None
    shown: str = Field("", pattern=r"^[0-9a-f]{0,64}$")
    command: str = ""
    words: str = Field("", max_length=4096)
    tap: str = Field("", max_length=64)

    @model_validator(mode="before")
    @classmethod
    def _is_allowed(cls, sent: object) -> object:
        """By its name, before any field of it is parsed."""
        match sent:
            case {"action": [str(name), dict()]} if any(kind.name == name for kind in ALLOWED):
                return sent
            case dict() if "action" not in sent:
                return sent
        raise ValueError("not an action of the screen")

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(map(bool, (self.action, self.command, self.tap))) != 1 or self.command not in ("", *SAID_IN_A_BOX):
            raise ValueError("not one thing to do")
        return self


class Screen:
    """With a `chat`, that is shown beside the pages."""

    def __init__(self, app: App, settings: ServerSettings, chat: BrowserChat | None = None) -> None:
        self._app, self._settings, self._chat, self._entrance = app, settings, chat, Entrance(app)
        self._url = URL(settings.screen_url or "")
        self._hosts = {self._url.raw_host, settings.ubaldo_host, "localhost", "127.0.0.1", "::1"} - {"0.0.0.0"}
        self._counts: TTLCache[tuple[str, str | None], list[int]] = TTLCache(10_000, 60)
        self._assets = {name: (_STATIC / name).read_text(encoding="utf-8") for name in _ASSETS}
        outside = _IN_TELEGRAM if settings.is_a_mini_app else {"script": "", "frame": "'none'"}
        self._headers = {
            "Content-Security-Policy": _POLICY.format_map(outside),
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }

    def add_to(self, site: web.Application) -> None:
        for prefix in {"", self._url.path.rstrip("/")}:  # a proxy may or may not strip it
            site.router.add_get(f"{prefix}/", self._guarded(self._shell))
            site.router.add_get(prefix + r"/{name:screen\.(?:js|css)}", self._guarded(self._asset))
            site.router.add_get(prefix + "/page/{name}", self._guarded(self._page))
            site.router.add_post(f"{prefix}/session", self._guarded(self._sign_in))
            site.router.add_post(f"{prefix}/do", self._guarded(self._do))
        if self._chat:
            site.router.add_post("/say", self._guarded(self._say))
        elif self._settings.ubaldo_web_url:
            site.cleanup_ctx.append(self._with_the_menu_button)

    def _guarded(self, handler: Callable[[web.Request], Awaitable[web.Response]]) -> Handler:
        async def guarded(request: web.Request) -> web.Response:
            try:
                self._check_where_from(request)
                response = await handler(request.clone(client_max_size=_LARGEST_BODY))
            except web.HTTPException as refusal:
                response = web.Response(status=refusal.status)
            except ValidationError:
                response = web.Response(status=HTTPStatus.BAD_REQUEST)
            except (RedisError, Conflict):
                response = web.Response(status=HTTPStatus.SERVICE_UNAVAILABLE)
            response.headers.update(self._headers)
            response.headers.setdefault("Cache-Control", "no-store")
            return response

        return guarded

    def _check_where_from(self, request: web.Request) -> None:
        """A foreign name that has been pointed at this machine is not served."""
        host = request.headers.get("Host", "").lower()
        if (host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]) not in self._hosts:
            raise web.HTTPMisdirectedRequest
        if request.headers.get("Origin") not in (None, str(self._url.origin()), f"http://{host}"):
            raise web.HTTPForbidden
        if request.method == "POST" and request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType

    def _count(self, kind: str, who: str | None) -> None:
        counted = self._counts.setdefault((kind, who), [0])  # changed in place, so that its minute runs on
        counted[0] += 1
        if counted[0] > _A_MINUTE[kind]:
            raise web.HTTPTooManyRequests

    async def _enter(self, request: web.Request, kind: str) -> tuple[Visitor, Turn]:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not (visitor := await self._entrance.visitor(token)):
            raise web.HTTPUnauthorized
        self._count(kind, visitor.person)
        if not (turn := await self._entrance.look_as(visitor)):
            raise web.HTTPForbidden
        return visitor, turn

    async def _shell(self, request: web.Request) -> web.Response:
        words = Words(known(request.headers.get("Accept-Language", "")[:2]) or FALLBACK)
        return _text(request, frame.shell(words, has_chat=bool(self._chat)), "text/html")

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        return _text(request, self._assets[name], _ASSETS[name], cache="no-cache")

    async def _sign_in(self, request: web.Request) -> web.Response:
        """Behind a proxy everyone has one address, so only those who are refused are counted by it."""
        sent = _SignIn.model_validate_json(await request.read())
        init_data = sent.init_data if self._settings.is_a_mini_app else ""
        admitted = await self._entrance.sign_in(sent.link, init_data, sent.home, partial(self._count, "sign in"))
        if not admitted:
            self._count("refused", request.remote)
            raise web.HTTPUnauthorized
        token, visitor = admitted
        return web.json_response({"token": token, "who": f"{visitor.person}.{visitor.chat}.{visitor.home}"})

    async def _page(self, request: web.Request) -> web.Response:
        _, turn = await self._enter(request, "look")
        view, name = View(turn, request.query), request.match_info["name"]
        if self._chat and name == "chat":
            return _text(request, str(self._chat.draw(view)), "text/html")
        if name not in frame.PAGES:
            raise web.HTTPNotFound
        try:
            drawn = await frame.PAGES[name](view)
        except Refusal as refusal:
            drawn = Drawn("Ubaldo", empty("🍳", plain(turn.words.refusal(refusal))))
        return _text(request, str(frame.around(view, name, drawn)), "text/html")

    async def _do(self, request: web.Request) -> web.Response:
        """However often an id is posted it is done once, and gets the same answer."""
        visitor, turn = await self._enter(request, "change")
        posted = _Posted.model_validate_json(await request.read())
        typed = [posted.words, *(posted.action.texts() if posted.action else ())]
        if any(masked(text) != text for text in typed):  # a password must not reach even the store's journal
            return _answer(Told(text=turn.words("memory.secret"), is_refused=True))
        sent = Submission(
            submission=posted.id,
            person=visitor.person,
            name=visitor.name,
            home=visitor.home,
            action=posted.action,
            shown=posted.shown,
            typed=posted.command and f"/{posted.command} {posted.words}",
            tap=posted.tap,
        )
        await self._app.inbox.accept([(f"screen.{visitor.person}.{posted.id}", visitor.chat, sent.model_dump_json())])
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            if told := await self._app.store.ask("GET", sent.answer_key):
                return _answer(Told.model_validate_json(told))
        return web.Response(status=HTTPStatus.ACCEPTED)

    async def _say(self, request: web.Request) -> web.Response:
        await self._enter(request, "change")
        assert self._chat
        await self._app.intake.accept(self._chat.updates_for(await request.read()))
        return _answer(Told())

    async def _with_the_menu_button(self, _: web.Application) -> AsyncIterator[None]:
        async def publish() -> None:
            opens = MenuButtonWebApp("Ubaldo", WebAppInfo(f"{self._settings.screen_url}/"))
            try:
                button = opens if self._settings.is_a_mini_app else MenuButtonCommands()
                await self._app.bot.set_chat_menu_button(menu_button=button)
            except TelegramError as error:
                log.warning("The menu button was not set: %s", type(error).__name__)

        publishing = asyncio.create_task(publish())
        yield
        publishing.cancel()
        with suppress(asyncio.CancelledError):
            await publishing


def _answer(told: Told) -> web.Response:
    return web.json_response({"html": frame.answer(told), "refused": told.is_refused, "asks": told.asks})


def _text(request: web.Request, text: str, kind: str, cache: str = "no-store") -> web.Response:
    body = text.encode(errors="replace")
    headers = {"ETag": f'"{hashlib.blake2s(body, digest_size=12).hexdigest()}"', "Cache-Control": cache}
    if request.headers.get("If-None-Match", "").removeprefix("W/") == headers["ETag"]:
        return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
    response = web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)
    response.enable_compression()
    return response
