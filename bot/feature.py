"""How a feature says what it answers to. Every module under `features/` that has a `feature` is part of the bot."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from bot.rendering.words import messages
from bot.turn import A, ActionHandler, Describer, Handler, Handlers, Listener, N
from kitchen.actions.action import Action
from kitchen.data import LANGUAGES
from kitchen.understanding.readers import adding


class Feature(Handlers):
    """Its decorators register handlers."""

    def does(self, *kinds: type[A]) -> Callable[[ActionHandler[A]], ActionHandler[A]]:
        """The one handler of an action. It changes the turn's state and adds to its reply, or raises `Refusal`."""
        return adding(self.handlers, *kinds)

    def describes(self, *kinds: type[Action]) -> Callable[[Describer[A]], Describer[A]]:
        """For an action whose own message and fields cannot say what it would do. It changes nothing."""
        return adding(self.describers, *kinds)

    def command(self, name: str) -> Callable[[Handler], Handler]:
        """`/name`, its twins from the messages' `command.<name>`, and the phrases of that intent with `{args}`."""
        return adding(self.commands, name)

    def timer(self, name: str) -> Callable[[Handler], Handler]:
        return adding(self.timers, name)

    def hears(self, *notices: type[N]) -> Callable[[Listener[N]], Listener[N]]:
        def add(listener: Listener[N]) -> Listener[N]:
            for notice in notices:
                self.listeners.setdefault(notice, []).append(listener)
            return listener

        return add

    def include(self, other: "Feature") -> None:
        for kind, handlers in vars(other).items():
            for name, handler in handlers.items():
                if kind == "listeners":
                    self.listeners.setdefault(name, []).extend(handler)
                else:
                    adding(getattr(self, kind), name)(handler)


@dataclass(frozen=True, slots=True)
class Command:
    """A command as one language knows it."""

    id: str
    name: str
    about: str
    topic: str  # its heading in /help; empty for one that is not listed
    menu: int  # its place in Telegram's menu; 0 for one that is only in /help


@cache
def commands(language: str) -> list[Command]:
    said = messages(language)
    stems = [key.removesuffix(".name") for key in said if ".command." in key and key.endswith(".name")]
    return [
        Command(
            stem.rpartition(".")[2],
            said[f"{stem}.name"],
            said[f"{stem}.about"],
            said.get(f"{stem}.topic", ""),
            said.get(f"{stem}.menu", 0),
        )
        for stem in stems
    ]


@cache
def command_ids() -> Mapping[str, str]:
    """By every name that any language gives them."""
    return {command.name: command.id for language in LANGUAGES for command in commands(language)}


@cache
def all_features() -> Feature:
    whole, package = Feature(), importlib.import_module("bot.features")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if isinstance(feature := getattr(importlib.import_module(module.name), "feature", None), Feature):
            whole.include(feature)
    return whole
