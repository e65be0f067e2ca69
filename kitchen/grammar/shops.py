"""Shops, as people name them."""

import re
from functools import cache
from string import capwords

from kitchen.data import read_toml
from kitchen.food import FoodId
from kitchen.grammar.clauses import gaps
from kitchen.lexicon.names import mentions
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Words
from kitchen.region import dialect_in_use
from kitchen.shopping.shopping_list import ShoppingList

_LONGEST_NAME = 30
_MOST_WORDS = 3


def known_shop(text: str, language: str) -> str:
    """The whole text as a chain, a kind of shop or one that the household has named; otherwise nothing."""
    shops = {_key(shop): shop for shop in dialect_in_use.get().shops.values()} | _usual()
    return shops.get(_key(text)) or shops.get(_key(_without_lead(text, language)), "")


def any_shop(text: str, language: str) -> str:
    """Also a short name that can be nothing else."""
    if known := known_shop(text, language):
        return known
    words = Words(name := _without_lead(text, language), language)
    is_a_name = name[:1].isalpha() and len(name.split()) <= _MOST_WORDS and len(name) <= _LONGEST_NAME
    is_more = mentions(name, language) or words.has("sentences", "function_words") or words.has("groceries", "no_shop")
    return (capwords(name) if name.islower() else name) if is_a_name and not is_more else ""


def by_shop(text: str, language: str) -> list[tuple[str, str]]:
    """The things for each shop that is named: "Costco: eggs", "eggs at Costco, and ham at Aldi". Then any others."""
    heading, colon, rest = text.partition(":")
    if colon and (shop := known_shop(heading, language)):
        return [(rest.strip(), shop)]
    found, start, last = [], 0, 0
    for end, after in (*gaps(text, language), (len(text), len(text))):
        before, words, last = text[start:last], Words(text[last:end], language), after
        for at in range(max(words.count - 2 * _MOST_WORDS, not before), words.count):
            is_announced = words.opens("groceries", "before_a_shop", at)
            if is_announced and (shop := known_shop(words.cut(at, words.count), language)):
                found.append((before + words.cut(0, at), shop))
                start = after
                break
    return [*found, (text[start:], "")] if text[start:] or not found else found


def shops_of(shopping: ShoppingList) -> dict[FoodId, str]:
    """Where each thing on the list is to be bought, or usually is."""
    usual = dialect_in_use.get().shops
    return {line.food: shop for line in shopping.lines.values() if (shop := line.shop or usual.get(line.food))}


def _without_lead(text: str, language: str) -> str:
    words = Words(text, language)
    start = words.skip("groceries", "before_a_shop", 0)
    return words.cut(words.skip("amounts", "article", start), words.count)


def _key(name: str) -> str:
    return re.sub(r"\W", "", fold(name)).removesuffix("s")


@cache
def _usual() -> dict[str, str]:
    return {_key(shop): shop for shops in read_toml("shops.toml").values() for shop in shops}
