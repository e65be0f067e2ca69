"""A trip to the shops, as it is told: "back from Kroger, got everything but the milk, plus some beer, $84".

It is a row of the pieces in `grammar/trips.toml`, in any order. Their kinds:

- `shopped`, and a `haul`, which goes on to name its things;
- `there`, where they are still in the shop;
- `all`, and `rest` where that does not say that it was bought;
- `got` and `plus`, for what was bought besides;
- `sold_out`, and `but` where that has no verb;
- `cost` for what went on groceries, `spent` for what went on something, and a bare `sum`, which is a `total`
  where a mark sets it apart.
"""

import re
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cache

from kitchen.data import languages_from
from kitchen.grammar.days import past_day_at
from kitchen.grammar.groceries import read_items
from kitchen.grammar.phrases import LONGEST, could_be_sold
from kitchen.grammar.prices import read_money
from kitchen.grammar.shopping import Wanted, pattern, read_wanted, without_its_tail
from kitchen.grammar.shops import any_shop, known_shop
from kitchen.lexicon.templates import Wording, matches
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Words, tree
from kitchen.shopping.shopping_list import ShoppingList

_BREAK = re.compile(r"[.,;!] |\n")
_THINGS = ("missing", "extra")
_MOST_WORDS = 4  # in any other slot


@dataclass(frozen=True, slots=True)
class TripTold:
    kinds: frozenset[str] = frozenset()
    missing: tuple[Wanted, ...] = ()
    extra: tuple[Wanted, ...] = ()
    shops: tuple[str, ...] = ()
    sums: tuple[Fraction, ...] = ()
    days: tuple[date, ...] = ()
    doubts: int = 0  # the words that were taken for a name, though he knows no such thing or shop

    def __add__(self, other: "TripTold") -> "TripTold":
        return TripTold(
            self.kinds | other.kinds,
            self.missing + other.missing,
            self.extra + other.extra,
            self.shops + other.shops,
            self.sums + other.sums,
            self.days + other.days,
            self.doubts + other.doubts,
        )


def read_trip(text: str, shopping: ShoppingList, language: str, today: date) -> TripTold | None:
    """The whole text, with one shop, sum and day at most. Of several readings, the least doubtful."""
    if "?" in text or len(text) > LONGEST:
        return None
    wording = Wording(text)

    @cache
    def best_from(at: int, spoken: str) -> TripTold | None:
        ways = [TripTold()] if at == len(wording.words) else []
        pieces = matches(tree("trips", "pieces", spoken), wording, at)
        for (_, kind), end, slots in sorted(pieces, key=lambda one: (-one[1], len(one[2]))):
            is_short = all(last - first <= _MOST_WORDS for name, first, last in slots if name not in _THINGS)
            said = {name: wording.cut(first, last) for name, first, last in slots}
            if "amount" in said:  # "di latte ne ho presi 2 litri"
                said["extra"] = f"{said.pop('amount')} {said['extra']}"
            details = [_detail(*one, spoken, today) for one in said.items() if is_short and one[0] not in _THINGS]
            if end > at and is_short and all(details) and (rest := best_from(end, spoken)):
                things = [_things(*one, shopping, spoken, today) for one in said.items() if one[0] in _THINGS]
                runs_on = any(pattern("besides").search(fold(said[name])) for name in _THINGS if name in said)
                is_apart = kind == "sum" and at > 0 and _BREAK.search(wording.cut(at - 1, at + 1))
                kinds = frozenset({"total" if is_apart else kind})
                if all(things) and not runs_on:
                    ways.append(sum(filter(None, [*details, *things, rest]), TripTold(kinds)))
        fitting = (one for one in ways if max(len(one.shops), len(one.sums), len(one.days)) <= 1)
        return min(fitting, key=lambda one: one.doubts, default=None)

    return next(filter(None, (best_from(0, spoken) for spoken in languages_from(language))), None)


def besides(text: str, shopping: ShoppingList, language: str, today: date) -> TripTold | None:
    """A bare list, as what else came home."""
    return None if "?" in text else _things("extra", text, shopping, language, today)


def _things(name: str, text: str, shopping: ShoppingList, language: str, today: date) -> TripTold | None:
    """Names and no more: a price or a date is for the pantry's grammar."""
    things, unread = read_wanted(text := without_its_tail(text), language, today)
    if unread or not things or not read_wanted(_BREAK.split(text)[0], language, today)[0]:
        return None  # "preso tutto. latte 3 litri" does not name its things yet
    if any(item.price or item.expires for item in read_items(text, language, today).items):
        return None
    strange = [one for one in things if not (one.is_familiar and one.is_only_a_name)]
    names = [one.line.note or one.line.food for one in strange if one.line.note or not shopping.meant(one.line.food)]
    if not all(could_be_sold(one, language) for one in names):
        return None
    doubts = sum(len(one.split()) for one in names)
    if name == "extra":
        return TripTold(extra=tuple(things), doubts=doubts)
    return TripTold(missing=tuple(things), doubts=doubts) if all(one.is_bare for one in things) else None


def _detail(name: str, text: str, language: str, today: date) -> TripTold | None:
    if name in ("money", "price"):  # a whole number is no price without its currency
        is_a_price = any(map(str.isdecimal, text)) and not text.isdecimal()
        money = read_money(text, language) if name == "money" or is_a_price else None
        return TripTold(sums=(money,)) if money else None
    if name == "day":
        found = past_day_at(words := Words(text, language), 0, today)
        return TripTold(days=found[:1]) if found and found[1] == words.count else None
    shop = any_shop(text, language)
    return TripTold(shops=(shop,), doubts=0 if known_shop(text, language) else len(text.split())) if shop else None
