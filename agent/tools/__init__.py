"""What Ubaldo can do and what he is told, a module a topic. Each registers itself here, and none imports ADK.

A tool takes the visit and then the model's arguments; its docstring is its whole interface. It answers with a dict, or
raises `Refusal`. It shows things to the person by announcing a notice, and never lowers the stock or deletes anything.
"""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, TypeVar

from kitchen.actions.action import Action, Risk, Source, Status
from storage.request_context import RequestContext

P = ParamSpec("P")
Answer = Mapping[str, object]
Tool = Callable[Concatenate[RequestContext, P], Awaitable[Answer]]
Fact = TypeVar("Fact", bound=Callable[[RequestContext], Awaitable[object]])

# An answer with this key ends the turn: the person has been shown all there is to say, so the model is not asked again.
SHOWN = "shown_to_the_person"
# An answer with this key says that code has told the person what changed. Every tool that changes something has one.
ECHOED = "person_was_shown"


@dataclass(slots=True)
class ToolCalls:
    """What Ubaldo really did in one turn."""

    tools: set[str] = field(default_factory=set)  # those that put something in the chat
    pretended: bool = False  # he spoke of a call or a change instead of making it


current_calls: ContextVar[ToolCalls] = ContextVar("deeds")

_tools: dict[str, Callable[..., Awaitable[Answer]]] = {}
_facts: dict[str, Callable[[RequestContext], Awaitable[object]]] = {}


def tool(function: Tool[P]) -> Tool[P]:
    _tools[function.__name__] = function
    return function


async def ask_for(request: RequestContext, *actions: Action) -> Answer:
    """TEMPORARY: a hand-written tool's way to the executor, until tools are made from the actions."""
    outcomes = await request.execute(actions, Source.MODEL)
    key = SHOWN if all(one.status is Status.WAITING or one.action.risk is Risk.READS for one in outcomes) else ECHOED
    return {key: [f"{outcome.status}: {outcome.told}" for outcome in outcomes]}


def fact(function: Fact) -> Fact:
    """What it returns goes into Ubaldo's prompt under its name, unless it is empty. Keep it bounded."""
    _facts[function.__name__] = function
    return function


def all_tools() -> list[Callable[..., Awaitable[Answer]]]:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return [_tools[name] for name in sorted(_tools)]


async def facts(request: RequestContext) -> dict[str, object]:
    return {name: value for name in sorted(_facts) if (value := await _facts[name](request))}
