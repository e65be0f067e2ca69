"""The dishes that one table may have, cookbook's and household's alike, in the form that the search weighs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from kitchen import catalogue
from kitchen.audit.pinning import is_staple
from kitchen.cookbook import Dish, Measure, Part, dishes
from kitchen.food import Aisle, FoodId
from kitchen.lexicon import kinship
from kitchen.pantry import Pantry
from kitchen.plan.larder import grams_of, seldom_bought
from kitchen.recipe import Ingredient, Order, Recipe

LEAST_SHARE = 0.7  # of what a dish asks: with less in stock, a plan would rather shop than skimp
_MOST_TO_BUY_FROM = 5
_SECOND_CHOICE = 1.0  # points for each step down a part's list of foods
_HELPING_GRAMS, _HELPING_KCAL = 60, 100  # from either up, a diner notices having a food again
_MOST_SWEET = 0.15  # of its energy: more than this is no dinner


@dataclass(frozen=True, slots=True, eq=False)
class Filling:
    """One food in one part. The amounts are for the table, what it gives is for a serving."""

    food: FoodId
    grams: float
    least: float
    most: float
    kcal: float = 0
    protein: float = 0
    greens: float = 0  # grams of vegetables
    theme: str = ""  # what it counts as for variety; empty for a seasoning
    oddness: float = 0
    free: bool = False  # a staple


@dataclass(frozen=True, slots=True, eq=False)
class Slot:
    role: str
    fillings: tuple[Filling, ...]
    optional: bool


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    dish: str
    kind: str
    slots: tuple[Slot, ...]  # the required ones first
    plain: bool = False
    own: Recipe | None = None


class Menu:
    def __init__(self, pantry: Pantry, order: Order, coming: Iterable[FoodId]) -> None:
        """`coming` are the foods that other meals will have bought."""
        self._order, self._pantry, self._there = order, pantry, {*pantry.foods(), *coming}
        self._is_allowed = cache(order.allows)
        self._slots: dict[Part | tuple[FoodId, float, bool], Slot] = {}

    def from_the_cookbook(self) -> Iterator[Option]:
        order = self._order
        for dish in dishes().values():
            if dish.suits(order) and (option := self.of_dish(dish)):
                yield option

    def of_dish(self, dish: Dish) -> Option | None:
        slots = _complete([self._of_part(part) for part in dish.parts])
        return Option(dish.id, dish.kind, slots, "plain" in dish.tags) if slots else None

    def of_recipes(self, recipes: Iterable[Recipe]) -> Iterator[Option]:
        for recipe in recipes:
            if recipe.minutes <= self._order.minutes and recipe.pans <= self._order.pans:
                slots = _complete([self._of_line(one, recipe.servings) for one in recipe.ingredients])
                if slots and not is_a_dessert(recipe):
                    yield Option(recipe.dish, "", slots, own=recipe)

    def _of_part(self, part: Part) -> Slot:
        if part not in self._slots:
            order = self._order
            foods = [food for food in part.choices if self._is_allowed(food)]
            foods = [food for food in foods if food in order.staples or not is_staple(food, order)] or foods
            foods = [food for food in foods if self._stays_within(part, food)] or foods
            ranks = {food: rank for rank, food in enumerate(_to_buy_from(foods))}
            ranks |= {food: 0 for food in foods if food in self._there}
            fillings = (
                self._filling(
                    food, grams_of(food, part.choices[food].quantity), part.choices[food], part.optional, rank
                )
                for food, rank in ranks.items()
            )
            self._slots[part] = Slot(part.role, tuple(fillings), part.optional)
        return self._slots[part]

    def _stays_within(self, part: Part, food: FoodId) -> bool:
        """Plain "rice" for a risotto would be taken from the jasmine that is in."""
        return food in self._pantry or all(kind in part.choices for kind in self._pantry.kinds_of(food))

    def _of_line(self, line: Ingredient, servings: int) -> Slot:
        grams = grams_of(line.food, line.quantity) / servings
        if (key := (line.food, grams, line.optional)) not in self._slots:
            kinds = [kind for kind in kinship.kinds(line.food) if kind in self._there]
            foods = [food for food in (*kinds, line.food) if self._is_allowed(food)]
            foods = [food for food in foods if food in self._there or not line.optional]
            self._slots[key] = Slot("", tuple(self._filling(food, grams) for food in foods), line.optional)
        return self._slots[key]

    def _filling(
        self, food: FoodId, each: float, bend: Measure | None = None, optional: bool = False, rank: int = 0
    ) -> Filling:
        kcal, protein, greens = _a_gram_of(food)
        grams, least, most = each * self._order.servings, float(bend.least if bend else 1), bend.most if bend else 1
        free = is_staple(food, self._order)
        return Filling(
            food=food,
            grams=grams,
            least=grams * (least if optional else max(least, LEAST_SHARE)),
            most=grams * float(most),
            kcal=each * kcal,
            protein=each * protein,
            greens=each * greens,
            theme="" if free else theme_of(food, each),
            oddness=rank * _SECOND_CHOICE,
            free=free,
        )


def theme_of(food: FoodId, grams_each: float) -> str:
    """Penne after spaghetti is pasta again; broccoli after courgettes is something new."""
    is_a_helping = grams_each >= _HELPING_GRAMS or grams_each * _a_gram_of(food)[0] >= _HELPING_KCAL
    return _family(food) if is_a_helping else ""


def _to_buy_from(foods: list[FoodId]) -> list[FoodId]:
    """Courgettes, but not each variety, nor "vegetables"; gluten-free pasta only where no other will do."""
    named = [food for food in foods if food not in kinship.group("vague")]
    unusual = seldom_bought() | kinship.group("special")
    ordinary = [food for food in named if food not in unusual] or named
    sold = [food for food in ordinary if food == ordinary[0] or catalogue.food(food).family not in ordinary]
    return sold[:_MOST_TO_BUY_FROM]


def _complete(slots: list[Slot]) -> tuple[Slot, ...]:
    """Nothing where a required part cannot be filled."""
    if not all(slot.fillings or slot.optional for slot in slots):
        return ()
    return tuple(sorted((slot for slot in slots if slot.fillings), key=lambda slot: slot.optional))


def is_a_dessert(recipe: Recipe) -> bool:
    kcal = [(one.food, grams_of(one.food, one.quantity) * _a_gram_of(one.food)[0]) for one in recipe.ingredients]
    sweet = sum(energy for food, energy in kcal if catalogue.food(food).aisle is Aisle.SWEETS)
    return sweet > _MOST_SWEET * sum(energy for _, energy in kcal)


@lru_cache(maxsize=4096)
def _family(food: FoodId) -> str:
    return next((kin for kin in reversed(catalogue.lineage(food)) if kin not in kinship.group("vague")), food)


@lru_cache(maxsize=4096)
def _a_gram_of(food_id: FoodId) -> tuple[float, float, bool]:
    """Its energy, its protein, and whether it is a vegetable."""
    food = catalogue.food(food_id)
    if not food.nutrients:
        return 0, 0, False
    is_green = food.aisle is Aisle.PRODUCE or not {"vegetables", "canned_tomato"}.isdisjoint(catalogue.lineage(food_id))
    return float(food.nutrients.kcal) / 100, float(food.nutrients.protein) / 100, is_green
