"""The tools that are made from the actions: one for each file of `kitchen.actions`, and a few of their own."""

import importlib
import pkgutil
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import agent.tools
from agent.tools import BY_HAND, Answer, Tool, ask_for, current_calls, summary
from agent.tools.arguments import Arguments, fields_of
from agent.tools.everyday import ASKED_FOR_BY_HAND
from kitchen.actions.action import Action, all_actions
from kitchen.value import Refusal
from storage.request_context import RequestContext

# What is asked for most, so that a small model finds it.
OWN_TOOLS = {
    "dinner.propose": "propose_dinner",
    "dinner.revise": "revise_dinner",
    "dinner.cooked": "consume_recipe",
    "list.add": "add_to_list",
}
# Fields that only a button or a reader can fill. The model neither sees nor sets them.
_FOR_CODE = frozenset(
    {
        "page",
        "on_page",
        "unfolded",
        "card",
        "meal",
        "id",
        "edition",
        "unread",
        "misread",
        "at_once",
        "shares",
        "is_liked",
    }
)


@cache
def all_tools() -> list[Tool]:
    for module in pkgutil.iter_modules(agent.tools.__path__, "agent.tools."):
        importlib.import_module(module.name)
    tools, areas = list(BY_HAND.values()), dict[str, dict[str, type[Action]]]()
    for kind in all_actions().values():
        if kind.name in OWN_TOOLS:
            tools.append(_of_one(OWN_TOOLS[kind.name], kind))
        elif not (kind.no_tool or kind in ASKED_FOR_BY_HAND):
            areas.setdefault(kind.__module__.rpartition(".")[2], {})[verb_of(kind)] = kind
    return tools + [_of_an_area(area, kinds) for area, kinds in areas.items()]


def verb_of(kind: type[Action]) -> str:
    """`MoveMeal` is `move_meal`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


@cache
def _arguments(kind: type[Action]) -> Arguments:
    return Arguments({name: field for name, field in fields_of(kind).items() if name not in _FOR_CODE})


async def _ask(request: RequestContext, kind: type[Action], given: Mapping[str, Any]) -> Answer:
    return await ask_for(request, kind(**_arguments(kind).read(given, current_calls.get().context)))


def _of_one(name: str, kind: type[Action]) -> Tool:
    return Tool(
        name, summary(kind), _arguments(kind).schema, lambda request, given: _ask(request, kind, given), kind.comes_last
    )


def _of_an_area(area: str, kinds: Mapping[str, type[Action]]) -> Tool:
    """Its `action` says which, and the other arguments are those of all its actions."""

    def schema() -> dict[str, Any]:
        properties: dict[str, Any] = {"action": {"type": "string", "enum": list(kinds)}}
        for kind in kinds.values():
            for name, part in _arguments(kind).schema()["properties"].items():
                properties[name] = _either(properties.get(name, part), part)
        return {"type": "object", "properties": properties, "required": ["action"]}

    async def run(request: RequestContext, given: dict[str, Any]) -> Answer:
        if not (kind := kinds.get(str(given.get("action")))):
            raise Refusal("no_such_action", known=list(kinds))
        return await _ask(request, kind, {name: value for name, value in given.items() if name != "action"})

    return Tool(area, "\n".join(_line(verb, kind) for verb, kind in kinds.items()), schema, run)


def _line(verb: str, kind: type[Action]) -> str:
    shown = ((name, is_required) for name, (_, is_required) in fields_of(kind).items() if name not in _FOR_CODE)
    return f"{verb}({', '.join(name if is_required else f'{name}?' for name, is_required in shown)}): {summary(kind)}"


def _either(one: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    """A schema that takes the values of both."""
    if one == other:
        return one
    if "items" in one or "items" in other:
        return {"type": "array", "items": _either(one.get("items", one), other.get("items", other))}
    if "enum" in one and "enum" in other:
        return one | {"enum": list(dict.fromkeys(one["enum"] + other["enum"]))}
    assert "properties" not in one | other, "two actions of one file use one name for different things"
    return {"type": one["type"] if one["type"] == other["type"] else "string"}
