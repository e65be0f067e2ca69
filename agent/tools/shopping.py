"""The shopping list."""

from agent.tools import Answer, ask_for, tool
from agent.tools.pantry import Foods
from kitchen.actions.shopping import AddToList
from kitchen.grammar.shopping import read_wanted
from kitchen.value import Refusal
from storage.request_context import RequestContext


@tool
async def add_to_list(request: RequestContext, things: Foods) -> Answer:
    """Put foods or household things on the shopping list, each with the amount said."""
    wanted, unread = read_wanted("\n".join(things), request.language, request.today)
    if unread:
        raise Refusal("could_not_read", lines=[f"{line.text}: {line.reason}" for line in unread])
    return await ask_for(request, AddToList(things=tuple(wanted)))
