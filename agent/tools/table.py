"""Laying a place for someone who is not on Telegram. Taking one away, and so an allergy, is a person's tap."""

from agent.tools import Answer, ask_for, tool
from kitchen.actions.table import AddDiners, ShowTable
from kitchen.grammar import diets
from kitchen.people.diner import Newcomer
from kitchen.people.person import is_name
from kitchen.restrictions import Diet, Restrictions
from kitchen.value import Refusal
from storage.request_context import RequestContext


@tool
async def seat_diner(
    request: RequestContext, name: str, diet: Diet | None = None, allergies: str = "", lives_here: bool = False
) -> Answer:
    """A named child or guest eats here. `allergies`: foods, with commas."""
    allergic = diets.read_list(allergies[:200], request.language, diets.allergy) if allergies else Restrictions()
    if allergic is None or not is_name(name):
        raise Refusal("not_a_name" if allergic else "unknown_food_among_the_allergies")
    needs = allergic | Restrictions(diets=frozenset({diet} if diet else ()))
    return await ask_for(request, AddDiners(people=(Newcomer(name=name, lives_here=lives_here),), needs=needs))


@tool
async def show_table(request: RequestContext) -> Answer:
    """Show who eats tonight, so that they can say who is out."""
    return await ask_for(request, ShowTable())
