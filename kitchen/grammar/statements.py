"""What one clause says of the pantry."""

from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import groupby

from kitchen import catalogue
from kitchen.food import Aisle, FoodId
from kitchen.grammar.ambiguity import is_unsure, may_ask, may_be_eaten, may_be_part
from kitchen.grammar.clauses import Clause
from kitchen.grammar.conditions import COUNTING, all_before, as_meant, has_what_it_needs, suits
from kitchen.grammar.entries import Entry, entries_of
from kitchen.grammar.groceries import Doubt, Groceries, Unread, read_entry
from kitchen.grammar.parts import SEPARATORS, Kind, Part
from kitchen.grammar.sureness import Reading, as_groceries, item_of
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Words, listed, says
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.stock.verb import Verb


@dataclass(frozen=True, slots=True)
class Booking:
    verb: Verb
    groceries: Groceries
    may_be_part: bool = False  # "2 boiled eggs", a bare list, "threw away some": perhaps not all of these foods
    shares: tuple[Item, ...] = ()  # "half the milk": each amount is a fraction of what there is
    unnamed: Quantity | None = None  # "I used 2 of them": so much of the food that was last spoken of
    is_unsure: bool = False  # the likelier of two readings, for a person to confirm
    may_ask: bool = False  # "c'è del tonno" may have lost its question mark
    may_be_eaten: bool = False  # "grabbed a banana", from the shop or from the bowl
    maybe_names: frozenset[str] = frozenset()  # folded: "Priya bought" is sure only where there is a Priya
    corrects: bool = False  # "actually I used 3 eggs"

    @property
    def stands_alone(self) -> bool:
        """Whether its verb and groceries are all that it says."""
        return not (self.shares or self.unnamed or self.is_unsure or self.maybe_names or self.corrects)


def bookings_of(
    words: Words, clause: Clause, today: date, bought: date | None, kept: Container[FoodId]
) -> list[Booking] | None:
    """One booking, or more where its foods fare differently: "used 2 eggs and the last of the milk"."""
    clause = as_meant(words, clause)
    if not (verb := clause.verb) or not suits(words, clause, verb, today):
        return None
    if clause.names_nothing:
        return _of_no_name(words, clause, verb)
    if not (clause.head or any(part.food for part in clause.parts)):
        return None  # plain talk, which is not worth searching for typos
    parts, shares = _without_shares(words, clause.parts)
    entries = entries_of(words, parts)
    read = [each for entry in entries if not isinstance(each := read_entry(words, entry), Unread)]
    if not read or len(read) < len(entries) or not (readings := as_groceries(words, clause, verb, entries, read, kept)):
        return None
    items = [item_of(reading) for reading in readings]
    share_of = {next((at for at, one in enumerate(entries) if one.end > end), -1): share for end, share in shares}
    counted = [item.quantity.amount is not None or at in share_of for at, item in enumerate(items)]
    if -1 in share_of or not has_what_it_needs(words, clause, entries, items, counted):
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
        may_be_part=may_be_part(words, clause, verb, entries, items),
        is_unsure=is_unsure(words, clause, entries, items, today),
        may_be_eaten=may_be_eaten(words, clause, items),
        may_ask=may_ask(words, clause, items),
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


def _fate(
    words: Words, clause: Clause, verb: Verb, entry: Entry, reading: Reading, share: Fraction | None
) -> _Fate | None:
    item = item_of(reading)
    if share:
        if verb is Verb.BOUGHT or isinstance(reading, Doubt) or item.quantity != SOME:
            return None
        verb = Verb.USED if verb is Verb.FINISHED else verb
        return _Fate(verb, item.but(quantity=Quantity.of(share)), is_a_share=not _is_one_piece(words, entry, item))
    if whole := all_before(clause, entry):
        is_last = says(words, "last", whole.start, whole.end)
        if verb in COUNTING and is_last and item.quantity == SOME:
            return (
                _Fate(verb, _changed(reading, quantity=Quantity.of(1))) if _is_one_piece(words, entry, item) else None
            )
        if verb not in (*COUNTING, Verb.BOUGHT) and (is_last or item.quantity == SOME):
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
    is_sold_in_parts = food.pack and (food.convert(food.pack, Unit.PIECE) or 1) < 1  # a bag of romaine
    return food.is_counted and not (is_plural or is_sold_in_parts) and food.aisle is not Aisle.MEAT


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
        return [Booking(verb, Groceries(), unnamed=SOME)] if is_about_it and verb not in COUNTING else None
    (amount,) = amounts
    if amount.reason or amount.other or amount.number is None or clause.before in ("made", "put", "found", "have"):
        return None
    verb = Verb.USED if verb is Verb.FINISHED else verb
    return [
        Booking(
            verb,
            Groceries(),
            unnamed=amount.quantity,
            is_unsure=clause.before == "counted" or clause.after == "expired",
        )
    ]
