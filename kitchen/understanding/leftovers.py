"""Reading that portions were put by, eaten or thrown away."""

from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from functools import partial

from kitchen.actions.keeping import EatLeftovers, SaveLeftovers, ShowLeftovers
from kitchen.food import Place
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.dish_names import title_goes_by
from kitchen.grammar.in_stock import Portions, read_portions
from kitchen.grammar.phrases import phrases
from kitchen.grammar.shopping import only_the_food
from kitchen.grammar.things import is_a_name
from kitchen.lexicon import kinship
from kitchen.quantity import Quantity
from kitchen.recipe import MealKind
from kitchen.stock.leftovers import leftover
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers
from kitchen.value import Refusal

_PLACES = {"leftovers_stored": Place.FRIDGE, "leftovers_frozen": Place.FREEZER}
_LUNCH_HOURS = range(11, 18)  # told then, it was not the meal that tonight's guests come to
_STILL_ON_THE_TABLE = timedelta(hours=12)


@readers.command("leftovers")
def leftovers(text: str, context: Context) -> Actions:
    if not text.strip():
        return [ShowLeftovers()]
    placed = next(phrases(text, context.language, *_PLACES), None)
    portions = _portions(placed.slots["what"] if placed else text, context)
    if not (actions := _save(replace(portions, is_marked=True), _PLACES[placed.intent] if placed else None)):
        raise Refusal("leftovers.of_what")
    return actions


@readers.phrase("leftovers_made")
def left_over(slots: Slots, context: Context) -> Actions:
    return _save(_portions(slots["what"], context))


@readers.phrase("leftovers_in_the_fridge")
def in_the_fridge(slots: Slots, context: Context) -> Actions:
    return _save(_portions(slots["what"], context), Place.FRIDGE)


@readers.phrase("leftovers_of_a_dish")
def made_and_left(slots: Slots, context: Context) -> Actions:
    """ "I made a big chilli, 3 portions left"."""
    portions, dish = _portions(slots["what"], context), _portions(slots["dish"], context)
    return _save(replace(portions, dish=dish.dish)) if portions.count and dish.dish and not portions.dish else []


@readers.phrase("leftovers_half")
def half_left(slots: Slots, context: Context) -> Actions:
    """Straight after baked ziti, "half the ziti" is the dish and not the box."""
    is_tonights = _has_cooked(context) and (
        not slots or title_goes_by(context.dinners.in_order()[-1].title, slots["dish"], context.language)
    )
    return [SaveLeftovers(half=True)] if is_tonights else []


@readers.phrase("leftovers_named")
def named(slots: Slots, context: Context) -> Actions:
    portions = _portions(slots["what"], context)
    return _save(replace(portions, is_marked=True)) if portions.dish else []


@readers.phrase("leftovers_dish")
def of_a_dish(slots: Slots, context: Context) -> Actions:
    """ "È avanzata della pasta al forno". A bare food is a count, and what names no food may be no dish."""
    portions = _portions(slots["what"], context)
    foods = kinship.short_names(leftover(portions.dish, context.language))
    return named(slots, context) if len(foods) == 1 and not portions.namesake and portions.count is None else []


def had_for_a_meal(slots: Slots, context: Context, *, is_marked: bool = False) -> Actions:
    """One meal is a helping each, and not the whole pot. "The rest of it" goes on to be finished."""
    portions = read_portions(slots["what"], context.language, context.today)
    foods = replace(portions, is_marked=is_marked or portions.is_marked).among(context.pantry)
    kind = MealKind.LUNCH if context.now.hour in _LUNCH_HOURS else MealKind.DINNER
    return [EatLeftovers(food=foods[0], kind=kind)] if portions.count is None and len(foods) == 1 else []


@readers.phrase("portions_tonight")
def for_tonight(slots: Slots, context: Context) -> Actions:
    """ "Let's do the freezer chili"."""
    portions = replace(_portions(slots["what"], context), is_marked=True)
    if not portions.dish or len(foods := portions.among(context.pantry)) != 1:
        return []
    return [EatLeftovers(food=foods[0], portions=Quantity(amount=portions.count), is_to_come=True)]


@readers.phrase("leftovers_shared_out")
def shared_out(slots: Slots, context: Context) -> Actions:
    """ "4 servings left, 2 in the fridge and 2 in the freezer", or "half in the freezer"."""
    portions = _portions(slots["what"], context)
    said = (read_quantity(slots[key], context.language) for key in ("frozen", "chilled") if key in slots)
    total, amounts = portions.count or 0, [one.amount or 0 if one else 0 for one in said]
    frozen, *chilled = (amount * total if amount < 1 else amount for amount in amounts)
    if not 0 < frozen < total or chilled not in ([], [total - frozen]):
        return []
    saved = _save(portions)
    return saved and saved + _save(replace(portions, count=Fraction(frozen)), Place.FREEZER)


@readers.phrase("leftovers_rest_frozen")
def rest_frozen(slots: Slots, context: Context) -> Actions:
    """ "Ate 2 servings and froze the other 6": what was eaten of tonight's dinner was never in stock."""
    eaten, rest = _portions(slots["eaten"], context), read_quantity(slots["count"], context.language)
    is_put_by = any(
        lot.bought == context.today for food in eaten.among(context.pantry) for lot in context.pantry.lots_of(food)
    )
    is_tonights = _has_cooked(context) and not is_put_by
    return (
        _save(replace(eaten, count=rest.amount, is_marked=True), Place.FREEZER)
        if is_tonights and rest and eaten.count
        else []
    )


def stored(place: Place, slots: Slots, context: Context) -> Actions:
    """Portions that are new, or of tonight's dinner. Moving older ones is the same as moving any food."""
    portions = _portions(slots["what"], context)
    may_be_tonights = not portions.dish and bool(context.cards or _has_cooked(context))
    if portions.among(context.pantry):
        return _save(portions, place) if may_be_tonights and portions.count and place is Place.FREEZER else []
    return _save(portions, place) if portions.dish or may_be_tonights else []


readers.phrase("leftovers_meal")(had_for_a_meal)
readers.phrase("leftovers_helping")(partial(had_for_a_meal, is_marked=True))
for _intent, _place in _PLACES.items():
    readers.phrase(_intent)(partial(stored, _place))


def _portions(text: str, context: Context) -> Portions:
    """No dish has a verb in its name: "4 porzioni le ho messe" is not of one called "ho messe"."""
    portions = read_portions(only_the_food(text), context.language, context.today)
    is_named = not portions.dish or is_a_name(portions.dish, context.language, context.today)
    return portions if is_named else replace(portions, is_marked=False)


def _save(portions: Portions, place: Place | None = None) -> Actions:
    """None unless a word says that it is a dish: "sono avanzate 2 uova" is a count."""
    if not portions.is_marked or (portions.dish and not portions.names_a_dish):
        return []
    return [SaveLeftovers(dish=portions.dish, portions=Quantity(amount=portions.count), place=place)]


def _has_cooked(context: Context) -> bool:
    return any(context.now - dinner.at < _STILL_ON_THE_TABLE for dinner in context.dinners.in_order()[-1:])
