"""The shopping list, and where and until when food is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agent.tools import ECHOED, SHOWN, Answer, tool
from agent.tools.pantry import Foods
from kitchen.grammar.groceries import Unread
from kitchen.grammar.in_stock import Named, read_in_stock
from kitchen.grammar.shopping import Wanted, read_wanted
from kitchen.keeping import Handling
from kitchen.value import Refusal
from storage.visit import Visit

# Commands that, with nothing after them, only show.
Screen = Literal[
    "pantry", "list", "expiring", "leftovers", "tasks", "me", "history", "recipes", "report", "settings", "help"
]


@dataclass(frozen=True, slots=True)
class ToBuy:
    """Notice: the model has read things for the list."""

    wanted: Sequence[Wanted]


@dataclass(frozen=True, slots=True)
class Handled:
    """Notice: the model has read that food was opened or moved or, with no `how`, what its date is."""

    how: Handling | None
    named: Sequence[Named]


@dataclass(frozen=True, slots=True)
class ScreenWanted:
    """Notice: the model asks for what a command shows."""

    command: str


@tool
async def add_to_list(visit: Visit, things: Foods) -> Answer:
    """Put foods or household things on the shopping list, each with the amount said."""
    wanted, unread = read_wanted("\n".join(things), visit.language, visit.today)
    _check_read(unread)
    await visit.announce(ToBuy(wanted))
    return {ECHOED: "done"}


@tool
async def handle_food(visit: Visit, how: Literal["open", "freeze", "thaw", "chill", "date"], foods: Foods) -> Answer:
    """They opened, froze, thawed or refrigerated food, or give its date: 'milk expires 3/1'."""
    named, unread = read_in_stock("\n".join(foods), visit.home.pantry, visit.language, visit.today)
    _check_read(unread)
    await visit.announce(Handled(None if how == "date" else Handling(how), named))
    return {ECHOED: "done"}


@tool
async def show(visit: Visit, what: Screen) -> Answer:
    """Show them a page. `list` is the shopping list, `me` what you know of them, `report` waste and money."""
    await visit.announce(ScreenWanted(what))
    return {SHOWN: what}


def _check_read(unread: Sequence[Unread]) -> None:
    if unread:
        raise Refusal("could_not_read", lines=[f"{line.text}: {line.reason}" for line in unread])
