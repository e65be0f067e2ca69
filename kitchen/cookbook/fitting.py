"""A dish with its parts filled from one pantry, for one order."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from kitchen import catalogue
from kitchen.cookbook.dish import Dish, Measure, Part
from kitchen.cookbook.page import Cast, page, words, write
from kitchen.cookbook.portion import asked, portion
from kitchen.cookbook.wish import Wish
from kitchen.food import FoodId
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.recipe import Ingredient, Order, Recipe

_HELPING_GRAMS = 60  # from here up a food is part of the meal, not a seasoning


@dataclass(frozen=True, slots=True)
class Pick:
    """A food in an amount. Its figures are for one serving, and only rank dinners, so floats will do."""

    food: FoodId
    quantity: Quantity
    kcal: float = 0
    protein: float = 0
    heft: float = 0  # from 0, a seasoning or a staple, to 1, a helping
    urgency: float = 0  # from 0, it keeps, to 1, tonight or never
    wished: bool = False
    lacking: bool = False


@dataclass(frozen=True, slots=True)
class Fitting:
    dish: Dish
    picks: dict[Part, Pick]

    def title(self, language: str) -> str:
        """A title says "courgettes" even where half of one goes in."""
        cast: Cast = {part.role: (pick.food, SOME) for part, pick in self.picks.items()}
        return write(page(self.dish.id, language).title, cast, language)

    def protein(self) -> float:
        """Grams a serving."""
        return sum(pick.protein for pick in self.picks.values())

    def meets(self, wish: Wish) -> bool:
        if not wish.wanted.stems and not wish.unwanted.tags:
            return True
        return wish.is_met_by(self.dish, [pick.food for pick in self.picks.values()], self.protein())

    def recipe(self, order: Order) -> Recipe:
        cast: Cast = {part.role: (pick.food, pick.quantity) for part, pick in self.picks.items()}
        text = page(self.dish.id, order.language)
        listed = sorted(self.picks.items(), key=lambda entry: entry[1].food in order.staples)
        servings = self.dish.servings_for(order.servings)
        steps = list(filter(None, (write(step, cast, order.language) for step in text.steps)))
        if self.dish.tin and servings > self.dish.tin:
            steps[0] = words(order.language)["tins"].format(count=servings // self.dish.tin, step=steps[0])
        if (panfuls := self.dish.panfuls(servings)) > 1:
            steps[0] = words(order.language)["panfuls"].format(count=panfuls, step=steps[0])
        return Recipe(
            title=self.title(order.language),
            language=order.language,
            minutes=self.dish.minutes_for(order.servings),
            difficulty=self.dish.difficulty,
            servings=servings,
            pans=self.dish.pans,
            ingredients=tuple(
                Ingredient(food=pick.food, quantity=pick.quantity, optional=self._can_go(part, order.language))
                for part, pick in listed
            ),
            steps=tuple(steps),
            tip=write(text.tip, cast, order.language),
            dish=self.dish.id,
        )

    def _can_go(self, part: Part, language: str) -> bool:
        """What the title promises is not optional."""
        rest = Fitting(self.dish, {other: pick for other, pick in self.picks.items() if other is not part})
        return part.optional and rest.title(language) == self.title(language)


def _repeats(food: FoodId, picks: dict[Part, Pick]) -> bool:
    """Yellow courgettes are no second vegetable beside green ones, but spring onions may garnish fried onions."""
    return any(
        food in part.choices and (catalogue.is_a(food, pick.food) or catalogue.is_a(pick.food, food))
        for part, pick in picks.items()
    )


class Worktop:
    """The pantry as one order sees it. Dishes share most of their parts, so each is worked out once."""

    def __init__(self, pantry: Pantry, order: Order, wish: Wish) -> None:
        self.pantry, self.order, self.wish = pantry.safe(order.today), order, wish
        self._is_allowed = cache(order.without(wish.unwanted.foods).allows)
        self._there = {*self.pantry.foods(), *order.staples}
        self._candidates: dict[Part, list[FoodId]] = {}
        self._picks: dict[tuple[FoodId, Measure], Pick | None] = {}
        self._urgencies: dict[FoodId, float] = {}

    def fit(self, dish: Dish) -> Fitting | None:
        if not dish.is_in_time(self.order):
            return None
        servings = dish.servings_for(self.order.servings)
        picks: dict[Part, Pick] = {}
        for part in dish.parts:
            if pick := next((pick for pick in self._offers(part, servings) if not _repeats(pick.food, picks)), None):
                picks[part] = pick
            elif not part.optional:
                return None
        return Fitting(dish, picks)

    def _offers(self, part: Part, servings: int) -> Iterator[Pick]:
        """What could fill the part, the best first."""
        if part not in self._candidates:
            there = [food for food in part.choices if food in self._there and self._is_allowed(food)]
            there = [food for food in there if not (part.optional and self._is_past_its_best(food))]
            self._candidates[part] = sorted(there, key=self._preference, reverse=True)
        for food in self._candidates[part]:
            if pick := self._from_stock(food, part.choices[food], servings):
                yield pick
        if self.order.will_shop and not part.optional:
            wished = filter(self.wish.wanted.has_food, part.choices)
            for food in filter(self._is_allowed, (*wished, *self._candidates[part], *part.choices)):
                yield self._pick(food, asked(food, part.choices[food], servings), servings, lacking=True)

    def _preference(self, food: FoodId) -> tuple[bool, bool, float]:
        # Rounded, so that between two foods that both keep, the dish's usual one wins.
        return self.wish.wanted.has_food(food), food in self.order.staples, round(self._urgency(food), 1)

    def _from_stock(self, food: FoodId, measure: Measure, servings: int) -> Pick | None:
        """A measure is always asked for the same servings: the table's, or those of the one tin that has it."""
        if (food, measure) not in self._picks:
            if food in self.order.staples:
                quantity: Quantity | None = asked(food, measure, servings)
            else:
                quantity = portion(food, measure, servings, self.pantry)
            self._picks[food, measure] = self._pick(food, quantity, servings) if quantity else None
        return self._picks[food, measure]

    def _pick(self, food_id: FoodId, quantity: Quantity, servings: int, *, lacking: bool = False) -> Pick:
        food = catalogue.food(food_id)
        grams = float(food.convert(quantity, Unit.G) or Fraction(0)) / servings
        return Pick(
            food_id,
            quantity,
            kcal=grams * float(food.nutrients.kcal) / 100 if food.nutrients else 0,
            protein=grams * float(food.nutrients.protein) / 100 if food.nutrients else 0,
            heft=0 if lacking or food_id in self.order.staples else min(1, 0.1 + grams / _HELPING_GRAMS),
            urgency=0 if lacking else self._urgency(food_id),
            wished=self.wish.wanted.has_food(food_id),
            lacking=lacking,
        )

    def _is_past_its_best(self, food: FoodId) -> bool:
        lots = () if food in self.order.staples else self.pantry.lots_of(food)
        return bool(lots) and all(lot.expires and lot.expires < self.order.today for lot in lots)

    def _urgency(self, food: FoodId) -> float:
        if food not in self._urgencies:
            lots = self.pantry.lots_of(food)
            expires = lots[0].expires if lots else None
            days = None if expires is None else max(0, (expires - self.order.today).days)
            self._urgencies[food] = 0 if days is None else 1 / (1 + days / 2)
        return self._urgencies[food]
