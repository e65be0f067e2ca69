"""Reading the pantry, and telling it what changed."""

from datetime import timedelta
from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from agent.stocktake import amount, stocktake
from agent.tools import Answer, ask_for, fact, tool
from kitchen import catalogue
from kitchen.grammar.groceries import read_items
from kitchen.lexicon.names import find
from kitchen.stock.booking import changes_of
from kitchen.stock.verb import Verb
from kitchen.understanding.pantry_actions import actions_of_groceries
from kitchen.value import Refusal
from storage.request_context import RequestContext

_JUST_NOW = timedelta(minutes=15)
_MOST_MOVES = 8

Foods = Annotated[list[str], Field(min_length=1, max_length=50)]


@tool
async def read_pantry(request: RequestContext, food: str = "") -> Answer:
    """Look at what is in the house, or at one `food`."""
    pantry = request.home.pantry
    foods = pantry.kinds_of(find(food[:80], request.language).food) if food else pantry.foods()
    shown = stocktake(pantry, foods, request.language, request.today)
    return {"pantry": shown, "not_shown": len(foods) - len(shown)}


@tool
async def record_stock(
    request: RequestContext, what: Literal["bought", "have", "used", "finished", "wasted"], foods: Foods
) -> Answer:
    """Food came into the house in any way (bought), was counted (have), was partly eaten (used), ran out (finished)
    or was thrown away (wasted). Each food with the amount said: '6 eggs'."""
    groceries = read_items("\n".join(foods), request.language, request.today)
    if groceries.unread:
        raise Refusal("could_not_read", lines=[f"{line.text}: {line.reason}" for line in groceries.unread])
    return await ask_for(request, *actions_of_groceries(Verb(what), groceries, request.home.pantry))


@fact
async def just_booked(request: RequestContext) -> Answer:
    """Code answers most messages and the model never sees them, so "make that 8" would refer to nothing."""
    for entry in await request.home.ledger(-1):
        is_theirs = entry.person == request.person_id and (entry.message or "").startswith(f"{request.caller.chat}:")
        if is_theirs and request.moment - entry.at < _JUST_NOW:
            changes = islice(changes_of(entry), _MOST_MOVES)
            return {catalogue.food(one.food).name(request.language): amount(one.food, one.quantity) for one in changes}
    return {}
