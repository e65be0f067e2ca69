"""What is left of a dish: a food of the household's own, counted in portions."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from fractions import Fraction
from functools import cache

from kitchen import catalogue
from kitchen.data import LANGUAGES, read_toml
from kitchen.food import OWN, FoodId, Label, Place, Portion, own_food
from kitchen.lexicon import kinship
from kitchen.lot import Lot
from kitchen.nutrition import per_serving
from kitchen.objections import label_of
from kitchen.pantry import MOST_LOTS, Pantry
from kitchen.quantity import Quantity
from kitchen.recipe import Order, Recipe
from kitchen.value import Refusal, new_id

DAYS_IN_THE_FRIDGE = 3
MOST_PORTIONS = 50
_DAYS_WITH_RICE = 1  # its spores survive cooking
_RICE = frozenset({"rice", "brown_rice", "black_rice", "cooked_rice"})
_LONGEST_DISH = 60


def leftover(dish: str, language: str) -> FoodId:
    return own_food(f"{dish[:_LONGEST_DISH]} {_marks()[language]}")


def is_leftover(food: FoodId) -> bool:
    return food.startswith(OWN) and food.endswith(tuple(_marks().values()))


def dish_of(food: FoodId) -> str:
    return food.removeprefix(OWN).rpartition(" ")[0]


def put_by(pantry: Pantry, food: FoodId, portions: Fraction, made_of: Iterable[FoodId], today: date) -> Lot:
    """Into the fridge, with a use-by date."""
    if len(pantry.lots) >= MOST_LOTS:
        raise Refusal("pantry.full", most=MOST_LOTS)
    if not 0 < portions <= MOST_PORTIONS:
        raise Refusal("leftovers.how_many", most=MOST_PORTIONS)
    named = {*made_of, *kinship.short_names(food)}
    has_rice = any(not _RICE.isdisjoint(catalogue.lineage(part)) for part in named)
    lot = Lot(
        id=new_id(),
        food=food,
        quantity=Quantity.of(portions),
        place=Place.FRIDGE,
        bought=today,
        expires=today + timedelta(days=_DAYS_WITH_RICE if has_rice else DAYS_IN_THE_FRIDGE),
        estimated=True,
        use_by=True,
    )
    pantry.replace(None, lot)
    return lot


def label_for(food: FoodId, recipe: Recipe | None, pantry: Pantry, labels: Mapping[FoodId, Label]) -> Label:
    """For new portions of a dish. It covers the older ones too, and is unknown where either is."""
    parts = frozenset(one.food for one in recipe.ingredients) if recipe else frozenset()
    older = labels.get(food, Label()) if food in pantry else None
    contains = (parts | (older.contains if older else frozenset())) - {food}
    if not recipe or (older and older.allergens is None):
        return Label(contains=contains)
    label, serving = label_of(contains, labels), per_serving(recipe)
    return label.but(
        allergens=(label.allergens or frozenset()) | (older.allergens if older and older.allergens else frozenset()),
        portion=Portion(grams=serving.grams, kcal=serving.kcal, protein=serving.protein) if serving.kcal else None,
    )


def leftovers_in(pantry: Pantry) -> list[Lot]:
    """The first to expire first."""
    lots = [lot for food in pantry.foods() if is_leftover(food) for lot in pantry.lots_of(food)]
    return sorted(lots, key=lambda lot: (lot.expires or date.max, lot.id))


def for_the_table(pantry: Pantry, order: Order) -> list[Lot]:
    """The leftovers that are still safe, and that everyone at the table may eat."""
    return [lot for lot in leftovers_in(pantry) if lot.is_safe(order.today) and order.allows(lot.food)]


@cache
def _marks() -> dict[str, str]:
    return {language: read_toml(language, "shopping.toml")["leftover_mark"] for language in LANGUAGES}
