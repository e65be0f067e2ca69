"""What the team is asked for."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agent.prompts import language_name
from agent.stocktake import stocktake
from kitchen import catalogue
from kitchen.audit import HOUSEHOLDS_OWN, Fault, staples
from kitchen.cookbook import dishes
from kitchen.cookbook.wish import Wish
from kitchen.food import FoodId
from kitchen.grammar.draft import from_recipe
from kitchen.pantry import Pantry
from kitchen.recipe import Order, Recipe
from kitchen.stock.leftovers import is_leftover


@dataclass(frozen=True, slots=True)
class Ticket:
    pantry: Pantry
    order: Order
    wish: str = ""
    avoid: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()  # the meal's other dishes
    revising: Recipe | None = None
    change: str = ""

    def edible(self) -> list[FoodId]:
        return [food for food in self.pantry.safe(self.order.today).foods() if self.order.allows(food)]

    def brief(self) -> dict[str, object]:
        """What the table cannot eat is left out rather than named, so that nobody's allergy reaches a prompt."""
        order = self.order
        edible = self.edible()
        used = {one.food for one in self.revising.ingredients} if self.revising else set()
        named = Wish.read(f"{self.wish}, {self.change}", order.language).wanted
        first = [food for food in edible if food in used or named.has_food(food) or is_leftover(food)]
        now_and_then = {
            "children_dislike": [
                catalogue.food(food).name(order.language)
                for food in edible
                if not order.children_dislike.isdisjoint(catalogue.lineage(food))
            ],
            "beside": self.beside,
            "recipe": self.revising and from_recipe(self.revising),
            "change": self.change,
        }
        return {
            "meal": order.kind,
            "servings": order.servings,
            "minutes": order.minutes,
            "pans": order.pans,
            "appliances": sorted(order.appliances),
            "may_shop": order.will_shop,
            "staples": sorted(
                catalogue.food(food).name(order.language)
                for food in staples.checked(self.pantry, order).order.staples
                if self.order.allows(food)
            ),
            "pantry": stocktake(
                self.pantry.safe(order.today), edible, order.language, order.today, order.servings, first
            ),
            "diets": sorted(order.restrictions.diets),
            "wish": self.wish,
            "avoid": [
                *dict.fromkeys(
                    dishes()[one].title(order.language) if one in dishes() else one
                    for one in self.avoid[-40:]
                    if not one.startswith(HOUSEHOLDS_OWN)
                )
            ],
            "language": language_name(order.language),
        } | {name: value for name, value in now_and_then.items() if value}

    def brief_for(self, recipe: Recipe) -> dict[str, object]:
        """The part of the brief that bears on one recipe's portions."""
        order, pantry = self.order, self.pantry.safe(self.order.today)
        used = [food for food in dict.fromkeys(one.food for one in recipe.ingredients) if food in pantry]
        return {
            "meal": order.kind,
            "pantry": stocktake(pantry, used, order.language, order.today),
            "language": language_name(order.language),
        }


@dataclass(frozen=True, slots=True)
class Audited:
    """Notice: the Accountant has judged a draft of the Chef's."""

    passed: bool
    reasons: tuple[str, ...] = ()


def reason(fault: Fault, language: str) -> str:
    food = catalogue.food(fault.food).name(language) if fault.food else ""
    return _reasons()[fault.kind].format(food=food, word=fault.word, found=fault.found, allowed=fault.allowed)


def unlisted(words: str) -> str:
    return _reasons()["unlisted"].format(food=words)


def too_rich(kcal: int) -> str:
    return _reasons()["too_rich"].format(kcal=kcal)


def unreadable(why: str) -> str:
    return _reasons()["unreadable"].format(reason=why)


@cache
def _reasons() -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "prompts" / "faults.toml").read_text(encoding="utf-8"))
