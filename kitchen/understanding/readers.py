"""How an area says which commands, templates and answers it reads.

A reader is a pure function. It returns the actions that were asked for, or none for "this is not mine", and raises
`Refusal` where the words are surely its own but cannot be carried out as they stand.

A template needs no reader where its intent is an action's name, with any constants: `"list.show as_text=true"`. Its
slots are the action's fields, and are read as `values.py` says.
"""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from kitchen.actions.action import Action, all_actions
from kitchen.actions.conversation import Confirm
from kitchen.actions.shopping import AddToList, RemoveFromList, SetUsualShop
from kitchen.food import OWN
from kitchen.grammar.phrases import could_be_sold, phrases
from kitchen.understanding.context import Context
from kitchen.understanding.values import reader_of

A = TypeVar("A", bound=Action)
R = TypeVar("R")
Actions = list[Action]
Slots = Mapping[str, str]
TextReader = Callable[[str, Context], Actions]
PhraseReader = Callable[[Slots, Context], Actions]
AnswerReader = Callable[[str, A, Context], Actions]


@dataclass
class Readers:
    commands: dict[str, TextReader] = field(default_factory=dict)
    phrases: dict[str, PhraseReader] = field(default_factory=dict)
    answers: dict[type[Action], AnswerReader[Any]] = field(default_factory=dict)

    def command(self, name: str) -> Callable[[TextReader], TextReader]:
        """Reads what follows `/name` or its twins, and the `{args}` of the templates of that intent."""
        return adding(self.commands, name)

    def always(self, command: str, action: Action) -> None:
        """For a command that takes no words."""
        self.command(command)(lambda *_: [action])

    def phrase(self, intent: str) -> Callable[[PhraseReader], PhraseReader]:
        """Reads the slots of a template of that intent."""
        return adding(self.phrases, intent)

    def answer(self, about: type[A]) -> Callable[[AnswerReader[A]], AnswerReader[A]]:
        """Reads the words that follow a question about an action of this kind."""
        return adding(self.answers, about)


def adding(table: dict[Any, R], *keys: object) -> Callable[[R], R]:
    """A decorator that puts a function in the table, under keys that are still free."""

    def add(function: R) -> R:
        for key in keys:
            assert key not in table, f"two functions for {key!r}"
            table[key] = function
        return function

    return add


readers = Readers()


@cache
def all_readers() -> Readers:
    """With those of every module here."""
    package = importlib.import_module("kitchen.understanding")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
    return readers


def read_as(intent: str, slots: Slots, context: Context) -> Actions:
    """By the intent's reader, or by that of the command with its name, or else as the action with its name."""
    if reader := all_readers().phrases.get(intent):
        return reader(slots, context)
    if command := readers.commands.get(intent):
        return command(slots.get("args", ""), context)
    name, *constants = intent.split()
    if not (kind := all_actions().get(name)):
        return []
    values = {field: reader_of(kind, field)(text, context) for field, text in slots.items()}
    values |= {field: value for field, _, value in (constant.partition("=") for constant in constants)}
    return [] if None in values.values() else [kind.model_validate(values)]


def by_template(text: str, context: Context) -> Actions:
    """An open slot takes the name of a thing, and never the rest of a sentence."""
    for phrase in phrases(text, context.language):
        actions = read_as(phrase.intent, phrase.slots, context)
        named = [thing.line.food for one in actions if isinstance(one, AddToList) for thing in one.things]
        named += [food for one in actions if isinstance(one, RemoveFromList) for food in one.foods]
        strange = (food for food in named if food.startswith(OWN) and not context.shopping.meant(food))
        offered = (inner for one in actions if isinstance(one, Confirm) for inner in one.actions)
        shops = (one.shop for one in offered if isinstance(one, SetUsualShop))
        if actions and all(could_be_sold(name, context.language) for name in (*strange, *shops)):
            return actions
    return []
