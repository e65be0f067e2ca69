"""From a choice of dish and foods to a recipe in exact amounts."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

from kitchen import catalogue
from kitchen.audit.pinning import is_staple
from kitchen.cookbook import Measure, Part, dishes
from kitchen.cookbook.fitting import Fitting, Pick
from kitchen.cookbook.portion import asked, portion
from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.plan.meal import Meal
from kitchen.plan.options import LEAST_SHARE
from kitchen.plan.reserving import set_aside
from kitchen.quantity import SOME, Quantity
from kitchen.recipe import Order, Recipe
from kitchen.recipes.recipe_book import scaled
from kitchen.shopping.packs import enough_for

_LEAST_SHARE = Fraction(str(LEAST_SHARE))


class Rehearsal:
    """The pantry as the week goes by, with the packs that the shopping brings, so that one meal finishes another's."""

    def __init__(self, pantry: Pantry, shopping_day: date) -> None:
        self.pantry, self._shopping_day = pantry.copy(), shopping_day

    def cook(self, items: Iterable[Item], day: date) -> None:
        for item in set_aside(items, self.pantry, day):
            self._buy(item, day)
            set_aside([item], self.pantry, day)

    def write(self, dish: str, cast: Mapping[str, FoodId], order: Order) -> Recipe:
        """An extra that has to be bought, such as the bread beside the eggs, is no longer optional."""
        picks, bought = {}, set()
        for part in dishes()[dish].parts:
            if not (food := cast.get(part.role)):
                continue
            measure = part.choices[food]
            quantity: Quantity | None = asked(food, measure, order.servings)
            if not is_staple(food, order):
                firm = measure if part.optional else replace(measure, least=max(measure.least, _LEAST_SHARE))
                if not (quantity := self._portion(food, firm, order)):
                    bought.add(food)
                    quantity = self._shop_for(food, firm, order)
            picks[part] = Pick(food, quantity or SOME)
        recipe = Fitting(dishes()[dish], picks).recipe(order)
        lines = (one.but(optional=False) if one.food in bought else one for one in recipe.ingredients)
        return recipe.but(ingredients=tuple(lines))

    def _portion(self, food: FoodId, measure: Measure, order: Order) -> Quantity | None:
        safe = Pantry({lot.id: lot for lot in self.pantry.lots_of(food) if lot.is_safe(order.today)})
        return portion(food, measure, order.servings, safe) if safe.lots else None

    def _shop_for(self, food: FoodId, measure: Measure, order: Order) -> Quantity:
        wanted = asked(food, measure, order.servings)
        for short in self.pantry.shortages([Item(food=food, quantity=wanted.times(measure.least))], order.today):
            self._buy(Item(food=food, quantity=short.missing), order.today)
        return self._portion(food, measure, order) or wanted

    def _buy(self, item: Item, day: date) -> None:
        pack = item.but(quantity=enough_for(catalogue.food(item.food), item.quantity))
        self.pantry.add([pack], self._shopping_day if keeps(item.food, self._shopping_day, day) else day)


def keeps(food_id: FoodId, bought: date, until: date) -> bool:
    food = catalogue.food(food_id)
    return food.place not in food.keeps or bought + timedelta(days=food.keeps[food.place]) >= until


def title_in(meal: Meal, language: str) -> str:
    if not meal.recipe:
        return meal.note
    if meal.recipe.language == language or not (parts := _parts(meal)):
        return meal.recipe.title
    return Fitting(dishes()[meal.dish], {part: Pick(food, SOME) for food, part in parts.items()}).title(language)


def retold(meal: Meal, order: Order) -> Recipe | None:
    """The meal's recipe for the order's servings and, if it is the cookbook's, in its language."""
    if not meal.recipe:
        return None
    if not (parts := _parts(meal)):
        return scaled(meal.recipe, max(order.servings, meal.recipe.servings if meal.is_whole else 0))
    lines, order = meal.recipe.ingredients, replace(order, servings=dishes()[meal.dish].servings_for(order.servings))
    if order.servings != meal.recipe.servings:
        measures = (parts[one.food].choices[one.food] for one in lines)
        lines = tuple(one.but(quantity=asked(one.food, next(measures), order.servings)) for one in lines)
    picks = {parts[one.food]: Pick(one.food, one.quantity) for one in lines}
    return Fitting(dishes()[meal.dish], picks).recipe(order).but(ingredients=lines)


def _parts(meal: Meal) -> dict[FoodId, Part]:
    """The part that each ingredient plays. Empty for a household's recipe, and where the cookbook has changed since."""
    if not meal.recipe or not (dish := dishes().get(meal.dish)):
        return {}
    used = {one.food for one in meal.recipe.ingredients}
    parts = {food: part for part in dish.parts if (food := meal.cast.get(part.role)) in used and food in part.choices}
    is_whole = parts.keys() == used and all(part.optional or part in parts.values() for part in dish.parts)
    return parts if is_whole else {}
