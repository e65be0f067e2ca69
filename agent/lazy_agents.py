"""The model's side of the house. ADK takes seconds to import, so it is called in only when it is needed."""

import asyncio
from typing import TYPE_CHECKING

from agent.model.choice import ModelChoice
from storage.redis.store import Store

if TYPE_CHECKING:
    from google.adk.models import BaseLlm

    from agent.runners import AgentRunners


class LazyAgents:
    def __init__(self, store: Store, choice: ModelChoice, model: "BaseLlm | None" = None) -> None:
        """`model` stands in for the one that `choice` names."""
        self.choice = choice
        self._store, self._model = store, model
        self._runners: AgentRunners | None = None
        self._arriving = asyncio.Lock()

    async def runners(self) -> "AgentRunners":
        async with self._arriving:
            if self._runners is None:
                self._runners = await asyncio.to_thread(self._call_in)
        return self._runners

    async def close(self) -> None:
        if self._runners:
            await self._runners.close()

    def _call_in(self) -> "AgentRunners":
        from agent.model.connection import connect
        from agent.runners import AgentRunners

        return AgentRunners(self._store, self._model or connect(self.choice))
