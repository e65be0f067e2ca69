"""What Ubaldo can ask for, and what he is told. Nothing in this package imports ADK.

Most tools are made from the actions, in `generated`. One written by hand takes the request and then the model's
arguments, and its docstring is its whole interface. It returns data or what `ask_for` gave it, or raises `Refusal` for
the model to try again.
"""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar

from agent.tools.arguments import Arguments
from kitchen.actions.action import Action, Source
from kitchen.recall.memory import clipped
from kitchen.understanding.context import Context
from storage.request_context import RequestContext

P = ParamSpec("P")
Answer = Mapping[str, object]
Function = Callable[Concatenate[RequestContext, P], Awaitable[Answer]]
Fact = TypeVar("Fact", bound=Callable[[RequestContext], Awaitable[object]])

SHOWN = "shown_to_the_person"  # an answer with this key needs no words from the model
_LONGEST_TOLD = 600


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    schema: Callable[[], Mapping[str, Any]]
    run: Callable[[RequestContext, dict[str, Any]], Awaitable[Answer]]  # raises `ValidationError` or `Refusal`
    comes_last: bool = False  # of the calls in one answer


@dataclass(slots=True)
class ToolCalls:
    """What the model's calls came to in one turn."""

    context: Context
    message: str  # as the person wrote it
    has_shown: bool = False
    failed: list[dict[str, Any]] = field(default_factory=list)  # the arguments of those that were not put right
    pretended: bool = False  # it spoke of a change instead of making it


current_calls: ContextVar[ToolCalls] = ContextVar("calls")

BY_HAND: dict[str, Tool] = {}
FACTS: dict[str, Callable[[RequestContext], Awaitable[object]]] = {}


def tool(function: Function[P]) -> Function[P]:
    _, *parameters = inspect.signature(function, eval_str=True).parameters.values()
    arguments = Arguments({one.name: (one.annotation, one.default is one.empty) for one in parameters})
    call: Callable[..., Awaitable[Answer]] = function

    async def run(request: RequestContext, given: dict[str, Any]) -> Answer:
        return await call(request, **arguments.read(given, current_calls.get().context))

    BY_HAND[function.__name__] = Tool(function.__name__, summary(function), arguments.schema, run)
    return function


def fact(function: Fact) -> Fact:
    """What it returns goes into Ubaldo's prompt under its name, unless it is empty. Keep it bounded."""
    FACTS[function.__name__] = function
    return function


async def ask_for(request: RequestContext, *actions: Action) -> Answer:
    """Hand these to the executor, and tell the model what became of each: done, waiting for a yes, or refused."""
    outcomes = await request.execute(actions, Source.MODEL)
    told = ((one.status, "" if one.action.is_from_outside else clipped(one.told, _LONGEST_TOLD)) for one in outcomes)
    return {SHOWN: [f"{status}: {words}" for status, words in told]}


def summary(documented: object) -> str:
    return " ".join((documented.__doc__ or "").split())
