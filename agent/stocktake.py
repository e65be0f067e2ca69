"""The pantry as a model is shown it: bounded, with what spoils first at the top."""

from collections.abc import Iterable
from datetime import date

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity, Unit

MOST_FOODS = 60
_SOON_DAYS = 3


def stocktake(pantry: Pantry, foods: Iterable[FoodId], language: str, today: date) -> dict[str, str]:
    def expiry(food: FoodId) -> date:
        return pantry.lots_of(food)[0].expires or date.max

    shown = sorted(foods, key=expiry)
    if len(shown) > MOST_FOODS:  # what keeps longest is the pasta and the tins, and a dinner needs those too
        shown = shown[: MOST_FOODS * 2 // 3] + shown[-(MOST_FOODS // 3) :]
    return {
        catalogue.food(food).name(language): " + ".join(amount(food, held) for held in pantry.held(food))
        + (", use soon" if (expiry(food) - today).days <= _SOON_DAYS else "")
        for food in shown
    }


def amount(food: FoodId, held: Quantity) -> str:
    if held.amount is None:
        return "some"
    grams = catalogue.food(food).convert(held, Unit.G) if held.unit in (Unit.PIECE, Unit.CONTAINER) else None
    return f"{round(float(held.amount), 2):g} {held.unit}" + (f" ({int(grams)} g)" if grams else "")
