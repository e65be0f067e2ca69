"""The shopping list, and where and until when food is kept."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.tools import ECHOED, Answer, tool
from agent.tools.pantry import Foods
from kitchen.grammar.groceries import Unread
from kitchen.grammar.shopping import Wanted, read_wanted
from kitchen.value import Refusal
from storage.visit import Visit


@dataclass(frozen=True, slots=True)
class ToBuy:
    """Notice: the model has read things for the list."""

    wanted: Sequence[Wanted]


@tool
async def add_to_list(visit: Visit, things: Foods) -> Answer:
    """Put foods or household things on the shopping list, each with the amount said."""
    wanted, unread = read_wanted("\n".join(things), visit.language, visit.today)
    _check_read(unread)
    await visit.announce(ToBuy(wanted))
    return {ECHOED: "done"}


def _check_read(unread: Sequence[Unread]) -> None:
    if unread:
        raise Refusal("could_not_read", lines=[f"{line.text}: {line.reason}" for line in unread])
