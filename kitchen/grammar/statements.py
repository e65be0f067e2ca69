"""What one clause says of the pantry."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import groupby

from kitchen import catalogue
from kitchen.food import Aisle, FoodId
from kitchen.grammar.amounts import Amount
from kitchen.grammar.clauses import Clause
from kitchen.grammar.entries import Entry, entries_of
from kitchen.grammar.food_spans import food_at
from kitchen.grammar.groceries import Doubt, Groceries, Unread, read_entry
from kitchen.grammar.parts import PLACES, SEPARATORS, Kind, Part
from kitchen.grammar.sureness import Reading, as_groceries, is_a_list, item_of
from kitchen.grammar.text import fold
from kitchen.grammar.verbs import NEEDING_AMOUNTS, Verb
from kitchen.grammar.words import Words, listed, says
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity, Unit

_RAW = (Aisle.PRODUCE, Aisle.MEAT, Aisle.FISH, Aisle.GRAINS, Aisle.TINS)
_COUNTING = (Verb.HAVE, Verb.LEFT)
_EGG = FoodId("egg")


@dataclass(frozen=True, slots=True)
class Booking:
    verb: Verb
    groceries: Groceries
    may_be_part: bool = False  # "2 boiled eggs", a bare list, "threw away some": perhaps not all of these foods
    shares: tuple[Item, ...] = ()  # "half the milk": each amount is a fraction of what there is
    unnamed: Quantity | None = None  # "I used 2 of them": so much of the food that was last spoken of
    is_unsure: bool = False  # the likelier of two readings, for a person to confirm
    may_ask: bool = False  # "c'è del tonno" may have lost its question mark
    corrects: bool = False  # "actually I used 3 eggs"

    @property
    def stands_alone(self) -> bool:
        """Whether its verb and groceries are all that it says."""
        return not (self.shares or self.unnamed or self.is_unsure or self.corrects)


def bookings_of(words: Words, clause: Clause, today: date, bought: date | None) -> list[Booking] | None:
    """One booking, or more where its foods fare differently: "used 2 eggs and the last of the milk"."""
    clause = _with_zero_as_none(clause)
    if not (verb := clause.verb) or not _suits(words, clause, verb):
        return None
    if clause.names_nothing:
        return _of_no_name(words, clause, verb)
    if not (clause.head or any(part.food for part in clause.parts)):
        return None  # plain talk, which is not worth searching for typos
    parts, shares = _without_shares(words, clause.parts)
    entries = entries_of(words, parts)
    read = [each for entry in entries if not isinstance(each := read_entry(words, entry), Unread)]
    if not read or len(read) < len(entries) or not (readings := as_groceries(words, clause, verb, entries, read)):
        return None
    items = [item_of(reading) for reading in readings]
    share_of = {next((at for at, one in enumerate(entries) if one.end > end), -1): share for end, share in shares}
    counted = [item.quantity.amount is not None or at in share_of for at, item in enumerate(items)]
    if -1 in share_of or not _has_what_it_needs(words, clause, entries, items, counted):
        return None
    fates = [
        _fate(words, clause, verb, entry, reading, share_of.get(at))
        for at, (entry, reading) in enumerate(zip(entries, readings, strict=True))
    ]
    if None in fates:
        return None
    whole = Booking(
        verb,
        Groceries(),
        may_be_part=_may_be_part(words, clause, verb, entries, items),
        is_unsure=_is_unsure(words, clause, entries, items),
        may_ask=_may_ask(words, clause, items),
    )
    day = bought if verb is Verb.BOUGHT and bought != today else None
    return [_filled(whole, its, list(run), day) for its, run in groupby(filter(None, fates), lambda fate: fate.verb)]


@dataclass(frozen=True, slots=True)
class _Fate:
    verb: Verb
    reading: Reading
    is_a_share: bool = False


def _filled(booking: Booking, verb: Verb, fates: list[_Fate], bought: date | None) -> Booking:
    changes = {"bought": bought} if bought else {"expires": None, "use_by": None} if verb is Verb.WASTED else {}
    readings = [_changed(fate.reading, **changes) for fate in fates if not fate.is_a_share]
    shares = tuple(item_of(fate.reading) for fate in fates if fate.is_a_share)
    return replace(booking, verb=verb, groceries=Groceries.of(readings), shares=shares)


def _changed(reading: Reading, **changes: object) -> Reading:
    if isinstance(reading, Item):
        return reading.but(**changes)
    return Doubt(reading.text, reading.item.but(**changes), tuple(one.but(**changes) for one in reading.choices))


def _with_zero_as_none(clause: Clause) -> Clause:
    """To have "0 uova" is to have finished them."""
    amounts, foods = [part for part in clause.parts if part.amount], sum(bool(part.food) for part in clause.parts)
    if clause.verb not in _COUNTING or foods != 1 or [part.amount for part in amounts] != [Amount(Fraction(0))]:
        return clause
    return Clause("finished", [part for part in clause.parts if not part.amount], head=clause.head or amounts[0])


def _suits(words: Words, clause: Clause, verb: Verb) -> bool:
    if verb is not Verb.WASTED and any(part.kind is Kind.SPOILT for part in clause.parts):
        return False
    return verb is not Verb.BOUGHT or not says(words, "from_home")


def _has_what_it_needs(
    words: Words, clause: Clause, entries: list[Entry], items: list[Item], counted: list[bool]
) -> bool:
    key, is_placed = clause.before, any(part.kind in PLACES for part in clause.parts)
    if not clause.head:
        return is_a_list(words, clause, entries, items)
    if clause.after:
        return True
    if key == "counted" and any(part.kind in SEPARATORS or part.price for part in clause.parts[:-1]):
        return False
    if key in ("added", "found"):
        return any(counted) or is_placed or (key == "added" and len(items) > 1)
    if key in NEEDING_AMOUNTS and not all(
        is_counted or _is_all(clause, entry) for is_counted, entry in zip(counted, entries, strict=True)
    ):
        return (clause.head.names_a_dish and any(counted)) or (key == "had" and says(words, "meal"))
    if key == "made" and not clause.head.names_a_dish:
        return all(_is_raw(words, item) for item in items)
    if key == "put":
        return not is_placed and (says(words, "destination", clause.head.end) or says(words, "purpose"))
    if key == "broken":
        return all(catalogue.is_a(item.food, _EGG) or item.quantity.unit is not Unit.PIECE for item in items)
    return key != "counted" or clause.has_a_topic


def _is_raw(words: Words, item: Item) -> bool:
    """Whether it went into the pan, as "200 g of rice" does; "12 muffins" and "a salad" came out."""
    food = catalogue.food(item.food)
    if food.id == _EGG:
        return True
    is_one = item.quantity == Quantity.of(1) and food.name(words.language) == food.name(words.language, one=True)
    is_packed = item.quantity.unit is Unit.CONTAINER and food.aisle is Aisle.TINS
    return food.aisle in _RAW and not (is_one or is_packed or (food.contains and food.aisle is not Aisle.GRAINS))


def _is_all(clause: Clause, entry: Entry) -> Part | None:
    """The "all the" or "the last" that stands right before this food."""
    before = [part for part in clause.parts if part.end <= entry.start]
    return before[-1] if before and before[-1].kind is Kind.ALL else None


def _fate(
    words: Words, clause: Clause, verb: Verb, entry: Entry, reading: Reading, share: Fraction | None
) -> _Fate | None:
    item = item_of(reading)
    if share:
        if verb is Verb.BOUGHT or isinstance(reading, Doubt) or item.quantity != SOME:
            return None
        verb = Verb.USED if verb is Verb.FINISHED else verb
        return _Fate(verb, item.but(quantity=Quantity.of(share)), is_a_share=not _is_one_piece(words, entry, item))
    if whole := _is_all(clause, entry):
        is_last = says(words, "last", whole.start, whole.end)
        if verb in _COUNTING and is_last and item.quantity == SOME:
            return (
                _Fate(verb, _changed(reading, quantity=Quantity.of(1))) if _is_one_piece(words, entry, item) else None
            )
        if verb not in (*_COUNTING, Verb.BOUGHT) and (is_last or item.quantity == SOME):
            return _Fate(Verb.FINISHED if verb is Verb.USED else verb, _changed(reading, quantity=SOME))
    if verb is Verb.FINISHED and (
        item.quantity != SOME or (entry.amounts and clause.before not in ("lacking", "without"))
    ):
        return _Fate(Verb.USED, reading)
    return None if clause.before in ("eaten", "had") and _is_a_serving(item) else _Fate(verb, reading)


def _is_one_piece(words: Words, entry: Entry, item: Item) -> bool:
    """Whether the name is of one thing that is counted: "the onion", but neither "the onions" nor "the milk"."""
    food, said = catalogue.food(item.food), fold(entry.spelled(words))
    is_plural = any(said == fold(names.plural) != fold(names.singular) for names in food.names.values())
    return food.is_counted and not is_plural and food.aisle is not Aisle.MEAT


def _is_a_serving(item: Item) -> bool:
    """Who drank "a coffee" did not drink the pack."""
    food = catalogue.food(item.food)
    return (
        item.quantity != SOME and item.quantity.unit is Unit.PIECE and not food.is_own and Unit.PIECE not in food.grams
    )


def _without_shares(words: Words, parts: list[Part]) -> tuple[list[Part], list[tuple[int, Fraction]]]:
    """Without "all the", nor the "half" of "half the milk", which is returned with where it ends."""
    kept, shares = [], []
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        amount = part.amount
        if amount and amount.number and amount.number < 1 and not amount.unit and _is_of_the_stock(words, following):
            shares.append((part.end, amount.number))
        elif part.kind is not Kind.ALL:
            kept.append(part)
    return kept, shares


def _is_of_the_stock(words: Words, name: Part | None) -> bool:
    if name is None or name.kind is not Kind.WORD:
        return False
    if name.food:  # "metà farina", but not "mezza cipolla"
        food = catalogue.food(name.food)
        is_singular = fold(words.cut(name.start, name.end)) == fold(food.name(words.language, one=True))
        return says(words, "share", name.start - 1, name.start) and not (is_singular and Unit.PIECE in food.grams)
    return any(listed(words.language, "amounts", key).at(words, name.start) for key in ("article", "partitive"))


def _may_be_part(words: Words, clause: Clause, verb: Verb, entries: list[Entry], items: list[Item]) -> bool:
    if verb is Verb.WASTED:
        partitive = listed(words.language, "amounts", "partitive")
        is_some = any(part.amount == Amount() or partitive.at(words, part.start) for part in clause.parts)
        is_picked_out = any(part.kind is Kind.SPOILT for part in clause.parts) or any(len(e.name) > 1 for e in entries)
        return is_some or (is_picked_out and any(catalogue.food(item.food).is_counted for item in items))
    is_described = any(len(entry.name) > 1 for entry in entries) or any(one.expires or one.opened for one in items)
    if verb is Verb.LEFT and any(part.amount == Amount() for part in clause.parts):
        return True  # "ne è rimasta poca"
    return verb in _COUNTING and (is_described or clause.before == "found" or not clause.head or says(words, "partly"))


def _is_unsure(words: Words, clause: Clause, entries: list[Entry], items: list[Item]) -> bool:
    if clause.verb is Verb.FINISHED and any(len(entry.name) > 1 for entry in entries):
        return True  # the boiled eggs are not all the eggs
    if clause.after or not clause.head:
        return False
    if clause.before == "had":
        is_a_snack = all(item.quantity.amount == 1 for item in items)
        is_eaten = is_a_snack or says(words, "meal") or any(part.kind is Kind.ALL for part in clause.parts)
        return not is_eaten or any(
            item.quantity == SOME and not _is_all(clause, one) for item, one in zip(items, entries, strict=True)
        )
    if clause.before == "put":  # in the soup, or only in the bowl
        return not (says(words, "dish") or any(food_at(words, at) for at in range(entries[-1].end, words.count)))
    return clause.before == "lacking"


def _may_ask(words: Words, clause: Clause, items: list[Item]) -> bool:
    if clause.verb is not Verb.HAVE or not clause.head or len(items) > 1 or items[0].quantity != SOME:
        return False
    return says(words, "may_ask", clause.head.start, clause.head.start + 1) and not items[0].expires


def _of_no_name(words: Words, clause: Clause, verb: Verb) -> list[Booking] | None:
    """ "Ne ho usate 2", "threw it away"."""
    said = [part for part in clause.parts if part.kind not in SEPARATORS]
    is_all = bool(said) and said[0].kind is Kind.ALL
    amounts = [part.amount for part in said if part.amount]
    if not clause.head or len(said) > len(amounts) + is_all or len(amounts) > 1 or clause.head.names_a_dish:
        return None
    if is_all and verb in (Verb.USED, Verb.FINISHED):
        return [Booking(Verb.FINISHED, Groceries(), unnamed=SOME)]
    if not amounts:
        is_about_it = verb is Verb.WASTED or says(words, "about_it", clause.head.start, clause.head.end)
        return [Booking(verb, Groceries(), unnamed=SOME)] if is_about_it and verb not in _COUNTING else None
    (amount,) = amounts
    if amount.reason or amount.other or amount.number is None or clause.before in ("made", "put", "found", "have"):
        return None
    verb = Verb.USED if verb is Verb.FINISHED else verb
    return [Booking(verb, Groceries(), unnamed=amount.quantity, is_unsure=clause.before in ("counted", "had"))]
