"""Shops, as people name them."""

import re
from fractions import Fraction
from functools import cache
from string import capwords

from kitchen.data import read_toml
from kitchen.food import FoodId
from kitchen.grammar.prices import price_at
from kitchen.lexicon.names import mentions
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Words, listed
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
    others = listed(language, "sentences", "function_words"), listed(language, "groceries", "no_shop")
    is_a_name = name[:1].isalpha() and len(name.split()) <= _MOST_WORDS and len(name) <= _LONGEST_NAME
    is_more = mentions(name, language) or any(one.at(words, at) for one in others for at in range(words.count))
    return (capwords(name) if name.islower() else name) if is_a_name and not is_more else ""


def without_shop(text: str, language: str) -> tuple[str, str]:
    """ "Eggs at Costco" and "Costco: eggs" are the eggs, and Costco."""
    heading, colon, rest = text.partition(":")
    if colon and (shop := known_shop(heading, language)):
        return rest.strip(), shop
    words, lead = Words(text, language), listed(language, "groceries", "before_a_shop")
    for at in range(max(words.count - 2 * _MOST_WORDS, 1), words.count):
        if lead.at(words, at) and (shop := known_shop(words.cut(at, words.count), language)):
            return words.cut(0, at), shop
    return text, ""


def shops_of(shopping: ShoppingList) -> dict[FoodId, str]:
    """Where each thing on the list is to be bought, or usually is."""
    usual = dialect_in_use.get().shops
    return {line.food: shop for line in shopping.lines.values() if (shop := line.shop or usual.get(line.food))}


def read_money(text: str, language: str) -> Fraction | None:
    """The whole text as a sum: "$143.27", "50 euro", "60"."""
    words = Words(f"paid {text}", language)
    found = price_at(words, 0)
    return found[0].money if found and found[1] == words.count and not (found[0].of or found[0].is_each) else None


def _without_lead(text: str, language: str) -> str:
    words = Words(text, language)
    start = listed(language, "groceries", "before_a_shop").past(words, 0)
    return words.cut(listed(language, "amounts", "article").past(words, start), words.count)


def _key(name: str) -> str:
    return re.sub(r"\W", "", fold(name)).removesuffix("s")


@cache
def _usual() -> dict[str, str]:
    return {_key(shop): shop for shops in read_toml("shops.toml").values() for shop in shops}
