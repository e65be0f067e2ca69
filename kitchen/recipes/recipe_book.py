"""A household's own recipes: those it brought in, and the cards it liked."""

import hashlib
import math
import re
from collections.abc import Iterable, MutableMapping
from fractions import Fraction
from typing import Self

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.lexicon.text import fold
from kitchen.quantity import CUSTOMARY, MILLILITRES, Quantity, Unit
from kitchen.recipe import Recipe
from kitchen.value import Refusal, Value

MOST_RECIPES = 5_000
MOST_SERVINGS = 100
_HUGE = 10**9
_LONGEST_STORED = 100_000
_WHOLE = (Unit.PINCH, Unit.LEAF, Unit.SPRIG, Unit.SLICE)
_NEXT_SMALLER = {Unit.CUP: Unit.TBSP, Unit.GLASS: Unit.TBSP, Unit.TBSP: Unit.TSP}
_MARKED_ON_A_MEASURE = frozenset(map(Fraction, ("1/4", "1/3", "1/2", "2/3", "3/4")))
_QUARTER = Fraction(1, 4)
_EGG = FoodId("egg")


class OwnRecipe(Value):
    recipe: Recipe
    unread: tuple[str, ...] = ()  # ingredient lines as they were written, where no amount could be trusted
    left_out: tuple[str, ...] = ()  # remarks on ingredient lines, with words that were not understood
    source: str = ""
    servings_assumed: bool = False
    minutes_assumed: bool = False
    favourite: bool = False

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        """The same dish gets the same id however often it is brought in, and for however many people."""
        parts = (recipe.title, *sorted(ingredient.food for ingredient in recipe.ingredients), *recipe.steps)
        digest = hashlib.sha256(fold("\n".join(parts)).encode(errors="replace")).hexdigest()
        return cls(recipe=recipe.but(dish=recipe.dish or f"own-{digest[:12]}", note=""))

    @property
    def id(self) -> str:
        return self.recipe.dish

    @property
    def is_sound(self) -> bool:
        """Whether one from a file that anyone may have edited can be shown, scaled and put on a button."""
        recipe = self.recipe
        amounts = (one.quantity.amount for one in recipe.ingredients if one.quantity.amount is not None)
        return (
            bool(re.fullmatch(r"[\w-]{1,36}", recipe.dish, re.ASCII) and recipe.title.strip())
            and 0 < recipe.servings <= MOST_SERVINGS
            and recipe.minutes > 0
            and all(0 < amount < _HUGE for amount in amounts)
            and len(self.model_dump_json(exclude_defaults=True)) < _LONGEST_STORED
        )


class RecipeBook:
    def __init__(self, pages: MutableMapping[str, OwnRecipe]) -> None:
        self.pages = pages

    def page(self, dish: str) -> OwnRecipe:
        if dish not in self.pages:
            raise Refusal("recipes.gone")
        return self.pages[dish]

    def in_order(self) -> list[OwnRecipe]:
        return sorted(self.pages.values(), key=lambda page: (not page.favourite, fold(page.recipe.title)))

    def recipes(self) -> list[Recipe]:
        """What can be cooked and planned, favourites first: a recipe without ingredients can only be read."""
        return [page.recipe for page in self.in_order() if page.recipe.ingredients]

    def add(self, pages: Iterable[OwnRecipe]) -> None:
        """All or none. A recipe that is there already stays as it is: someone may have corrected it."""
        self.check_room(pages := list(pages))
        for page in pages:
            self.pages.setdefault(page.id, page)

    def check_room(self, pages: Iterable[OwnRecipe]) -> None:
        if len(self.pages.keys() | {page.id for page in pages}) > MOST_RECIPES:
            raise Refusal("recipes.full", most=MOST_RECIPES)

    def favour(self, recipe: Recipe) -> None:
        self.add([page := OwnRecipe.of(recipe)])
        self.pages[page.id] = self.pages[page.id].but(favourite=True)


def scaled(recipe: Recipe, servings: int) -> Recipe:
    """In amounts that a cook can measure: nobody weighs 133⅓ g or cracks ⅜ of an egg."""
    if not 0 < servings <= MOST_SERVINGS:
        raise Refusal("recipes.servings", most=MOST_SERVINGS)
    if servings == recipe.servings:
        return recipe
    factor = Fraction(servings, recipe.servings)
    ingredients = (one.but(quantity=_measurable(one.food, one.quantity.times(factor))) for one in recipe.ingredients)
    return recipe.but(servings=servings, ingredients=tuple(ingredients))


def _measurable(food: FoodId, quantity: Quantity) -> Quantity:
    if (amount := quantity.amount) is None:
        return quantity
    if quantity.given in CUSTOMARY:  # half a pound stays half a pound
        return quantity
    if quantity.unit is Unit.TSP and amount % 3 == 0:
        return Quantity.of(amount / 3, Unit.TBSP)
    marked = {Fraction(1, 2)} if quantity.unit is Unit.TBSP else _MARKED_ON_A_MEASURE
    if (smaller := _NEXT_SMALLER.get(quantity.unit)) and amount < 1 and amount not in marked:
        return _measurable(food, Quantity.of(amount * MILLILITRES[quantity.unit] / MILLILITRES[smaller], smaller))
    if quantity.unit in (Unit.G, Unit.ML):
        # Down, so that twice half a pound is never a gram more than the pound in the pantry.
        step = Fraction(1) if amount >= 5 else Fraction(1, 10)
        return quantity.but(amount=max(step, amount // step * step))
    if quantity.unit in _WHOLE or amount >= 5 or (quantity.unit is Unit.PIECE and catalogue.is_a(food, _EGG)):
        step = Fraction(1)
    elif quantity.unit in (Unit.PIECE, Unit.CONTAINER):
        step = Fraction(1, 2) if amount > Fraction(3, 8) else _QUARTER
    else:
        step = Fraction(
            1, 3 if amount.denominator == 3 and amount < 1 else 8 if amount < _QUARTER else 4 if amount < 2 else 2
        )
    return quantity.but(amount=max(step, math.floor(amount / step + Fraction(1, 2)) * step))
