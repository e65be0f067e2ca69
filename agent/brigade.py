"""Ubaldo and the team, ready to run on Redis."""

from collections.abc import AsyncIterator

from google.adk.agents import RunConfig
from google.adk.events import Event
from google.adk.models import BaseLlm
from google.adk.runners import Runner
from google.adk.sessions.base_session_service import GetSessionConfig
from google.genai import types
from pydantic import ValidationError

from agent.line import MOST_CALLS, NoAnswer, Trouble
from agent.models import disconnect
from agent.team import current_ticket, team
from agent.ticket import Ticket
from agent.ubaldo import ubaldo
from kitchen.recipe import Recipe
from storage.scopes import APP
from storage.sessions import BackstageSessionService, RedisSessionService
from storage.store import Store
from storage.visit import Visit

WINDOW = 16  # events of the conversation that the model sees
_CONFIG = RunConfig(max_llm_calls=MOST_CALLS + 1, get_session_config=GetSessionConfig(num_recent_events=WINDOW))


class Brigade:
    """Its methods run within a visit and a line, and raise `NoAnswer`."""

    def __init__(self, store: Store, model: BaseLlm) -> None:
        self.model = model
        self._front = Runner(app_name=APP, agent=ubaldo(model), session_service=RedisSessionService(store))
        self._back = Runner(app_name=APP, node=team(model), session_service=BackstageSessionService(store))

    async def talk(self, visit: Visit, text: str) -> str:
        """Ubaldo's last words, which nobody has checked yet; none where a tool has shown the answer."""
        said = ""
        async for event in _run(self._front, visit, text):
            if event.author == "ubaldo" and event.content and event.content.role == "model":
                words = "".join(part.text or "" for part in event.content.parts or () if not part.thought)
                said = "" if event.get_function_calls() else words
        return said.strip()

    async def cook(self, visit: Visit, ticket: Ticket) -> Recipe:
        """A recipe that has passed the audit."""
        current_ticket.set(ticket)
        recipe = None
        async for event in _run(self._back, visit, "dinner"):
            if isinstance(event.output, dict):
                recipe = event.output.get("recipe")
        if not recipe:
            raise NoAnswer(Trouble.GAVE_UP)
        return Recipe.model_validate(recipe)

    async def close(self) -> None:
        await disconnect(self.model)


async def _run(runner: Runner, visit: Visit, text: str) -> AsyncIterator[Event]:
    message = types.Content(role="user", parts=[types.Part(text=text)])
    chat = str(visit.caller.chat)
    try:
        async for event in runner.run_async(
            user_id=chat, session_id=visit.session_id, new_message=message, run_config=_CONFIG
        ):
            yield event
    except ValidationError as error:  # an answer that broke its schema twice
        raise NoAnswer(Trouble.EMPTY) from error
