"""What the slots of a clause name: "I have 2 eggs" is about groceries, and "I have an Apple watch" is not."""

import re
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cache
from itertools import pairwise

from kitchen import catalogue
from kitchen.food import OWN, Aisle, Food
from kitchen.grammar.amounts import Amount, read_quantity
from kitchen.grammar.entries import Entry, entries_of, is_a_quality
from kitchen.grammar.food_spans import is_plural
from kitchen.grammar.groceries import Doubt, Unread, read_entry
from kitchen.grammar.parts import SEPARATORS, Kind, Part, marks_of
from kitchen.grammar.scanner import Scanner
from kitchen.grammar.shopping import is_no_food, pattern
from kitchen.grammar.units import MEASURES
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Vocabulary, Words, own
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.region import cached_by_dialect

_MOST_STRANGE_WORDS = 2
_SHORTEST_TYPO = 6
_WORDLIKE = re.compile(r"[^\W\d_]{2}[\w %'’&./-]+")
_IS = re.compile(r"\b(?:è|é|e')(?!\w)", re.IGNORECASE)  # folded, it would be the "e" that joins foods
_PACKS = (*MEASURES, Unit.CONTAINER)
_A_BITE = 25  # grams


@dataclass(frozen=True, slots=True)
class Thing:
    """One entry of a list, with what tells whether it is a food and how much of it is meant."""

    reading: Item | Doubt
    text: str
    strange_words: int
    is_food: bool  # surely, whether or not the catalogue has it
    is_like_a_food: bool  # a slip, or a kind of some food
    may_be_food: bool  # among other foods
    is_a_phrase: bool  # "the chicken at work"
    is_described: bool  # "the boiled eggs", which are not all the eggs
    may_be_a_dish: bool  # "the chili", "the pot roast"
    is_some: bool  # "a few apples"
    is_numbered: bool  # by more than an article
    is_one_piece: bool  # "the onion", but neither "the onions" nor "the milk"
    is_all: bool  # "all the eggs", "the last 2 eggs"
    may_be_a_clause: bool  # "compra latte": an unknown word, then a food
    is_spoilt: bool
    follows_an_and: bool
    ends_in_a_sum: bool  # "6 bagels. $142"
    share: Fraction | None  # "half the milk"

    @property
    def item(self) -> Item:
        return self.reading.item if isinstance(self.reading, Doubt) else self.reading

    @property
    def is_counted(self) -> bool:
        return self.item.quantity != SOME or self.is_all or self.share is not None


@dataclass(frozen=True, slots=True)
class Unnamed:
    """So much of the food that was last spoken of: "it", "2 of them", "the rest"."""

    quantity: Quantity = SOME
    is_all: bool = False


@cached_by_dialect  # the readings of one message share their slots
def read_things(text: str, language: str, today: date) -> tuple[Thing, ...] | Unnamed | None:
    """None unless every word is of a name, or of its amount, place, date or price."""
    words = Words(text, language)
    parts = Scanner(words, today, _marks(language)).parts()
    if not parts or parts[-1].kind is Kind.AND or _IS.search(text) or any(one.kind is Kind.BLOCKER for one in parts):
        return None
    for at, part in enumerate(parts):
        if part.kind is Kind.BOTH:  # "both avocados" are two, but "both eggs and milk" are not
            rest = parts[at + 1 :]
            if rest and not rest[0].amount and any(a.kind is Kind.AND and not b.amount for a, b in pairwise(rest)):
                return None
            parts[at] = Part(Kind.AMOUNT, part.start, part.end, Amount(Fraction(2)))
    if not any(part.kind is Kind.WORD and not _is_an_article(words, part) for part in parts):
        return _unnamed(words, parts)
    if any(
        part.kind is Kind.IT or (part.kind is Kind.ALL and then.kind is Kind.STOP)
        for part, then in pairwise([*parts, parts[-1]])
    ):
        return None  # "got it all. 3 lb of beef" is more than the beef
    shares = {part.end: share for part, then in pairwise(parts) if (share := _share(words, part, then))}
    things, after = [], 0
    for entry in entries_of(words, [part for part in parts if part.kind is not Kind.ALL and part.end not in shares]):
        if isinstance(reading := read_entry(words, entry), Unread):
            return None
        its = [part for part in parts if after <= part.start < entry.end]
        following = next((part for part in parts if part.start >= entry.end), None)
        is_apart = (not after or its[0].kind in SEPARATORS) and (not following or following.kind in SEPARATORS)
        share = next((shares[part.end] for part in its if part.end in shares), None)
        things.append(_thing(words, entry, reading, its, share, is_apart))
        after = entry.end
    return tuple(things) or None


def is_a_name(text: str, language: str, today: date) -> bool:
    """Whether a dish, a shop or a person could be called so: it has no verb, and no amount but "a"."""
    words = Words(text, language)
    parts = Scanner(words, today, _marks(language)).parts()
    is_plain = all(
        part.kind in (Kind.WORD, Kind.AND) or part.amount in (Amount(), Amount(Fraction(1))) for part in parts
    )
    return is_plain and any(part.kind is Kind.WORD for part in parts) and not _IS.search(text)


def _thing(
    words: Words, entry: Entry, reading: Item | Doubt, parts: list[Part], share: Fraction | None, is_apart: bool
) -> Thing:
    language, name = words.language, entry.spelled(words)
    item = reading.item if isinstance(reading, Doubt) else reading
    food, is_own = catalogue.food(item.food), item.food.startswith(OWN)
    chief = [part for part in entry.name if not is_a_quality(words, part) or part.food] or entry.name
    strange = [part for part in chief if not part.food]
    linking = [part for part in strange if words.opens("sentences", "function_words", part.start)]
    is_packed = item.quantity.unit in _PACKS and bool(entry.amounts) and entry.amounts[0].start < entry.name[0].start
    is_a_phrase = bool(linking) or (is_own and "/" in name)
    may_be_food = bool(_WORDLIKE.fullmatch(name)) and len(strange) <= _MOST_STRANGE_WORDS + is_packed
    is_in_a_strange_pack = (
        linking == chief[-2:-1] and chief[-1].food and words.opens("numbers", "of", chief[-1].start - 1)
    )
    # "2 vasetti di sugo alla Norma", "a flat of strawberries"
    may_be_food &= not is_a_phrase or (is_packed and strange != chief) or bool(is_in_a_strange_pack)
    # Only a separator sets an unknown word apart from a food: "ho perso 2 uova" is no list.
    may_be_food &= is_apart or is_packed
    may_be_food &= not (is_own and is_no_food(name) and not any(one.food for one in entry.name))
    is_a_kind = chief[0 if own(language, "sentences")["head_first"] else -1].food is not None
    is_a_slip = isinstance(reading, Doubt) and strange == chief and len(name) >= _SHORTEST_TYPO
    if any(part.kind is Kind.ALL and words.has("sentences", "last", part.start, part.end) for part in parts):
        reading = item.but(quantity=SOME) if isinstance(reading, Item) else reading
    amounts = [part for part in entry.amounts if part.amount and part.amount.number]
    is_numbered = any(words.skip("numbers", "one", part.start) < part.end for part in amounts)
    is_spoilt = any(part.kind is Kind.SPOILT for part in parts)
    is_sold_in_parts = food.pack and (food.convert(food.pack, Unit.PIECE) or 1) < 1  # a bag of romaine
    # After a comma or an "and", "opened" is sooner a verb.
    may_be_a_verb = len(parts) > 1 and parts[0].kind in SEPARATORS and parts[1].kind is Kind.OPENED
    return Thing(
        reading,
        words.cut(entry.start, entry.end),
        strange_words=max(len(strange), is_own) + may_be_a_verb,
        is_food=not is_own or (may_be_food and is_packed),
        is_like_a_food=may_be_food and (is_a_slip or is_a_kind) and (is_packed or not is_a_phrase),
        may_be_food=may_be_food,
        is_a_phrase=is_a_phrase,
        is_described=len(entry.name) > 1 or is_spoilt,
        may_be_a_dish=item.quantity == SOME and bool(pattern("also_a_dish").fullmatch(fold(name))),
        is_some=any(one.amount == Amount() or words.opens("amounts", "partitive", one.start) for one in parts),
        is_numbered=is_numbered,
        is_one_piece=_can_be_halved(food) and not (is_plural(name, food.id) or is_sold_in_parts),
        is_all=any(part.kind is Kind.ALL for part in parts),
        may_be_a_clause=is_own and not entry.amounts and not chief[0].food and strange != chief,
        is_spoilt=is_spoilt,
        follows_an_and=any(part.kind is Kind.AND for part in parts),
        ends_in_a_sum=parts[-1].kind is Kind.PRICE and parts[-2].kind in SEPARATORS,
        share=share,
    )


def _unnamed(words: Words, parts: list[Part]) -> Unnamed | None:
    if not all(part.amount or part.kind in (Kind.IT, Kind.ALL, Kind.NEWEST, Kind.WORD) for part in parts):
        return None
    if not (amounts := " ".join(words.cut(part.start, part.end) for part in parts if part.amount)):
        kinds = {part.kind for part in parts}
        return Unnamed(is_all=Kind.ALL in kinds) if kinds <= {Kind.IT, Kind.ALL} else None
    quantity = read_quantity(amounts, words.language)
    return Unnamed(quantity) if quantity and quantity.amount else None


def _can_be_halved(food: Food) -> bool:
    """Nobody halves one shrimp, and "the chicken" is all that there is of it."""
    return food.is_counted and food.aisle is not Aisle.MEAT and food.grams.get(Unit.PIECE, _A_BITE) >= _A_BITE


def _share(words: Words, part: Part, name: Part) -> Fraction | None:
    """The half of "half the milk" or "metà farina", but not that of "mezza cipolla"."""
    amount = part.amount
    if not (amount and amount.number and amount.number < 1) or amount.unit or name.kind is not Kind.WORD:
        return None
    if not name.food:
        return amount.number if _is_an_article(words, name) else None
    food = catalogue.food(name.food)
    is_singular = fold(words.cut(name.start, name.end)) == fold(food.name(words.language, one=True))
    is_a_share = words.has("sentences", "share", name.start - 1, name.start) and not (
        is_singular and Unit.PIECE in food.grams
    )
    return amount.number if is_a_share else None


def _is_an_article(words: Words, part: Part) -> bool:
    return not part.food and any(words.opens("amounts", key, part.start) for key in ("article", "partitive"))


@cache
def _marks(language: str) -> Vocabulary[Kind]:
    """Of two readings of the same words, the first here wins."""
    return Vocabulary([*marks_of(language, "sentences"), *marks_of(language, "groceries")])
