"""How a feature says what it answers to. Every module under `features/` that has a `feature` is part of the bot."""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python

from bot.notices.household import Exporting, HouseholdsMerged, Importing
from bot.rendering.words import messages
from bot.turn import A, ActionHandler, Describer, Handler, Handlers, Listener, N, PhraseHandler, T, Turn
from kitchen.actions.action import Action
from kitchen.data import LANGUAGES
from kitchen.importers.restoring import damaged, section
from kitchen.understanding.readers import adding
from storage.home import Home
from storage.redis.versioned_hash import MapField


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

    def button(self, action: str) -> Callable[[Handler], Handler]:
        return adding(self.buttons, action)

    def phrase(self, intent: str) -> Callable[[PhraseHandler], PhraseHandler]:
        return adding(self.phrases, intent)

    def timer(self, name: str) -> Callable[[Handler], Handler]:
        return adding(self.timers, name)

    def hears(self, *notices: type[N]) -> Callable[[Listener[N]], Listener[N]]:
        def add(listener: Listener[N]) -> Listener[N]:
            for notice in notices:
                self.listeners.setdefault(notice, []).append(listener)
            return listener

        return add

    def keeps(
        self,
        name: str,
        kind: type[dict[Any, T]],
        where: MapField[T] | Callable[[Turn, str], Awaitable[dict[str, T]]],
        *,
        most: int,
        is_sound: Callable[[Any, T], bool] = lambda _id, _value: True,
    ) -> None:
        """A household's values by id: exported, imported and merged with it. What it has already stays.

        `name` is the export's section, or `section.part`. A file's values must be of that `kind`, and sound.
        """
        outer, _, part = name.rpartition(".")

        async def kept(turn: Turn, home: Home) -> dict[str, T]:
            return home.state.map(where) if isinstance(where, MapField) else await where(turn, home.id)

        async def add(turn: Turn, brought: dict[str, T]) -> None:
            ours = await kept(turn, turn.home)
            ours.update([one for one in brought.items() if one[0] not in ours][: max(most - len(ours), 0)])

        @self.hears(Exporting)
        async def export(turn: Turn, exporting: Exporting) -> None:
            sections: Any = exporting.sections.setdefault(outer, {}) if outer else exporting.sections
            sections[part] = to_jsonable_python(await kept(turn, turn.home))

        @self.hears(Importing)
        async def take_in(turn: Turn, importing: Importing) -> None:
            sections = section(importing.sections, outer, dict, {}) if outer else importing.sections
            brought = section({outer or name: sections.get(part)}, outer or name, kind, {})
            if len(brought) > most or not all(is_sound(*one) for one in brought.items()):
                raise damaged(outer or name)
            await add(turn, brought)

        @self.hears(HouseholdsMerged)
        async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
            await add(turn, await kept(turn, merged.source))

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
