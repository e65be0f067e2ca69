"""Where and until when food is kept."""

from typing import Literal

from agent.tools import Answer, ask_for, tool
from agent.tools.pantry import Foods
from kitchen.grammar.in_stock import read_in_stock
from kitchen.stock.keeping import Handling
from kitchen.understanding.keeping import actions_of_named
from kitchen.value import Refusal
from storage.request_context import RequestContext


@tool
async def handle_food(
    request: RequestContext, how: Literal["open", "freeze", "thaw", "chill", "date"], foods: Foods
) -> Answer:
    """They opened, froze, thawed or refrigerated food, or give its date: 'milk expires 3/1'."""
    read = [read_in_stock(food, request.home.pantry, request.language, request.today) for food in foods]
    if lines := [f"{line.text}: {line.reason}" for _, unread in read for line in unread]:
        raise Refusal("could_not_read", lines=lines)
    way = None if how == "date" else Handling(how)
    return await ask_for(request, *(action for named, _ in read for action in actions_of_named(way, named)))
