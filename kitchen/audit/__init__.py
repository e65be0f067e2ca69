"""The Accountant: whether a recipe can be cooked tonight, from this pantry, for this table."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from kitchen import catalogue
from kitchen.audit import staples, timing
from kitchen.audit.method import Method
from kitchen.audit.pinning import Counter, is_staple
from kitchen.audit.verdict import Fault, FaultKind, Verdict
from kitchen.food import Food, FoodId
from kitchen.lexicon import kinship
from kitchen.lot import Item
from kitchen.objections import ObjectionKind, objections
from kitchen.pantry import Pantry, Shortage, merged
from kitchen.quantity import MILLILITRES, Quantity, Unit
from kitchen.recipe import Ingredient, Order, Recipe

__all__ = ["HOUSEHOLDS_OWN", "Fault", "FaultKind", "Verdict", "audit"]

HOUSEHOLDS_OWN = "own-"  # how the `dish` of a recipe that a household keeps begins
# Grams for the pot and for each serving. They catch nonsense; portions are for the Nutritionist.
_MOST = {"water": (3000, 1000), "salt": (20, 10), "black_pepper": (5, 3), "oil": (100, 50)}
_MOST_SEASONING = (50, 50)
_MOST_FOOD = (0, 1000)
_MOST_UNWEIGHED = 30  # pieces or spoons a serving
_LEAST_PIECE = Fraction(1, 20)


def audit(recipe: Recipe, pantry: Pantry, order: Order) -> Verdict:
    void = [one for one in recipe.ingredients if not _is_positive(one.quantity)]
    at_hand = staples.checked(pantry, order)
    order = at_hand.order
    counter = Counter(pantry, order)
    served = counter.pin(_of_a_safe_kind(one, at_hand) for one in recipe.ingredients if one not in void)
    served = tuple(
        one.but(portion=order.labels[one.food].portion) if one.food in order.labels else one for one in served
    )
    if not recipe.dish.startswith(HOUSEHOLDS_OWN):  # their own recipe has their own words
        served = tuple(one.but(name=one.name or pantry.name_of(one.food, order.today)) for one in served)
    stocked = [
        Item(food=one.food, quantity=one.quantity, name=one.name) for one in served if not is_staple(one.food, order)
    ]
    shortages = pantry.shortages(stocked, order.today)
    # A sprig cannot be weighed against a jar: the seasoning is there, and that is enough.
    unweighed = [one for one in shortages if one.is_incomparable and _is_seasoning(one.food)]
    shortages = [one for one in shortages if one not in unweighed]
    untaken = {(one.food, one.needed.unit) for one in unweighed}

    method = Method(recipe, [one.food for one in (*served, *void)], pantry, order)
    least = (timing.least_minutes(recipe.steps, recipe.pans), *(kinship.least_minutes(one.food) for one in served))
    minutes = max(recipe.minutes, *least) if recipe.minutes > 0 else 0
    as_served = recipe.but(ingredients=(*served, *void), minutes=minutes, tip=method.tip, note=method.note)
    eaten = [*(one.food for one in served), *method.to_check]
    faults = [
        *(Fault(FaultKind.AMOUNT, one.food, one.quantity) for one in void),
        *_of_stock(shortages, counter, order),
        *_of_diets([*eaten, *(held for food in eaten for held in at_hand.out.get(food, ()))], order),
        *(Fault(FaultKind.NOT_FOOD, word=word) for word in method.not_food),
        *_of_order(as_served, order),
    ]
    if all(is_staple(one.food, order) or _is_seasoning(one.food) for one in as_served.ingredients):
        faults.append(Fault(FaultKind.NO_INGREDIENTS))
    # What a household wrote down is not a model's invention: "serve with bread" may stay.
    if not recipe.dish.startswith(HOUSEHOLDS_OWN):
        as_served = as_served.but(steps=method.steps)
        faults += [*_of_amounts(served, pantry, order), *_of_method(method)]
    if not recipe.dish:  # any other was chosen by name, or by the cookbook, which knows what it needs
        lacking = timing.appliances_used(recipe.steps) - order.appliances
        faults += [Fault(FaultKind.APPLIANCE, word=appliance) for appliance in sorted(lacking)]
    return Verdict(
        recipe=as_served,
        faults=tuple(dict.fromkeys(faults)),
        needs=tuple(
            merged(one for one in stocked if one.quantity.amount and (one.food, one.quantity.unit) not in untaken)
        ),
        missing=tuple(
            Item(food=one.food, quantity=one.missing, name=one.name) for one in shortages if not one.is_incomparable
        ),
    )


def _of_a_safe_kind(ingredient: Ingredient, at_hand: staples.Staples) -> Ingredient:
    """Beside a bottle that would do harm, "oil" is not enough: the card says which, or which to buy."""
    food = ingredient.food
    if food in at_hand.out and at_hand.order.will_shop:
        return ingredient.but(food=next(iter(kinship.kinds(food)), food))
    return ingredient.but(food=at_hand.instead[food]) if food in at_hand.instead else ingredient


def _of_amounts(served: tuple[Ingredient, ...], pantry: Pantry, order: Order) -> Iterator[Fault]:
    yield from (Fault(FaultKind.AMOUNT, one.food, one.quantity) for one in served if _is_too_much(one, order.servings))
    real = [one for one in served if not is_staple(one.food, order) and not _is_seasoning(one.food)]
    has_a_main = any(one.quantity.amount or not _is_trimming(one.food, pantry) for one in real)
    for one in real:
        measured = one.food in pantry and not pantry.is_unmeasured(one.food)
        if one.quantity.amount is None and measured and not (has_a_main and _is_trimming(one.food, pantry)):
            yield Fault(FaultKind.NO_AMOUNT, one.food)


def _of_stock(shortages: list[Shortage], counter: Counter, order: Order) -> Iterator[Fault]:
    for shortage in shortages:
        if shortage.is_incomparable:
            yield Fault(FaultKind.UNIT, shortage.food, shortage.needed, shortage)
        elif not order.will_shop:
            kind = FaultKind.EXPIRED if counter.has_expired(shortage.food) else FaultKind.SHORT
            yield Fault(kind, shortage.food, shortage=shortage)


def _of_diets(foods: Iterable[FoodId], order: Order) -> Iterator[Fault]:
    for food in foods:
        if kinds := {objection.kind for objection in objections(food, order.restrictions, order.labels)}:
            yield Fault(FaultKind.UNLABELLED if kinds == {ObjectionKind.UNKNOWN} else FaultKind.FORBIDDEN, food)


def _of_order(recipe: Recipe, order: Order) -> Iterator[Fault]:
    if not 0 < recipe.minutes <= order.minutes:
        yield Fault(FaultKind.MINUTES, found=recipe.minutes, allowed=order.minutes)
    pans = max(recipe.pans, 2) if timing.needs_another_pan(recipe.steps) else recipe.pans
    if not 0 <= pans <= order.pans:
        yield Fault(FaultKind.PANS, found=pans, allowed=order.pans)
    if recipe.servings != order.servings:
        yield Fault(FaultKind.SERVINGS, found=recipe.servings, allowed=order.servings)


def _of_method(method: Method) -> Iterator[Fault]:
    yield from (Fault(FaultKind.UNLISTED, food) for food in method.unlisted)
    if not any(step.strip() for step in method.steps):
        yield Fault(FaultKind.NO_STEPS)


def _is_positive(quantity: Quantity) -> bool:
    return quantity.amount is None or quantity.amount >= _LEAST_PIECE


def _is_too_much(ingredient: Ingredient, servings: int) -> bool:
    food, quantity = catalogue.food(ingredient.food), ingredient.quantity
    if quantity.amount is None:
        return False
    grams = _grams(food, quantity)
    if grams is None:
        return quantity.amount > _MOST_UNWEIGHED * servings
    usual = _MOST_SEASONING if _is_seasoning(food.id) else _MOST_FOOD
    pot, each = next((_MOST[family] for family in catalogue.lineage(food.id) if family in _MOST), usual)
    return grams > pot + each * servings


def _grams(food: Food, quantity: Quantity) -> Fraction | None:
    return food.convert(quantity, Unit.G) or (food.convert(quantity, Unit.ML) if quantity.unit in MILLILITRES else None)


def _is_seasoning(food: FoodId) -> bool:
    return "seasoning" in catalogue.food(food).tags


def _is_trimming(food: FoodId, pantry: Pantry) -> bool:
    """What a cook adds by eye beside the main thing: grated cheese, a squeeze of lemon, a spoon from a jar."""
    if catalogue.food(food).is_own:
        return all(held.unit is Unit.CONTAINER for held in pantry.held(food))
    return not kinship.group("by_eye").isdisjoint(catalogue.lineage(food))
