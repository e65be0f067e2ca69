"""The agents, behind a lazy import: ADK takes seconds to load, so it is loaded only when it is needed."""

import asyncio
from contextvars import ContextVar
from typing import TYPE_CHECKING

from agent.model.budget import ModelWanted, NoAnswer, Trouble
from agent.model.choice import ModelChoice
from storage.redis.store import Store
from storage.request_context import current_request

if TYPE_CHECKING:
    from google.adk.models import BaseLlm

    from agent.runners import AgentRunners


class LazyAgents:
    def __init__(self, store: Store, choice: ModelChoice, model: "BaseLlm | None" = None) -> None:
        """`model` stands in for the one that `choice` names."""
        self.choice = choice
        self._store, self._model = store, model
        self._runners: AgentRunners | None = None
        self._loading = asyncio.Lock()

    async def runners(self) -> "AgentRunners":
        async with self._loading:
            if self._runners is None:
                self._runners = await asyncio.to_thread(self._load)
        return self._runners

    async def close(self) -> None:
        if self._runners:
            await self._runners.close()

    def _load(self) -> "AgentRunners":
        from agent.model.connection import connect
        from agent.runners import AgentRunners

        return AgentRunners(self._store, self._model or connect(self.choice))


current_agents: ContextVar[LazyAgents | None] = ContextVar("agents", default=None)


async def runners() -> "AgentRunners":
    """For the current request; raises `NoAnswer` where there is no model or no quota."""
    if not (agents := current_agents.get()):
        raise NoAnswer(Trouble.NO_MODEL)
    await current_request.get().announce(ModelWanted())
    return await agents.runners()
