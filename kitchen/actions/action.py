"""What an action is, and the one table that says which of them wait for a yes."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cache
from typing import Annotated, Any, ClassVar

from pydantic import PlainSerializer, PlainValidator

from kitchen import catalogue
from kitchen.food import OWN
from kitchen.value import Value

_IN_WORDS = frozenset({"dish", "wish", "change", "called", "to"})  # fields that may name a dish or a food


class Risk(Enum):
    READS = auto()  # changes nothing that the household keeps
    ADDS = auto()
    REVERSIBLE = auto()  # changes or moves something, and loses nothing
    TAKES_AWAY = auto()  # lowers the stock, deletes something or sends someone from the table
    GRAVE = auto()  # lifts a restriction, or destroys what no Undo brings back


class Source(Enum):
    PERSON = auto()  # a command, a tap, or a sentence that was read whole
    GUESS = auto()  # a sentence that may have been meant otherwise
    MODEL = auto()
    CONFIRMED = auto()  # a person has seen it and said yes


_WAITS = {
    Source.PERSON: {Risk.GRAVE},
    Source.GUESS: {Risk.ADDS, Risk.REVERSIBLE, Risk.TAKES_AWAY, Risk.GRAVE},
    Source.MODEL: {Risk.TAKES_AWAY, Risk.GRAVE},
    Source.CONFIRMED: set(),
}


class Action(Value):
    """Something that a person wants done. The docstring is also what the model is told of it.

    Actions wait in buttons and questions for two weeks, so a name stays and a new field comes last, with a default.
    """

    name: ClassVar[str]  # `<message file>.<verb>`; a change is described by the message `<message file>.action.<verb>`
    risk: ClassVar[Risk]
    personal: ClassVar[bool] = False  # it acts on whoever asks, so nobody else may tap its button or its Undo
    can_be_undone: ClassVar[bool] = True
    comes_last: ClassVar[bool] = False  # it must fit whatever else the message changes
    waits_with: ClassVar[str] = ""  # the name of an action that it depends on, should that one wait for a yes
    no_tool: ClassVar[str] = ""  # why the model cannot ask for it
    quotes: ClassVar[bool] = False  # its message is a recipe or a receipt, or corrects one: "no onion" is about a line
    is_from_outside: ClassVar[bool] = False  # it shows a stranger's text, which must not steer the model's tools
    is_recorded: ClassVar[bool] = True  # in the transcript: not where it shows other households, or what is forgotten
    denies: ClassVar[bool] = False  # its words say that something is no restriction

    def needs_a_yes(self, source: Source) -> bool:
        return self.risk in _WAITS[source]

    @property
    def tells_all(self) -> bool:
        """Whether it took each clause of its message by itself, so that no restriction can hide behind another."""
        return False

    def accounts_for(self) -> Iterator[str]:
        """The foods, by id, and the dishes, in words, that explain why its message names them.

        Other text accounts for nothing: a reminder or a note may hold an allergy.
        """
        texts = _texts("", self)
        return (
            text for field, text in texts if field in _IN_WORDS or text.startswith(OWN) or text in catalogue.foods()
        )

    def texts(self) -> list[str]:
        """Every name, id and piece of text that it holds."""
        return [text for _, text in _texts("", self)]


def _texts(field: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, tuple | frozenset):
        yield from (found for one in value for found in _texts(field, one))
    elif isinstance(value, Value):
        yield from (found for inner in value for found in _texts(*inner))


class Status(StrEnum):
    DONE = "done"
    WAITING = "waiting"  # for a yes or an answer
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of an action. `told` is what the person is shown of it, as plain text."""

    action: Action
    status: Status
    told: str


@cache
def all_actions() -> Mapping[str, type[Action]]:
    """By name."""
    package, found = importlib.import_module("kitchen.actions"), dict[str, type[Action]]()
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        for kind in vars(importlib.import_module(module.name)).values():
            if isinstance(kind, type) and issubclass(kind, Action) and "name" in vars(kind):
                assert found.setdefault(kind.name, kind) is kind, f"two actions are called {kind.name}"
    return found


def _load(stored: Any) -> Action:
    if isinstance(stored, Action):
        return stored
    name, fields = stored
    if name not in all_actions():
        raise ValueError(f"no action is called {name}")
    return all_actions()[name].model_validate(fields)


def _dump(action: Action) -> tuple[str, dict[str, Any]]:
    return action.name, action.model_dump(mode="json", exclude_defaults=True)


# The type of a stored field that may hold an action of any kind.
AnyAction = Annotated[Action, PlainValidator(_load), PlainSerializer(_dump)]
