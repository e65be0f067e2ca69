"""What opening, freezing, thawing and moving do to a lot's date."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from enum import StrEnum
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import Aisle, Food, FoodId, Place
from kitchen.lexicon.kinship import short_names
from kitchen.lot import Item, Lot
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity, Unit
from kitchen.stock.booking import akin_to, meant
from kitchen.stock.leftovers import DAYS_IN_THE_FRIDGE, is_leftover
from kitchen.value import Refusal, new_id

_DAYS_FROZEN = 90  # for a food that the catalogue does not know
_DAYS_THAWED = 2
_DAYS_IN_A_SEALED_PACK = 21
_DAYS_OPEN_NEEDING_COLD, _DAYS_OPEN_OF_A_DRY_DRINK = 60, 14  # salsa and mayonnaise, but not coffee
_DAYS_OPEN_BEING_UNSAFE = 5
_KEPT_DRY = frozenset({Aisle.PRODUCE, Aisle.BAKERY, Aisle.GRAINS, Aisle.SWEETS})


class Handling(StrEnum):
    OPEN = "open"
    FREEZE = "freeze"
    THAW = "thaw"
    CHILL = "chill"
    SHELVE = "shelve"


TO_PLACE = {Place.FRIDGE: Handling.CHILL, Place.FREEZER: Handling.FREEZE, Place.CUPBOARD: Handling.SHELVE}


def kept_as(pantry: Pantry, item: Item) -> tuple[list[FoodId], bool]:
    """The foods in stock that an item may be, and whether it is surely the first.

    "The lasagne" are the leftover lasagne where there are no sheets. "The ham" may be the cooked ham.
    """
    if foods := meant(pantry, item.food, item.name):
        return foods, len(foods) == 1
    if (akin := akin_to(pantry, item.food)) == [f"minced_{item.food}"]:
        return akin, True
    dishes = [food for food in akin if is_leftover(food) and item.quantity.unit is Unit.PIECE]
    cuts = [food for food in akin if catalogue.food(food).aisle is catalogue.food(item.food).aisle is Aisle.MEAT]
    foods = akin if item.quantity.amount is None else dishes or cuts
    return foods, len(foods) == 1 and is_leftover(foods[0]) and len(short_names(foods[0])) == 1


def treat(pantry: Pantry, how: Handling | None, items: Sequence[Item], today: date) -> list[Lot]:
    """All of it, or a refusal and none. With no `how`, each item says its own place or date."""
    trial, treated = pantry.copy(), []
    for item in items:
        way = how or (TO_PLACE[item.place] if item.place else Handling.OPEN if item.opened else None)
        if not way and not item.expires:
            raise Refusal("keeping.what.as_said")
        lots = _handle(trial, way, item, today) if way else []
        if item.expires and not lots and item.which:
            lots = trial.singled_out(item, today)
        treated += redate(trial, item, lots) if item.expires else lots
    for move in trial.moves:
        pantry.replace(move.before, move.after)
    return treated


def handle_lot(pantry: Pantry, how: Handling, lot: Lot, today: date, spot: str = "") -> Lot:
    amount = _one_pack(lot) if how is Handling.OPEN else lot.quantity.amount
    return _change(pantry, lot, amount, lambda part: _handled(part, how, today, spot))


def treat_some_of(pantry: Pantry, how: Handling, food: FoodId, today: date) -> Lot:
    """Half of a loaf that nobody weighed: there is then some here and some there."""
    if not (lot := next((lot for lot in pantry.lots_of(food) if applies(how, lot)), None)):
        raise Refusal(f"keeping.already.{how}", food=catalogue.food(food))
    pantry.replace(None, part := _handled(lot.but(id=new_id()), how, today))
    return part


def open_what_was_begun(pantry: Pantry, today: date) -> None:
    """Half a tin that the unsigned moves have left is an open tin."""
    for lot in [pantry.lots.get(key) for key in dict.fromkeys(move.lot.id for move in pantry.moves)]:
        is_sealed = lot and lot.quantity.unit is Unit.CONTAINER and lot.opened is None
        if lot and is_sealed and (begun := (lot.quantity.amount or Fraction(0)) % 1):
            _change(pantry, lot, begun, lambda part: _opened(part, today))


def redate(pantry: Pantry, item: Item, lots: Sequence[Lot] = ()) -> list[Lot]:
    """Give these lots the date on the pack. Where none is named, it is the newest whose date was only an estimate."""

    def dated(lot: Lot) -> Lot:
        use_by = lot.use_by if item.use_by is None else item.use_by
        return lot.but(expires=item.expires, estimated=False, use_by=use_by)

    lots = lots or sorted(pantry.lots_of(item.food), key=_most_in_need_of_a_date)
    parts = _parts(lots, item) if item.quantity.amount else [(lots[0], lots[0].quantity.amount)]
    return [_change(pantry, lot, amount, dated) for lot, amount in parts]


def move(pantry: Pantry, lots: Sequence[Lot], place: Place, spot: str, today: date) -> list[Lot]:
    """Those that were elsewhere, as they now are. What is past its use-by date is not frozen."""
    elsewhere = [lot for lot in lots if (lot.place, lot.spot) != (place, spot)]
    fit = [lot for lot in elsewhere if place is not Place.FREEZER or lot.is_safe(today)]
    return [handle_lot(pantry, TO_PLACE[place], lot, today, spot) for lot in fit]


def likelier_dates(lot: Lot, today: date) -> list[date] | None:
    """None where the date on a lot is plausible; otherwise what may have been meant, with day and month swapped."""
    food, said = catalogue.food(lot.food), lot.expires
    if not said or lot.estimated or not food.use_by or lot.place is Place.FREEZER or lot.place not in food.keeps:
        return None
    latest = today + timedelta(days=3 * food.keeps[lot.place] + _DAYS_IN_A_SEALED_PACK)
    if said <= latest and (said >= today or lot.bought < today):
        return None
    swapped = [date(year, said.day, said.month) for year in {today.year, said.year} if said.day <= 12]
    likelier = [day for day in swapped if today <= day <= latest]
    return likelier if likelier or (said > today and food.aisle in (Aisle.MEAT, Aisle.FISH)) else None


def applies(how: Handling, lot: Lot) -> bool:
    """Whether it would change the lot."""
    if how is Handling.OPEN:
        return lot.opened is None
    return lot.place is Place.FREEZER if how is Handling.THAW else TO_PLACE[lot.place] is not how


def freezes_well(lot: Lot, today: date) -> bool:
    """Whether to suggest the freezer."""
    is_suited = Place.FREEZER in catalogue.food(lot.food).keeps or is_leftover(lot.food)
    return is_suited and lot.place is not Place.FREEZER and lot.thawed is None and lot.is_safe(today)


def _handle(pantry: Pantry, how: Handling, item: Item, today: date) -> list[Lot]:
    """Treat that much of a food, the first to expire first, and return it as it now is.

    With no amount, one pack is opened, one lot is thawed, and all of it is frozen or moved.
    """
    named = pantry.singled_out(item.but(place=None, spot="", opened=item.opened and how is not Handling.OPEN), today)
    if how is Handling.THAW:  # a place is then where it comes from
        named = pantry.singled_out(item.but(place=Place.FREEZER), today)
    spot = item.spot if item.place and TO_PLACE[item.place] is how else ""
    lots = [lot for lot in named if applies(how, lot) or (how in TO_PLACE.values() and lot.spot != spot)]
    if how is Handling.FREEZE and not spot:
        lots = [lot for lot in lots if lot.place is not Place.FREEZER] or lots
    if how is Handling.FREEZE:
        lots = [lot for lot in lots if lot.is_safe(today)] or lots
    elif how in (Handling.CHILL, Handling.SHELVE):
        lots = [lot for lot in lots if lot.place is not Place.FREEZER] or lots[:1]
    elif how is Handling.OPEN and not lots:  # it was opened earlier than he was first told
        lots = [lot for lot in pantry.lots_of(item.food) if lot.opened and lot.opened > today]
    if not lots:
        raise Refusal(f"keeping.already.{how}", food=catalogue.food(item.food))
    if item.quantity.amount is None:
        return [handle_lot(pantry, how, lot, today, spot) for lot in (lots[:1] if how in _ONE_LOT else lots)]
    parts = _parts(lots, item)
    return [_change(pantry, lot, amount, lambda part: _handled(part, how, today, spot)) for lot, amount in parts]


def _handled(lot: Lot, how: Handling, today: date, spot: str = "") -> Lot:
    """From one freezer to another only the spot changes."""
    after = _RULES[how](lot, today) if applies(how, lot) or how is Handling.OPEN else lot
    return after if how is Handling.OPEN and after.place is lot.place else after.but(spot=spot)


def _most_in_need_of_a_date(lot: Lot) -> tuple[bool, bool, bool, int]:
    is_dated = lot.expires is not None and not lot.estimated
    return lot.place is Place.FREEZER, is_dated, bool(lot.opened or lot.thawed), -lot.bought.toordinal()


def _opened(lot: Lot, today: date) -> Lot:
    food, lot = catalogue.food(lot.food), lot.but(opened=today)
    if food.keeps_opened is None or lot.place is Place.FREEZER:
        return lot
    needing_cold = _DAYS_OPEN_OF_A_DRY_DRINK if food.aisle is Aisle.DRINKS else _DAYS_OPEN_NEEDING_COLD
    if food.keeps_opened <= needing_cold and food.aisle not in _KEPT_DRY:
        lot = lot.but(place=Place.FRIDGE, use_by=lot.use_by or food.keeps_opened <= _DAYS_OPEN_BEING_UNSAFE)
    return _no_later_than(lot, today + timedelta(days=food.keeps_opened))


def _frozen(lot: Lot, today: date) -> Lot:
    food = catalogue.food(lot.food)
    if not lot.is_safe(today):
        raise Refusal("keeping.too_late_to_freeze", food=food, date=lot.expires)
    days = _DAYS_FROZEN if food.is_own else food.keeps.get(Place.FREEZER)
    lot = lot.but(place=Place.FREEZER, frozen=today)
    if days is None or (lot.expires and not lot.estimated):
        return lot
    return lot.but(expires=today + timedelta(days=days), estimated=True)


def _thawed(lot: Lot, today: date, place: Place | None = None) -> Lot:
    food = catalogue.food(lot.food)
    place = place or (Place.CUPBOARD if food.aisle is Aisle.BAKERY and food.place is Place.CUPBOARD else Place.FRIDGE)
    days = food.keeps.get(place, _DAYS_THAWED)
    if lot.use_by or food.aisle in (Aisle.PRODUCE, Aisle.MEAT, Aisle.FISH, Aisle.FROZEN):
        days = min(days, _DAYS_THAWED)
    if lot.opened and food.keeps_opened is not None:
        days = min(days, food.keeps_opened)
    # The freezer stopped the clock, so only a printed date that is still to come can count.
    printed = lot.expires if lot.expires and not lot.estimated and lot.expires >= today else None
    return _no_later_than(lot.but(place=place, thawed=today, expires=printed), today + timedelta(days=days))


def _moved(lot: Lot, today: date, place: Place) -> Lot:
    if lot.place is Place.FREEZER:
        return _thawed(lot, today, place)
    days = _days(catalogue.food(lot.food), place)
    if days is None or not lot.estimated or lot.expires is None:
        return lot.but(place=place)
    estimate = max(lot.bought + timedelta(days=days), min(today, lot.expires))
    can_gain = not (lot.opened or lot.thawed) and lot.expires >= today
    return lot.but(place=place, expires=estimate if can_gain else min(estimate, lot.expires))


def _days(food: Food, place: Place) -> int | None:
    if is_leftover(food.id):
        return DAYS_IN_THE_FRIDGE if place is Place.FRIDGE else 0
    return food.keeps.get(place)


def _no_later_than(lot: Lot, day: date) -> Lot:
    return lot if lot.expires and lot.expires <= day else lot.but(expires=day, estimated=True)


def _one_pack(lot: Lot) -> Fraction | None:
    """One of several; a lot of less than two packs is taken for a single large one."""
    food, there = catalogue.food(lot.food), lot.quantity.amount
    pack = lot.quantity.each or food.convert(Quantity.of(1, Unit.CONTAINER), lot.quantity.unit)
    if pack and lot.quantity.unit is Unit.PIECE:
        pack = Fraction(max(round(pack), 1))
    return pack if pack and there and there >= 2 * pack else there


def _parts(lots: Sequence[Lot], item: Item) -> list[tuple[Lot, Fraction | None]]:
    """How much of each lot makes up the item, or `Short`."""
    if unmeasured := [lot for lot in lots if lot.quantity.amount is None]:
        return [(unmeasured[0], None)]
    food, wanted = catalogue.food(item.food), item.quantity
    if len(lots) == 1 and wanted.amount == 1 and food.convert(wanted, lots[0].quantity.unit) is None:
        return [(lots[0], _one_pack(lots[0]))]  # "a jar" of what is kept in grams
    Pantry({lot.id: lot for lot in lots}).take([item])
    parts: list[tuple[Lot, Fraction | None]] = []
    unit = food.storable(wanted).unit
    for lot in sorted(lots, key=lambda lot: lot.quantity.unit is not unit):  # "a pack" is the one that is whole
        if (amount := food.convert(wanted, lot.quantity.unit)) and lot.quantity.amount:
            parts.append((lot, drawn := min(amount, lot.quantity.amount)))
            wanted = wanted.times(1 - drawn / amount)
    return parts


def _change(pantry: Pantry, lot: Lot, amount: Fraction | None, rule: Callable[[Lot], Lot]) -> Lot:
    """Apply a rule to that much of a lot, splitting it off where it is not all."""
    if amount is None or lot.quantity.amount is None or amount == lot.quantity.amount:
        pantry.replace(lot, changed := rule(lot))
        return changed
    part = rule(lot.holding(amount).but(id=new_id()))
    pantry.replace(lot, lot.holding(lot.quantity.amount - amount))
    pantry.replace(None, part)
    return part


_ONE_LOT = (Handling.OPEN, Handling.THAW)
_RULES: dict[Handling, Callable[[Lot, date], Lot]] = {
    Handling.OPEN: _opened,
    Handling.FREEZE: _frozen,
    Handling.THAW: _thawed,
    Handling.CHILL: lambda lot, today: _moved(lot, today, Place.FRIDGE),
    Handling.SHELVE: lambda lot, today: _moved(lot, today, Place.CUPBOARD),
}
