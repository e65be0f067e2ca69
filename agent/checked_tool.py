"""Our tools as ADK's. A turn whose calls have all been answered in the chat ends with no further model call."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from google.adk.agents.readonly_context import ReadonlyContext
from google.adk.tools.base_tool import BaseTool
from google.adk.tools.base_toolset import BaseToolset
from google.adk.tools.tool_context import ToolContext
from google.genai import types
from pydantic import ValidationError
from pydantic_core import to_json, to_jsonable_python

from agent.tools import SHOWN, Tool, current_calls
from agent.tools.generated import all_tools
from kitchen.food import Food
from kitchen.value import Refusal
from storage.request_context import current_request


@dataclass
class _Batch:
    """The calls of one answer. ADK starts them together, but they share a unit of work, so they take turns."""

    waiting: list[str | None]  # their ids, in order
    needs_the_model: bool
    turns: asyncio.Condition = field(default_factory=asyncio.Condition)


class Toolbox(BaseToolset):
    """One entry of an agent's `tools`: ADK starts a task and builds a context for each, before every call."""

    def __init__(self, *others: BaseTool) -> None:
        super().__init__()
        self._tools = [*map(CheckedTool, all_tools()), *others]

    async def get_tools(self, readonly_context: ReadonlyContext | None = None) -> list[BaseTool]:
        return self._tools


class CheckedTool(BaseTool):
    def __init__(self, tool: Tool) -> None:
        super().__init__(name=tool.name, description=tool.description)
        self._tool = tool
        self._declaration = types.FunctionDeclaration(
            name=tool.name, description=tool.description, parameters_json_schema=tool.schema()
        )

    def _get_declaration(self) -> types.FunctionDeclaration:
        return self._declaration

    async def run_async(self, *, args: dict[str, Any], tool_context: ToolContext) -> Any:
        """A call that is made again gets its earlier answer: six eggs do not become twelve."""
        batch, calls = _batch_of(tool_context), current_calls.get()
        earlier, call = _kept(tool_context, "answers", {}), f"{self.name} {to_json(args, fallback=str)!r}"
        async with batch.turns:
            await batch.turns.wait_for(lambda: batch.waiting[0] == tool_context.function_call_id)
            is_repeated = SHOWN in earlier.get(call, ()) or "error" in earlier.get(call, ())
            answer = earlier[call] = earlier[call] if is_repeated else await self._answer(args)
            calls.has_shown |= SHOWN in answer
            calls.failed += (
                [args] if "error" in answer and not _only_reads(self.name) and args not in calls.failed else []
            )
            batch.needs_the_model |= SHOWN not in answer and not is_repeated
            del batch.waiting[0]
            batch.turns.notify_all()
        if not (batch.waiting or batch.needs_the_model):
            tool_context.actions.skip_summarization = True
        return answer

    async def _answer(self, args: dict[str, Any]) -> Any:
        try:
            answer = await self._tool.run(current_request.get(), args)
        except ValidationError as invalid:
            answer = {"error": [f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in invalid.errors()[:5]]}
        except Refusal as refusal:
            details = {name: value.id if isinstance(value, Food) else value for name, value in refusal.details.items()}
            answer = {"error": refusal.reason, **details}
        return to_jsonable_python(answer, fallback=str)


def _batch_of(context: ToolContext) -> _Batch:
    event = next(event for event in reversed(context.session.events) if event.get_function_calls())
    batches: dict[str, _Batch] = _kept(context, "batches", {})
    if event.id not in batches:
        tools, made = {tool.name: tool for tool in all_tools()}, event.get_function_calls()
        ours = sorted((one for one in made if one.name in tools), key=lambda one: tools[one.name or ""].comes_last)
        batches[event.id] = _Batch([one.id for one in ours], needs_the_model=len(ours) < len(made))
        if any(not _only_reads(one.name) for one in ours if one.name):
            current_calls.get().failed.clear()  # this is the model's second try at them
    return batches[event.id]


def _only_reads(tool: str) -> bool:
    return tool.startswith(("read_", "load_"))


def _kept(context: ToolContext, name: str, fresh: Any) -> Any:
    """For this invocation. In `context.state` it would become part of an event."""
    return context.session.state.setdefault(f"temp:{name}:{context.invocation_id}", fresh)
