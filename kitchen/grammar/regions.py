"""Countries and money, as people name them. The names are Unicode's, through Babel."""

from functools import cache

from babel import Locale
from babel.numbers import get_currency_symbol

from kitchen.data import FALLBACK, LANGUAGES
from kitchen.lexicon.food_words import words_of
from kitchen.lexicon.words import table, word_list


def read_country(text: str) -> str | None:
    """Its two letters."""
    return _countries().get(" ".join(word for word in words_of(text) if word not in word_list("manners", "articles")))


def read_currency(text: str) -> str | None:
    """Its sign, from that, its three letters or a familiar name."""
    text = text.strip()
    for names, sign in table(FALLBACK, "regions", "money"):
        if text.lower() in (sign, *names):
            return sign
    english = Locale("en")
    if text.upper() in english.currencies:
        return get_currency_symbol(text.upper(), english)
    return text if text in english.currency_symbols.values() else None


@cache
def _countries() -> dict[str, str]:
    named = [(code, name) for one in LANGUAGES for code, name in Locale(one).territories.items() if code.isalpha()]
    named += [(code, name) for names, code in table(FALLBACK, "regions", "countries") for name in names]
    return {" ".join(words_of(name)): code for code, both in named for name in (both, code)}
