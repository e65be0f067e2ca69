"""Where and until when food is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agent.tools import ECHOED, Answer, tool
from agent.tools.pantry import Foods
from kitchen.grammar.groceries import Unread
from kitchen.grammar.in_stock import Named, read_in_stock
from kitchen.stock.keeping import Handling
from kitchen.value import Refusal
from storage.visit import Visit


@dataclass(frozen=True, slots=True)
class Handled:
    """Notice: the model has read that food was opened or moved or, with no `how`, what its date is."""

    how: Handling | None
    named: Sequence[Named]


@tool
async def handle_food(visit: Visit, how: Literal["open", "freeze", "thaw", "chill", "date"], foods: Foods) -> Answer:
    """They opened, froze, thawed or refrigerated food, or give its date: 'milk expires 3/1'."""
    named, unread = read_in_stock("\n".join(foods), visit.home.pantry, visit.language, visit.today)
    _check_read(unread)
    await visit.announce(Handled(None if how == "date" else Handling(how), named))
    return {ECHOED: "done"}


def _check_read(unread: Sequence[Unread]) -> None:
    if unread:
        raise Refusal("could_not_read", lines=[f"{line.text}: {line.reason}" for line in unread])
