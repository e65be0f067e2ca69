"""Ubaldo and the team, ready to run on Redis."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from google.adk.agents import RunConfig
from google.adk.events import Event
from google.adk.models import BaseLlm
from google.adk.runners import Runner
from google.adk.sessions.base_session_service import GetSessionConfig
from google.adk.telemetry.context import TelemetryConfig
from google.genai import types
from pydantic import ValidationError

from agent.model.budget import MOST_CALLS, NoAnswer, Trouble
from agent.model.connection import disconnect
from agent.team import current_ticket, team
from agent.ticket import Ticket
from agent.tools import ToolCalls, current_calls
from agent.ubaldo import ubaldo
from kitchen.recall.memory import Memory
from kitchen.recipe import Recipe
from storage.adk.memory_service import RedisMemoryService
from storage.adk.sessions import BackstageSessionService, RedisSessionService
from storage.records.transcripts import parts_of, stamp
from storage.redis.store import Store
from storage.request_context import RequestContext
from storage.scopes import APP

WINDOW = 14  # events of the conversation that the model sees; the client spends its time on each, at every call
_CONFIG = RunConfig(
    telemetry=TelemetryConfig(genai_semconv_stability_opt_in="stable"),
    max_llm_calls=MOST_CALLS + 1,
    get_session_config=GetSessionConfig(num_recent_events=WINDOW),
)


@dataclass(frozen=True, slots=True)
class Stepped:
    """Notice: Ubaldo or the team has taken a step."""

    event: Event


class AgentRunners:
    """Its methods run within a request and its call budget, and raise `NoAnswer`."""

    def __init__(self, store: Store, model: BaseLlm) -> None:
        self.model = model
        sessions, memory = RedisSessionService(store), RedisMemoryService(store)
        self._front = Runner(app_name=APP, agent=ubaldo(model), session_service=sessions, memory_service=memory)
        self._back = Runner(app_name=APP, node=team(model), session_service=BackstageSessionService(store))

    async def talk(self, request: RequestContext, text: str, calls: ToolCalls) -> str:
        """Ubaldo's last words, which claim no change. `calls` is filled in as he goes, so it outlives a `NoAnswer`."""
        current_calls.set(calls)
        heard = request.exchange = Memory.of(request.moment, request.person_id, request.name, text)
        config, said = _CONFIG.model_copy(update={"custom_metadata": stamp(heard)}), ""
        async for event in _run(self._front, request, parts_of(request, heard), config):
            if event.author == "ubaldo" and event.content and event.content.role == "model":
                said = "".join(part.text or "" for part in event.content.parts or () if not part.thought).strip()
        request.exchange = heard.but(answer=said)
        return said

    async def cook(self, request: RequestContext, ticket: Ticket) -> Recipe:
        """A recipe that has passed the audit."""
        current_ticket.set(ticket)
        recipe = None
        try:
            async for event in _run(self._back, request, ["dinner"], _CONFIG):
                if verdict := event.actions.state_delta.get("audit"):
                    recipe = verdict["recipe"]
        except NoAnswer:
            if not recipe:  # a sound draft is served without the Nutritionist's line
                raise
        if not recipe:
            raise NoAnswer(Trouble.GAVE_UP)
        return Recipe.model_validate(recipe)

    async def close(self) -> None:
        await disconnect(self.model)


async def _run(runner: Runner, request: RequestContext, parts: list[str], config: RunConfig) -> AsyncIterator[Event]:
    message = types.Content(role="user", parts=[types.Part(text=text) for text in parts])
    chat = str(request.caller.chat)
    try:
        async for event in runner.run_async(
            user_id=chat, session_id=request.session_id, new_message=message, run_config=config
        ):
            await request.announce(Stepped(event))
            yield event
    except ValidationError as error:  # an answer that broke its schema twice
        raise NoAnswer(Trouble.EMPTY) from error
