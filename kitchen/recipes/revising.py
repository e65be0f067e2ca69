"""The same dish for another number, without a food or with another, where there is no Chef to write it again."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from kitchen import catalogue, cookbook
from kitchen.cookbook.wish import goes_by
from kitchen.food import FoodId
from kitchen.lexicon import wording
from kitchen.pantry import Pantry
from kitchen.recipe import Order, Recipe
from kitchen.recipes.recipe_book import scaled

_MOST_COMPARED = 12


def resized(recipe: Recipe, pantry: Pantry, order: Order) -> Recipe:
    """For the order's servings, of the same foods. A cake comes in whole tins."""
    if not (dish := cookbook.dishes().get(recipe.dish)):
        return scaled(recipe, order.servings)
    own = _only(pantry, {one.food for one in recipe.ingredients})
    return cookbook.fit(dish, own, replace(order, will_shop=False)) or scaled(recipe, dish.servings_for(order.servings))


def reworked(recipe: Recipe, pantry: Pantry, order: Order, adding: Collection[FoodId] = ()) -> Iterator[Recipe]:
    """Versions without what the order rules out and with these foods, the nearest first. None is audited."""
    used = {one.food for one in recipe.ingredients}
    out = {food for food in used if not order.allows(food)}
    if dish := cookbook.dishes().get(recipe.dish):
        new = {food for wanted in adding for food in pantry.kinds_of(wanted)}
        ousted = {food for part in dish.parts if not new.isdisjoint(part.choices) for food in part.choices}
        for shelf in (_only(pantry, (used - ousted) | new), pantry):
            if (version := cookbook.fit(dish, shelf, order)) and has_all(version, adding):
                yield version
    elif not any(_is_named(food, recipe) for food in out) and (not adding or len(adding) == len(out) == 1):
        yield scaled(_replacing(recipe, out, next(iter(adding), None)), order.servings)


def _replacing(recipe: Recipe, out: Collection[FoodId], instead: FoodId | None) -> Recipe:
    """Code cannot write a step anew, so where one names a food that is out, it says what is there in its place."""
    language, kept = recipe.language, [one for one in recipe.ingredients if one.food not in out]
    words = catalogue.food(instead).name(language) if instead else wording.vocabulary(language)["left_out"]

    def is_gone(food: FoodId) -> bool:
        return any(food in goes_by(one) for one in out) and not any(food in goes_by(one.food) for one in kept)

    def rewritten(step: str) -> str:
        for named in reversed(wording.read(step := wording.visible(step), language)):
            step = step[: named.start] + words + step[named.end :] if is_gone(named.food) else step
        return step

    new = [one.but(food=instead, name="") for one in recipe.ingredients if instead and one.food in out]
    return recipe.but(ingredients=(*kept, *new), steps=tuple(map(rewritten, recipe.steps)))


def like(old: Recipe, recipes: Iterable[Recipe], order: Order, adding: Collection[FoodId]) -> Iterator[Recipe]:
    """Of the first few, the nearest. A food that is added may oust one of its own aisle, as rice does pasta."""
    aisles = {catalogue.food(food).aisle for food in adding}
    foods = {one.food for one in old.ingredients if one.quantity.amount and not one.optional} - order.staples
    is_free = not adding or not all(map(order.allows, foods))
    lost = [(foods - {one.food for one in new.ingredients}, new) for new in islice(recipes, _MOST_COMPARED)]
    for gone, new in sorted(lost, key=lambda pair: len(pair[0])):
        if is_free or not gone or any(catalogue.food(food).aisle in aisles for food in gone):
            yield new


def has_all(recipe: Recipe, foods: Collection[FoodId]) -> bool:
    return all(any(catalogue.is_a(one.food, food) for one in recipe.ingredients) for food in foods)


def _is_named(food: FoodId, recipe: Recipe) -> bool:
    """Onion soup without the onions is another dish."""
    return any(catalogue.is_a(food, named) for named in wording.foods_named(recipe.title, recipe.language))


def _only(pantry: Pantry, foods: Collection[FoodId]) -> Pantry:
    return Pantry({lot.id: lot for lot in pantry.lots.values() if lot.food in foods})
