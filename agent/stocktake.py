"""The pantry as a model is shown it: bounded, with what spoils first at the top."""

from collections.abc import Collection, Iterable
from datetime import date

from agent.portions import times_cooked, usual_amount
from kitchen import catalogue
from kitchen.food import FoodId, Place
from kitchen.lexicon.names import exact
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity, Unit
from kitchen.region import dialect_in_use

MOST_FOODS = 60
_SOON_DAYS = 3


def stocktake(
    pantry: Pantry,
    foods: Iterable[FoodId],
    language: str,
    today: date,
    servings: int | None = None,
    first: Collection[FoodId] = (),
) -> dict[str, str]:
    """With `servings`, each food is headed by how much of it to cook. Those that come `first` are never cut."""

    def expiry(food: FoodId) -> date:
        thawed = (lot.expires for lot in pantry.lots_of(food) if lot.place is not Place.FREEZER)
        return min(filter(None, thawed), default=date.max)

    def line(food: FoodId) -> str:
        held = pantry.held(food)
        stock = " + ".join(amount(food, one) for one in held)
        if servings and any(one.amount is not None for one in held):  # the prompt says how much "some" is
            usual = _to_cook(food, held, servings)
            stock = f"about {_plain(usual)} of {stock}" if usual else f"up to {stock}"
        return stock + how_kept(pantry, food) + (", use soon" if (expiry(food) - today).days <= _SOON_DAYS else "")

    shown = sorted(foods, key=lambda food: (food not in first, expiry(food)))
    if len(shown) > MOST_FOODS:  # the pasta and the tins keep, and a dinner needs those too
        soonest, rest = shown[: MOST_FOODS // 2], shown[MOST_FOODS // 2 :]
        useful = {*sorted(rest, key=lambda food: (food not in first, -times_cooked(food)))[: MOST_FOODS - len(soonest)]}
        shown = soonest + [food for food in rest if food in useful]
    return {_name(pantry, food, language): line(food) for food in shown}


def _name(pantry: Pantry, food: FoodId, language: str) -> str:
    """The household's word, which a recipe's steps then use, if it is one that can only mean this food."""
    known = catalogue.food(food)
    ours = (pantry.name_of(food), dialect_in_use.get().usual_names(known, language).plural)
    return next((name for name in ours if name and exact(name, language) == food), known.name(language))


def how_kept(pantry: Pantry, food: FoodId) -> str:
    frozen = [lot.place is Place.FREEZER for lot in pantry.lots_of(food)]
    return "" if not any(frozen) else ", frozen" if all(frozen) else ", partly frozen"


def amount(food: FoodId, held: Quantity) -> str:
    if held.amount is None:
        return "some"
    grams = catalogue.food(food).convert(held, Unit.G) if held.unit in (Unit.PIECE, Unit.CONTAINER) else None
    return _plain(held) + (f" ({int(grams)} g)" if grams else "")


def _to_cook(food: FoodId, held: Iterable[Quantity], servings: int) -> Quantity | None:
    """The usual amount, where there is more than that."""
    if not (usual := usual_amount(food, servings)) or not usual.amount:
        return None
    convert = catalogue.food(food).convert
    is_plenty = any((convert(one, usual.unit) or 0) > usual.amount for one in held)
    return usual if is_plenty else None


def _plain(quantity: Quantity) -> str:
    return f"{round(float(quantity.amount or 0), 2):g} {quantity.unit}"
