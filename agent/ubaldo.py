"""Ubaldo, who talks, gathers what is needed and calls the team."""

from typing import Any

from google.adk.agents import Context, LlmAgent
from google.adk.agents.readonly_context import ReadonlyContext
from google.adk.models import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.tools.base_tool import BaseTool
from google.adk.tools.base_toolset import BaseToolset

from agent.checked_tool import CheckedTool
from agent.model.connection import Metered
from agent.past import PreloadPast, memorise, preface
from agent.prompts import as_data, prompt
from agent.tools import all_tools, facts
from storage.request_context import current_request

_FACTS = "temp:facts"


class _Toolbox(BaseToolset):
    """ADK starts a task and builds a context for each entry of `tools`, before every call."""

    def __init__(self, tools: list[BaseTool]) -> None:
        super().__init__()
        self._tools = tools

    async def get_tools(self, readonly_context: ReadonlyContext | None = None) -> list[BaseTool]:
        return self._tools


def ubaldo(model: BaseLlm) -> LlmAgent:
    return LlmAgent(
        name="ubaldo",
        description="A gruff chef who knows what the household has.",
        model=Metered.of(model, "ubaldo"),
        static_instruction=f"{prompt('ubaldo')}\n{prompt('memory')}",
        tools=[_Toolbox([*map(CheckedTool, all_tools()), PreloadPast()])],
        before_model_callback=_tell_the_facts,
        after_agent_callback=memorise,
        on_tool_error_callback=_no_such_tool,
    )


async def _tell_the_facts(callback_context: Context, llm_request: LlmRequest) -> None:
    """As they were when the message came: tools tell what has changed since, and the prompt stays cached."""
    state = callback_context.session.state
    if _FACTS not in state:
        state[_FACTS] = f"<FACTS>{as_data(await facts(current_request.get()))}</FACTS>"
    preface(llm_request, state[_FACTS])


def _no_such_tool(tool: Any, args: dict[str, Any], tool_context: Any, error: Exception) -> dict[str, Any] | None:
    """A name that the model made up is its mistake to correct; an error in a real tool is ours."""
    return None if isinstance(tool, CheckedTool) else {"error": "no_such_tool"}
