"""The shopping list."""

from agent.tools import Answer, ask_for, tool
from agent.tools.pantry import Foods
from kitchen.actions.shopping import AddToList
from kitchen.grammar.shopping import read_wanted
from kitchen.value import Refusal
from storage.visit import Visit


@tool
async def add_to_list(visit: Visit, things: Foods) -> Answer:
    """Put foods or household things on the shopping list, each with the amount said."""
    wanted, unread = read_wanted("\n".join(things), visit.language, visit.today)
    if unread:
        raise Refusal("could_not_read", lines=[f"{line.text}: {line.reason}" for line in unread])
    return await ask_for(visit, AddToList(things=tuple(wanted)))
