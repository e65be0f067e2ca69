"""A plain function as an ADK tool, with its arguments validated."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

from google.adk.tools.base_tool import BaseTool
from google.adk.tools.tool_context import ToolContext
from google.genai import types
from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_jsonable_python

from agent.tools import ECHOED, SHOWN, Answer, ToolCalls, current_calls
from kitchen.food import Food
from kitchen.value import Refusal
from storage.request_context import current_request

_LEFT_OUT = ("$ref", "$defs", "default", "title", "properties", "minLength", "maxLength", "minItems", "maxItems")

# ADK runs the calls of one answer at once; they share a unit of work, so they take turns.
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class CheckedTool(BaseTool):
    def __init__(self, function: Callable[..., Awaitable[Answer]]) -> None:
        super().__init__(name=function.__name__, description=" ".join((function.__doc__ or "").split()))
        _, *parameters = inspect.signature(function, eval_str=True).parameters.values()
        fields: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters
        }
        self._function = function
        self._arguments = create_model(
            self.name, __config__=ConfigDict(allow_inf_nan=False, str_max_length=4096), **fields
        )
        schema = self._arguments.model_json_schema(schema_generator=_Untitled)
        schema = _lean(schema, schema.get("$defs", {}))
        self._declaration = types.FunctionDeclaration(
            name=self.name, description=self.description, parameters_json_schema=schema
        )

    def _get_declaration(self) -> types.FunctionDeclaration:
        return self._declaration

    async def run_async(self, *, args: dict[str, Any], tool_context: ToolContext) -> Any:
        """A small model makes one call over and over. That ends the turn, and six eggs do not become twelve."""
        async with _turns.setdefault(tool_context.invocation_id, asyncio.Lock()):
            earlier = tool_context.session.state.setdefault(f"temp:calls:{tool_context.invocation_id}", {})
            try:
                arguments = self._arguments.model_validate(self._as_meant(args))
            except ValidationError as invalid:
                errors = [f"{'.'.join(map(str, error['loc']))}: {error['msg']}" for error in invalid.errors()[:5]]
                call, answer = f"{self.name} {args}", {"error": errors}
            else:
                call = f"{self.name} {arguments.model_dump_json()}"
                answer = earlier[call] if ECHOED in earlier.get(call, ()) else await self._answer(arguments)
            is_stuck = answer == earlier.get(call) and (ECHOED in answer or "error" in answer)
            earlier[call] = answer
        if SHOWN in answer or ECHOED in answer:
            current_calls.get(ToolCalls()).tools.add(self.name)
        if SHOWN in answer or is_stuck:
            tool_context.actions.skip_summarization = True
        return answer

    async def _answer(self, arguments: BaseModel) -> Any:
        try:
            answer = await self._function(current_request.get(), **dict(arguments))
        except Refusal as refusal:
            details = {name: value.id if isinstance(value, Food) else value for name, value in refusal.details.items()}
            answer = {"error": refusal.reason, **details}
        return to_jsonable_python(answer, fallback=str)

    def _as_meant(self, args: dict[str, Any]) -> dict[str, Any]:
        """Slips with one reading, which are not worth another call: a null, one wrong name, a list of one as text."""
        fields = self._arguments.model_fields
        meant = {name: value for name, value in args.items() if value is not None}
        missing = [name for name, field in fields.items() if field.is_required() and name not in meant]
        unknown = [name for name in meant if name not in fields]
        if len(missing) == len(unknown) == 1:
            meant[missing[0]] = meant.pop(unknown[0])
        lists = {name for name, field in fields.items() if field.annotation == list[str]}
        return {name: [value] if name in lists and isinstance(value, str) else value for name, value in meant.items()}


def _lean(schema: Any, definitions: dict[str, Any]) -> Any:
    """Without references, nulls, defaults or lengths: fewer tokens, and a shape that every provider takes."""
    if isinstance(schema, list):
        return [_lean(part, definitions) for part in schema]
    if not isinstance(schema, dict):
        return schema
    rest = {name: part for name, part in schema.items() if name not in _LEFT_OUT}
    if "$ref" in schema:
        return _lean(definitions[schema["$ref"].rpartition("/")[2]] | rest, definitions)
    choices = [choice for choice in schema.get("anyOf", ()) if choice.get("type") != "null"]
    if len(choices) == 1:
        del rest["anyOf"]
        return _lean(choices[0] | rest, definitions)
    lean = {name: _lean(part, definitions) for name, part in rest.items()}
    if "properties" in schema:
        lean["properties"] = {name: _lean(part, definitions) for name, part in schema["properties"].items()}
    return lean
