"""Countries and money, as people name them. The names are Unicode's, through Babel."""

from functools import cache

from babel import Locale
from babel.numbers import get_currency_symbol

from kitchen.data import LANGUAGES
from kitchen.lexicon.food_words import words_of

_ARTICLES = frozenset({"the", "il", "l", "la", "gli", "i"})
_FAMILIAR_COUNTRIES = {"usa": "US", "america": "US", "u s": "US", "uk": "GB", "britain": "GB", "england": "GB"}
_FAMILIAR_MONEY = {"$": "dollar dollars dollari dollaro", "£": "pound pounds sterling sterline", "€": "euro euros"}


def read_country(text: str) -> str | None:
    """Its two letters."""
    return _countries().get(" ".join(word for word in words_of(text) if word not in _ARTICLES))


def read_currency(text: str) -> str | None:
    """Its sign, from that, its three letters or a familiar name."""
    text = text.strip()
    if sign := next((sign for sign, names in _FAMILIAR_MONEY.items() if text.lower() in (sign, *names.split())), None):
        return sign
    return get_currency_symbol(text.upper(), "en") if text.upper() in Locale("en").currencies else None


@cache
def _countries() -> dict[str, str]:
    named = [(code, name) for one in LANGUAGES for code, name in Locale(one).territories.items() if code.isalpha()]
    return {" ".join(words_of(name)): code for code, both in named for name in (both, code)} | _FAMILIAR_COUNTRIES
