"""What the team is asked for."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agent.prompts import language_name
from agent.stocktake import stocktake
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.pantry import Pantry
from kitchen.people.diets import objections
from kitchen.recipe import Order, Recipe
from kitchen.recipes import staples
from kitchen.recipes.verdict import Fault
from kitchen.restrictions import Diet


@dataclass(frozen=True, slots=True)
class Ticket:
    pantry: Pantry
    order: Order
    wish: str = ""
    diets: frozenset[Diet] = frozenset()  # those said aloud for tonight
    avoid: tuple[str, ...] = ()

    def edible(self) -> list[FoodId]:
        return [food for food in self.pantry.safe(self.order.today).foods() if self._allows(food)]

    def brief(self) -> dict[str, object]:
        """What the table cannot eat is left out rather than named, so that nobody's allergy reaches a prompt."""
        order = self.order
        return {
            "servings": order.servings,
            "minutes": order.minutes,
            "pans": order.pans,
            "may_shop": order.will_shop,
            "staples": sorted(
                catalogue.food(food).name(order.language)
                for food in staples.checked(self.pantry, order).order.staples
                if self._allows(food)
            ),
            "pantry": stocktake(
                self.pantry.safe(order.today), self.edible(), order.language, order.today, order.servings
            ),
            "diets": sorted(self.diets),
            "wish": self.wish,
            "avoid": self.avoid[-12:],
            "language": language_name(order.language),
        }

    def brief_for(self, recipe: Recipe) -> dict[str, object]:
        """The part of the brief that bears on one recipe's portions."""
        order, pantry = self.order, self.pantry.safe(self.order.today)
        used = [food for food in dict.fromkeys(one.food for one in recipe.ingredients) if food in pantry]
        return {
            "pantry": stocktake(pantry, used, order.language, order.today),
            "language": language_name(order.language),
        }

    def _allows(self, food: FoodId) -> bool:
        return not objections(food, self.order.restrictions, self.order.labels)


@dataclass(frozen=True, slots=True)
class Audited:
    """Notice: the Accountant has judged a draft of the Chef's."""

    passed: bool
    reasons: tuple[str, ...] = ()


def reason(fault: Fault, language: str) -> str:
    food = catalogue.food(fault.food).name(language) if fault.food else ""
    return _reasons()[fault.kind].format(food=food, word=fault.word, found=fault.found, allowed=fault.allowed)


def too_rich(kcal: int) -> str:
    return _reasons()["too_rich"].format(kcal=kcal)


def unreadable(why: str) -> str:
    return _reasons()["unreadable"].format(reason=why)


@cache
def _reasons() -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "prompts" / "faults.toml").read_text(encoding="utf-8"))
