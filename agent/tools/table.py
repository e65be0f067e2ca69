"""Laying a place for someone who is not on Telegram. Taking one away, and so an allergy, is a person's tap."""

from dataclasses import dataclass

from agent.tools import ECHOED, SHOWN, Answer, tool
from kitchen.grammar import diets
from kitchen.people.diner import Diner
from kitchen.people.person import is_name
from kitchen.restrictions import Diet, Restrictions
from kitchen.value import Refusal
from storage.records.table import seat, welcome
from storage.visit import Visit


@dataclass(frozen=True, slots=True)
class Seated:
    """Notice: the model has laid a place, or added to what someone does not eat."""

    diner: Diner
    needs: Restrictions


@dataclass(frozen=True, slots=True)
class TableWanted:
    """Notice: the table is to be shown, with its buttons."""


@tool
async def seat_diner(
    visit: Visit, name: str, diet: Diet | None = None, allergies: str = "", lives_here: bool = False
) -> Answer:
    """A named child or guest eats here. `allergies`: foods, with commas."""
    allergic = diets.read_list(allergies[:200], visit.language, diets.allergy) if allergies else Restrictions()
    if allergic is None or not is_name(name):
        raise Refusal("not_a_name" if allergic else "unknown_food_among_the_allergies")
    needs = allergic | Restrictions(diets=frozenset({diet} if diet else ()))
    diner = welcome(visit, name, needs, regular=lives_here)
    seat(visit, diner, eating=True)
    await visit.announce(Seated(diner, needs))
    return {ECHOED: diner.name}


@tool
async def show_table(visit: Visit) -> Answer:
    """Show who eats tonight, so that they can say who is out."""
    await visit.announce(TableWanted())
    return {SHOWN: "the table"}
