"""How a feature says what it answers to. Every module under `features/` that has a `feature` is part of the bot."""

import importlib
import math
import pkgutil
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from bot.telegram.updates import Message
from bot.turn import Turn
from bot.words import messages
from kitchen.data import LANGUAGES

N = TypeVar("N")
Handler = Callable[[Turn, str], Awaitable[None]]
# These return False to say "not mine after all", having changed nothing.
PhraseHandler = Callable[[Turn, Mapping[str, str]], Awaitable[bool]]
SentenceHandler = Callable[[Turn, str], Awaitable[bool]]
AnswerHandler = Callable[[Turn, str, str], Awaitable[bool]]
AttachmentHandler = Callable[[Turn, Message], Awaitable[bool]]
Listener = Callable[[Turn, N], Awaitable[None]]
H = TypeVar("H")


@dataclass
class Feature:
    commands: dict[str, Handler] = field(default_factory=dict)
    buttons: dict[str, Handler] = field(default_factory=dict)
    timers: dict[str, Handler] = field(default_factory=dict)
    phrases: dict[str, PhraseHandler] = field(default_factory=dict)
    answers: dict[str, AnswerHandler] = field(default_factory=dict)
    sentences: dict[int, SentenceHandler] = field(default_factory=dict)
    attachments: dict[int, AttachmentHandler] = field(default_factory=dict)
    listeners: dict[type, list[Listener[Any]]] = field(default_factory=dict)

    def command(self, name: str) -> Callable[[Handler], Handler]:
        """`/name`, its twins from the messages' `command.<name>`, and the phrases of that intent with `{args}`."""
        return _adding(self.commands, name)

    def button(self, action: str) -> Callable[[Handler], Handler]:
        return _adding(self.buttons, action)

    def timer(self, name: str) -> Callable[[Handler], Handler]:
        return _adding(self.timers, name)

    def phrase(self, intent: str) -> Callable[[PhraseHandler], PhraseHandler]:
        return _adding(self.phrases, intent)

    def answer(self, action: str) -> Callable[[AnswerHandler], AnswerHandler]:
        """Gets the argument of `turn.expect`, and the text."""
        return _adding(self.answers, action)

    def sentence(self, order: int) -> Callable[[SentenceHandler], SentenceHandler]:
        """Tried on free text, lowest first: see `bot.readers.Reader`."""
        return _adding(self.sentences, order)

    def attachment(self, order: int) -> Callable[[AttachmentHandler], AttachmentHandler]:
        return _adding(self.attachments, order)

    def hears(self, notice: type[N]) -> Callable[[Listener[N]], Listener[N]]:
        def add(listener: Listener[N]) -> Listener[N]:
            self.listeners.setdefault(notice, []).append(listener)
            return listener

        return add

    async def read(self, turn: Turn, text: str, before: float = math.inf) -> bool:
        """Offer free text to each reader in its order; whether one took it."""
        for order in sorted(self.sentences):
            if order < before and await self.sentences[order](turn, text):
                return True
        return False

    def include(self, other: "Feature") -> None:
        for kind, handlers in vars(other).items():
            for name, handler in handlers.items():
                if kind == "listeners":
                    self.listeners.setdefault(name, []).extend(handler)
                else:
                    _adding(getattr(self, kind), name)(handler)


def _adding(handlers: dict[N, H], name: N) -> Callable[[H], H]:
    def add(handler: H) -> H:
        assert name not in handlers, f"two handlers for {name!r}"
        handlers[name] = handler
        return handler

    return add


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
