"""The terminal's chat inside `adk web` and `adk run`: the same bot, agent and store, with every step in view."""

import asyncio
import io
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, redirect_stdout
from typing import Any

from google.adk.agents import BaseAgent, InvocationContext
from google.adk.events import Event, EventActions
from google.adk.sessions import BaseSessionService, Session
from google.adk.sessions.base_session_service import GetSessionConfig, ListSessionsResponse
from google.genai import types

from agent.runners import Stepped
from bot import console
from bot.access import TERMINAL
from bot.app import App
from bot.cli.chat import local_app, login_name
from bot.feature import Feature
from bot.settings import Settings, read
from bot.terminal import Terminal
from bot.turn import Turn
from storage.adk.sessions import RedisSessionService
from storage.redis.work import Work
from storage.request_context import Caller, RequestContext
from storage.scopes import APP

_CHAT = str(TERMINAL)


class _TerminalBot:
    """The bot behind the terminal. ADK has no hook for starting or stopping, so it opens when it is first needed."""

    def __init__(self) -> None:
        self.closing = AsyncExitStack()
        self._opened: tuple[App, Terminal] | None = None
        self._opening, self._talking = asyncio.Lock(), asyncio.Lock()
        self._steps: list[Event] = []

    async def open(self) -> tuple[App, Terminal]:
        async with self._opening:
            if not self._opened:
                terminal = Terminal(login_name())
                app = await self.closing.enter_async_context(local_app(read(Settings), terminal))
                self._opened = app, terminal
                watching = Feature(listeners={Stepped: [self._note]})
                watching.include(app.features)
                app.features = watching
        return self._opened

    async def say(self, line: str) -> tuple[list[Event], str]:
        """The agents' steps, and what the terminal would have shown."""
        app, terminal = await self.open()
        async with self._talking:
            self._steps = []
            with redirect_stdout(io.StringIO()) as screen:
                await app.intake.accept([terminal.update_for(line)])
                await app.drain()
            return self._steps, screen.getvalue().strip()

    async def session_id(self) -> str:
        app, _ = await self.open()
        request = RequestContext(Work(app.store), app.inbox, Caller(chat=TERMINAL, person=_CHAT), app.clock())
        return (await request.open(app.settings.ubaldo_timezone)).session_id

    async def sessions(self) -> RedisSessionService:
        return RedisSessionService((await self.open())[0].store)

    async def read(self, session_id: str) -> Session:
        return await (await self.sessions()).read(Session(app_name=APP, user_id=_CHAT, id=session_id))

    async def _note(self, _: Turn, stepped: Stepped) -> None:
        self._steps.append(stepped.event)


terminal_bot = _TerminalBot()


class WholeBot(BaseAgent):
    """Commands, cards and a plain "yes" are the bot's, not the model's: so a message takes its usual way in."""

    async def _run_async_impl(self, ctx: InvocationContext) -> AsyncGenerator[Event, None]:
        steps, shown = await terminal_bot.say(line) if (line := _text(ctx.user_content)) else ([], "")
        for step in steps:
            yield step.model_copy(update={"invocation_id": ctx.invocation_id})
        if not steps or shown != _text(steps[-1].content):
            shown = shown or console.words()("memory.nothing_to_say")
            words = types.Part(text=shown.replace("\n", "  \n"))  # the web page reads it as Markdown
            content = types.Content(role="model", parts=[words])
            now = await terminal_bot.read(await terminal_bot.session_id())
            changed = {name: value for name, value in now.state.items() if ctx.session.state.get(name) != value}
            actions = EventActions(state_delta=changed)  # the web page learns of state only from events
            yield Event(author=self.name, invocation_id=ctx.invocation_id, content=content, actions=actions)


class TerminalSessions(BaseSessionService):
    """The terminal's stored sessions, under whatever user ADK's tools make up.

    The bot has already stored what it keeps, so what is appended here is only held for the screen.
    """

    def __init__(self) -> None:
        self._screens: dict[str, list[Event]] = {}

    async def create_session(
        self, *, app_name: str, user_id: str, state: dict[str, Any] | None = None, session_id: str | None = None
    ) -> Session:
        """The first takes up tonight's conversation; another one is `/new`."""
        if await terminal_bot.session_id() in self._screens:
            await terminal_bot.say("/new")
        return await self._session(app_name, user_id, await terminal_bot.session_id())

    async def get_session(
        self, *, app_name: str, user_id: str, session_id: str, config: GetSessionConfig | None = None
    ) -> Session | None:
        return await self._session(app_name, user_id, session_id)

    async def list_sessions(self, *, app_name: str, user_id: str | None = None) -> ListSessionsResponse:
        listed = await (await terminal_bot.sessions()).list_sessions(app_name=APP, user_id=_CHAT)
        return ListSessionsResponse(sessions=[one.model_copy(update={"user_id": user_id}) for one in listed.sessions])

    async def delete_session(self, *, app_name: str, user_id: str, session_id: str) -> None:
        self._screens.pop(session_id, None)
        await (await terminal_bot.sessions()).delete_session(app_name=APP, user_id=_CHAT, session_id=session_id)

    async def append_event(self, session: Session, event: Event) -> Event:
        event = await super().append_event(session, event)
        self._screens[session.id] = session.events
        return event

    async def _session(self, app_name: str, user_id: str, session_id: str) -> Session:
        session = await terminal_bot.read(session_id)
        events = list(self._screens.get(session_id, session.events))
        return session.model_copy(update={"app_name": app_name, "user_id": user_id, "events": events})


def _text(content: types.Content | None) -> str:
    return "".join(part.text or "" for part in (content and content.parts) or () if not part.thought).strip()
