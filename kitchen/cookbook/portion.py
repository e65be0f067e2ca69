"""How much of a food goes in: what the dish asks, bent to what is there and rounded as a cook would."""

from fractions import Fraction

from kitchen import catalogue
from kitchen.cookbook.dish import Measure, is_halved
from kitchen.food import Aisle, Food, FoodId
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import MILLILITRES, SOME, STORED_UNITS, Quantity, Unit

_ONE, _HALF, _QUARTER = Fraction(1), Fraction(1, 2), Fraction(1, 4)
_SPLIT_FROM_GRAMS = 80  # an onion can be halved; an egg or a sausage cannot
_QUARTERED_FROM_GRAMS = 280
_TOO_MANY_TEASPOONS = 6
_ROUND_WEIGHTS = ((10, 1), (50, 5), (300, 10), (1000, 50))  # below this many, in steps of that many


def asked(food: FoodId, measure: Measure, servings: int) -> Quantity:
    """The amount where the stock has no say."""
    wanted = _spooned(measure.quantity.times(servings))
    if wanted.amount is None or measure.is_exact:
        return wanted
    step = _steps(catalogue.food(food), wanted.unit, wanted.amount)[-1]
    return wanted.but(amount=max(step, _nearest(wanted.amount, step)))


def portion(food_id: FoodId, measure: Measure, servings: int, pantry: Pantry) -> Quantity | None:
    """The amount to take from this pantry, or None if there is too little."""
    food, each, held = catalogue.food(food_id), measure.quantity, pantry.held(food_id)
    if each.amount is None:
        return each
    if pantry.is_unmeasured(food_id):
        guess = asked(food_id, measure, servings)
        if not pantry.shortages([Item(food=food_id, quantity=guess)]):
            return guess
        # "Some" counts for a pack, and the dish bends to that as it does to any other stock.
        pack = None if measure.is_exact or not food.pack else food.convert(food.pack, guess.unit)
        amount = pack and _tidy(food, guess.unit, guess.amount or pack, measure, pack)
        return guess.but(amount=amount) if amount else None
    if each.unit not in STORED_UNITS and all(food.convert(quantity, each.unit) is None for quantity in held):
        # Nobody knows how many sprigs are in a jar, but a spoon can be taken from it.
        is_spooned = each.unit in MILLILITRES and "seasoning" in food.tags
        return asked(food_id, measure, servings) if is_spooned else SOME
    if measure.is_exact:
        needed = asked(food_id, measure, servings)
        return None if pantry.shortages([Item(food=food_id, quantity=needed)]) else needed
    for unit in _units(food, _spooned(each.times(servings)).unit, held[0].unit):
        wanted = food.convert(each, unit)
        there = sum(food.convert(quantity, unit) or 0 for quantity in held)
        if wanted and (amount := _tidy(food, unit, wanted * servings, measure, Fraction(there))):
            return Quantity(amount=amount, unit=unit)
    return None


def _spooned(quantity: Quantity) -> Quantity:
    """Nobody counts out nine teaspoons."""
    if quantity.unit is not Unit.TSP or quantity.amount is None or quantity.amount < _TOO_MANY_TEASPOONS:
        return quantity
    return Quantity.of(quantity.amount * MILLILITRES[Unit.TSP] / MILLILITRES[Unit.TBSP], Unit.TBSP)


def _units(food: Food, written: Unit, kept: Unit) -> tuple[Unit, ...]:
    """What is kept by the piece or the tin is first tried that way, so that what remains is half a tin, not 63%."""
    if written not in STORED_UNITS or written is kept or (kept is Unit.CONTAINER and food.aisle is Aisle.GRAINS):
        return (written,)
    if written is Unit.CONTAINER:
        return (kept,)
    if written is Unit.PIECE or kept in (Unit.G, Unit.ML):
        return (written, kept)
    return (kept,) if _steps(food, kept, _ONE) == (_ONE,) else (kept, written)


def _tidy(food: Food, unit: Unit, wanted: Fraction, measure: Measure, there: Fraction) -> Fraction | None:
    steps = _steps(food, unit, wanted)
    least, most = wanted * measure.least, wanted * measure.most
    if there < least:
        return None
    weighed = unit in (Unit.G, Unit.ML)
    if there <= most and unit in STORED_UNITS and there.denominator <= (1 if weighed else 4):
        return there if weighed or steps[-1] < 1 or there.denominator == 1 else there // 1 * _ONE
    for step in steps:
        amount = min(max(step, _nearest(wanted, step)), there // step * step)
        # What cannot be split further goes in as it is, even where that is more than was asked.
        is_the_smallest = step == steps[-1] and (step == _ONE or unit is measure.quantity.unit is Unit.PIECE)
        if least <= amount and (amount <= most or is_the_smallest or unit not in STORED_UNITS):
            return amount
    return None


def _steps(food: Food, unit: Unit, wanted: Fraction) -> tuple[Fraction, ...]:
    """What an amount may be a multiple of, the tidiest first."""
    if unit in (Unit.G, Unit.ML):
        return (Fraction(next((step for below, step in _ROUND_WEIGHTS if wanted < below), 100)),)
    if unit is Unit.PIECE:
        grams = food.grams.get(Unit.PIECE, _SPLIT_FROM_GRAMS)
        if is_halved(food.id):
            return (_ONE, _HALF)
        if grams < _SPLIT_FROM_GRAMS or food.aisle in (Aisle.MEAT, Aisle.FISH, Aisle.BAKERY):
            return (_ONE,) if grams < _QUARTERED_FROM_GRAMS else (_ONE, _HALF)
        return (_ONE, _HALF) if grams < _QUARTERED_FROM_GRAMS or wanted > 1 else (_ONE, _HALF, _QUARTER)
    if unit is Unit.TSP and wanted < 1:
        return (_QUARTER,)
    if unit in (Unit.CONTAINER, Unit.BUNCH) or (unit is Unit.GLASS and wanted < 2):
        return (_ONE, _HALF)
    if unit in (Unit.TSP, Unit.TBSP) and wanted < 3:
        return (_HALF,)
    return (_ONE,)


def _nearest(amount: Fraction, step: Fraction) -> Fraction:
    return (amount / step + _HALF) // 1 * step
