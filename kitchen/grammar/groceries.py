"""A list of groceries as people type it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import TypeVar

from kitchen import catalogue
from kitchen.food import Aisle, Food, FoodId, Place
from kitchen.grammar.amounts import Amount, Reason
from kitchen.grammar.entries import Entry, entries_of
from kitchen.grammar.parts import DATES, Kind, list_marks
from kitchen.grammar.prices import Price
from kitchen.grammar.scanner import Scanner
from kitchen.grammar.units import MEASURES, packing_at, unit_at, weighed
from kitchen.lexicon.names import Found, exact, find, mentions
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Words, spoken
from kitchen.lot import Item, Which
from kitchen.quantity import Quantity, Unit
from kitchen.region import cached_by_dialect, dialect_in_use

T = TypeVar("T")
LONGEST = 500_000
LONGEST_NAME = 80
_LONGEST_CACHED = 80
_LONGEST_ACRONYM = 4
_QUOTED = 120
_LIKE_A_PRICE = re.compile(r"^\D+ \d+[.,]\d0$")  # "arance 2,50"
_TOO_MANY_TO_COUNT = 50
_PLACES = {
    Kind.FRIDGE: Place.FRIDGE,
    Kind.FREEZER: Place.FREEZER,
    Kind.FROZEN: Place.FREEZER,
    Kind.CUPBOARD: Place.CUPBOARD,
}
_WHICH: dict[Kind, Which] = {
    Kind.OLDEST: "oldest",
    Kind.NEWEST: "newest",
    Kind.TODAY: "today",
    Kind.YESTERDAY: "yesterday",
}
_USE_BY = {Kind.USE_BY: True, Kind.BEST_BEFORE: False}


@dataclass(frozen=True, slots=True)
class Doubt:
    """A line to ask about: `item` is what was typed, `choices` what may have been meant."""

    text: str
    item: Item
    choices: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Unread:
    text: str
    reason: Reason


@dataclass(frozen=True, slots=True)
class Groceries:
    items: tuple[Item, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    unread: tuple[Unread, ...] = ()

    @property
    def is_whole(self) -> bool:
        return not (self.doubts or self.unread)

    @classmethod
    def of(cls, readings: Iterable[Item | Doubt | Unread]) -> "Groceries":
        readings = list(readings)
        return cls(
            tuple(each for each in readings if isinstance(each, Item)),
            tuple(each for each in readings if isinstance(each, Doubt)),
            tuple(each for each in readings if isinstance(each, Unread)),
        )


def read_items(text: str, language: str, today: date) -> Groceries:
    """What follows /add, or a pasted list. Each food in it is an item, a doubt or unread."""
    return (_read_again if len(text) <= _LONGEST_CACHED else _read)(text, language, today)


def read_entries(text: str, language: str, today: date, read: Callable[[Words, Entry], T]) -> list[T | Unread]:
    """Each entry of a list; or why the text is no list."""
    if len(text) > LONGEST:
        return [Unread(text[:_QUOTED], Reason.TOO_LONG)]
    words = Words(text, language)
    entries = entries_of(words, Scanner(words, today, list_marks(language)).parts())
    if not entries and text.strip():
        return [Unread(text.strip()[:_QUOTED], Reason.NO_FOOD)]
    return [read(words, entry) for entry in entries]


def _read(text: str, language: str, today: date) -> Groceries:
    return Groceries.of(read_entries(text, language, today, read_entry))


_read_again = cached_by_dialect(_read)  # several features read the same line, and households type the same few


def read_entry(words: Words, entry: Entry) -> Item | Doubt | Unread:
    text = words.cut(entry.start, entry.end)[:_QUOTED]
    entry = with_a_unit_after_the_name(words, entry)
    name = entry.spelled(words)
    if reason := _fault(entry, name):
        return Unread(text, reason)
    if _LIKE_A_PRICE.search(text) and any(part.amount and not part.amount.unit for part in entry.amounts):
        return Unread(text, Reason.UNCLEAR_AMOUNT)
    found = food_of(words, entry)
    food = catalogue.food(found.food)
    amount, *others = _amounts(entry, food, name)
    if reason := amount.reason:
        return Unread(text, reason)
    if amount.number and not amount.unit and food.aisle is Aisle.CONDIMENTS:  # "1 pepper" is one of the peppers
        food = catalogue.food(exact(f"{name}s", words.language) or food.id)
    item = _item(entry, food, weighed(amount.quantity, food.id, words.language))
    item = item.but(name=given_name(words, entry, food.id))
    choices = [] if found.known else _suggested(item, name, found, words.language)
    choices = choices or [_item(entry, food, other.quantity).but(name=item.name) for other in others]
    return Doubt(text, item, tuple(choices)) if choices else item


def _suggested(item: Item, name: str, found: Found, language: str) -> list[Item]:
    """ "Duke's mayo" keeps its name, and a slip does not."""
    named = {one.food for one in mentions(name, language)}
    return [item.but(food=one, name=name if one in named else "") for one in found.suggestions]


def _fault(entry: Entry, name: str) -> Reason | None:
    if fault := entry.fault or next((part.amount.fault for part in entry.amounts if part.amount), None):
        return fault
    if len(name) > LONGEST_NAME:
        return Reason.TOO_LONG
    if not any(character.isalpha() for character in name):
        return Reason.NO_FOOD
    days = {part.day for part in entry.details if part.kind in DATES}
    return Reason.BAD_DATE if None in days or len(days) > 1 else None


def with_a_unit_after_the_name(words: Words, entry: Entry) -> Entry:
    """Reads "2 garlic cloves" as 2 cloves of garlic."""
    if not entry.name or len(entry.amounts) != 1 or not (amount := entry.amounts[0].amount) or amount.unit:
        return entry
    last = entry.name[-1]
    unit = unit_at(words, last.end - 1, surely=True)
    if unit is None or unit[0].unit in MEASURES or last.end - entry.name[0].start < 2:
        return entry
    name = (
        [*entry.name[:-1], replace(last, end=last.end - 1, food=None)] if last.end - last.start > 1 else entry.name[:-1]
    )
    amount = replace(amount, unit=unit[0].unit, given=unit[0].given, packing=packing_at(words, last.end - 1))
    shorter = replace(entry, name=name, amounts=[replace(entry.amounts[0], amount=amount)])
    found = find(shorter.spelled(words), words.language)
    is_the_same = last.end - last.start == 1 or (last.food == found.food and unit[0].unit is not Unit.CONTAINER)
    return shorter if found.known and is_the_same else entry


def food_of(words: Words, entry: Entry) -> Found:
    name = entry.spelled(words)
    food = entry.name[0].food if len(entry.name) == 1 else None
    found = Found(food) if food else _under_other_words(words, entry)
    if found.known and (note := entry.note(words)):
        noted = find(f"{name} ({note})", words.language)
        found = found if food and noted.food == find(name, words.language).food else noted
    packing = next((part.amount.packing for part in entry.amounts if part.amount and part.amount.packing), "")
    if not packing or (
        packing == "packets" and found.known and catalogue.food(found.food).aisle is not Aisle.CONDIMENTS
    ):
        return found  # a packet of ranch is a powder, but one of pancakes is not
    patterns = (pattern for file in spoken(words.language, "amounts") for pattern in file["packings"][packing])
    plain = catalogue.food(found.food).name(words.language) if found.known else name  # without its brand
    ways = (exact(pattern.format(one), words.language) for pattern in patterns for one in (name, plain))
    packed = next(filter(None, ways), None)
    return Found(packed) if packed else found


def _under_other_words(words: Words, entry: Entry) -> Found:
    """The words around a name do not change what it means in this house: American "organic chips" are crisps."""
    name = plain = entry.spelled(words)
    for said in (words.cut(part.start, part.end) for part in entry.name if part.food):
        if food := dialect_in_use.get().meaning(said):
            plain = plain.replace(said, catalogue.food(food).name(words.language))
    found = find(plain, words.language)
    return found if found.known or plain == name else find(name, words.language)


def given_name(words: Words, entry: Entry, food: FoodId) -> str:
    """As it was typed, where that alone names the food: the "milk" of "milk (oat)" does not."""
    dialect, name = dialect_in_use.get(), entry.spelled(words)
    cans = [part for part in entry.amounts if part.amount and part.amount.given == "can"]  # 2 cans of green beans
    is_whole = food_of(words, replace(entry, amounts=cans, details=[])).food == food
    name = name.lower() if name.isupper() and len(name) > _LONGEST_ACRONYM else name
    return dialect.worth_keeping(name, food, words.language) if is_whole else ""


def _amounts(entry: Entry, food: Food, name: str) -> list[Amount]:
    """The amount as it was typed, then what else it may mean."""
    said = [(part.amount, part.in_brackets) for part in entry.amounts if part.amount]
    amount, *sizes = [each for each in said if each[0].number is not None] or [(Amount(), False)]
    total = amount[0]
    if total.number and not total.unit:  # 2 open tins of beans
        bare = next((each for each, _ in said if each.number is None), Amount())
        total = replace(total, unit=bare.unit, given=bare.given)
    for size, is_a_note in sizes:
        if is_a_note and total.unit not in (None, Unit.PIECE, Unit.CONTAINER):
            continue
        if is_a_note and not size.is_factor and size.quantity == _usual_packs(total, food):
            total = size
        elif {total.unit, size.unit} & {Unit.CONTAINER} or total.is_factor or size.is_factor:
            total = size.times(total) if size.unit is Unit.CONTAINER else total.times(size)
        else:
            total = _each_or_in_all(total, size, food)
    if total.unit is None and total.number and total.number > 1 and total.number.denominator % 5 == 0:
        return [Amount(fault=Reason.UNCLEAR_AMOUNT)]  # nobody has 1.6 eggs
    if total.other:
        return [total, replace(total, number=total.other)]
    if (total.unit is None or (total.unit is Unit.PIECE and total.packs)) and _lacks_its_unit(total, food, name):
        weighed = replace(total, unit=Unit.ML if food.pack and food.pack.unit is Unit.ML else Unit.G)
        return [weighed] if total.packs and Unit.PIECE not in food.grams else [total, weighed]  # 2 pacchi da 500
    return [total]


def _usual_packs(amount: Amount, food: Food) -> Quantity | None:
    """What so many containers usually hold in all, as in "2 lattine di pelati (800 g)"."""
    return food.pack.times(amount.number) if food.pack and amount.number and amount.unit is Unit.CONTAINER else None


def _each_or_in_all(one: Amount, another: Amount, food: Food) -> Amount:
    """In "2 mozzarelle 125 g" the weight is of each, in "3 mele 500 g" of all: the weight of a piece tells."""
    count, weight = (another, one) if one.unit in MEASURES else (one, another)
    if count.unit in MEASURES or weight.unit not in MEASURES or not count.number or not weight.number:
        return Amount(fault=Reason.UNCLEAR_AMOUNT)
    each = count.times(weight)
    usual = food.convert(Quantity.of(1, count.unit or Unit.PIECE), weight.unit or Unit.G)
    usual = usual or food.convert(Quantity.of(1, Unit.CONTAINER), weight.unit or Unit.G)
    if count.number == 1:
        return weight
    if usual and count.number > 1 and weight.number <= usual * Fraction(5, 4):
        return each
    if usual and count.number > 1 and Fraction(3, 4) <= weight.number / (usual * count.number) <= Fraction(3, 2):
        return weight
    return replace(weight, other=each.number)


def _lacks_its_unit(amount: Amount, food: Food, name: str) -> bool:
    """Whether the number is hardly one of pieces: "500 pasta", "200 mozzarella"."""
    if food.is_own or amount.number is None or amount.number < _TOO_MANY_TO_COUNT:
        return False
    is_singular = any(fold(name) == fold(names.singular) for names in food.names.values())
    return is_singular or Unit.PIECE not in food.grams


def _item(entry: Entry, food: Food, quantity: Quantity) -> Item:
    if not entry.details:
        return Item(food=food.id, quantity=quantity)
    last_first = entry.details[::-1]
    dated = next((part for part in last_first if part.kind in DATES), None)
    place = next((part for part in last_first if part.kind in _PLACES), None)
    price = next((part.price for part in last_first if part.price), None)
    return Item(
        food=food.id,
        quantity=quantity,
        place=_PLACES[place.kind] if place else None,
        spot=place.spot if place else "",
        which=next((_WHICH[part.kind] for part in last_first if part.kind in _WHICH), None),
        expires=dated.day if dated else None,
        use_by=_USE_BY.get(dated.kind) if dated else None,
        opened=any(part.kind is Kind.OPENED for part in last_first),
        price=_paid(price, entry, food, quantity) if price else None,
    )


def _paid(price: Price, entry: Entry, food: Food, quantity: Quantity) -> Fraction | None:
    """For the whole amount."""
    if price.is_each:
        counts = (
            part.amount.packs or part.amount.number
            for part in entry.amounts
            if part.amount and (part.amount.packs or part.amount.unit not in MEASURES)
        )
        return price.money * (next(counts, None) or 1)
    if price.of is None or price.of.amount is None:
        return price.money
    bought = food.convert(quantity, price.of.unit)
    return bought and price.money * bought / price.of.amount


def food_called(name: str, language: str) -> FoodId:
    """What a whole name means in this house."""
    return dialect_in_use.get().meaning(name) or find(name, language).food


def exactly_called(name: str, language: str) -> FoodId | None:
    """The food with just this name in this house: in America, "chips" are crisps."""
    return dialect_in_use.get().meaning(without_article(name, language)) or exact(name, language)


def without_article(text: str, language: str) -> str:
    words = Words(text.strip(" \"'“”«».!"), language)
    start = words.skip("amounts", "article", 0) or words.skip("numbers", "one", 0)
    return words.cut(start, words.count).strip("\"'“”«» ")
