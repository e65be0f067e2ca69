"""Which language a message is in, where its small words give it away."""

import re
from functools import cache

from kitchen.data import LANGUAGES, read_toml
from kitchen.lexicon.text import fold


def language_of(text: str) -> str | None:
    """None unless it is plain: "ok" or "pasta" should change nobody's language."""
    words = set(re.findall(r"[^\W\d_]+", fold(text[:400])))
    (best, language), (second, _), *_ = sorted(((len(words & _markers(one)), one) for one in LANGUAGES), reverse=True)
    return language if best >= 2 and best > 2 * second else None


@cache
def _markers(language: str) -> frozenset[str]:
    return frozenset(read_toml(language, "manners.toml")["markers"].split())
