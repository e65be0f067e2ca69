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
from storage.visit import Visit

_JUST_NOW = timedelta(minutes=15)
_MOST_MOVES = 8

Foods = Annotated[list[str], Field(min_length=1, max_length=50)]


@tool
async def read_pantry(visit: Visit, food: str = "") -> Answer:
    """Look at what is in the house, or at one `food`."""
    pantry = visit.home.pantry
    foods = pantry.kinds_of(find(food[:80], visit.language).food) if food else pantry.foods()
    shown = stocktake(pantry, foods, visit.language, visit.today)
    return {"pantry": shown, "not_shown": len(foods) - len(shown)}


@tool
async def record_stock(
    visit: Visit, what: Literal["bought", "have", "used", "finished", "wasted"], foods: Foods
) -> Answer:
    """Food came into the house in any way (bought), was counted (have), was partly eaten (used), ran out (finished)
    or was thrown away (wasted). Each food with the amount said: '6 eggs'."""
    groceries = read_items("\n".join(foods), visit.language, visit.today)
    if groceries.unread:
        raise Refusal("could_not_read", lines=[f"{line.text}: {line.reason}" for line in groceries.unread])
    return await ask_for(visit, *actions_of_groceries(Verb(what), groceries, visit.home.pantry))


@fact
async def just_booked(visit: Visit) -> Answer:
    """Code answers most messages and the model never sees them, so "make that 8" would refer to nothing."""
    for entry in await visit.home.ledger(-1):
        is_theirs = entry.person == visit.person_id and (entry.message or "").startswith(f"{visit.caller.chat}:")
        if is_theirs and visit.moment - entry.at < _JUST_NOW:
            changes = islice(changes_of(entry), _MOST_MOVES)
            return {catalogue.food(one.food).name(visit.language): amount(one.food, one.quantity) for one in changes}
    return {}
