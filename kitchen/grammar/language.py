"""Which language a message is in, where its small words give it away."""

import re
from functools import lru_cache

from kitchen.data import LANGUAGES
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import word_list


@lru_cache(maxsize=256)  # the check for restrictions asks several times a message
def language_of(text: str) -> str | None:
    """None unless it is plain: "ok" or "pasta" should change nobody's language."""
    words = set(re.findall(r"[^\W\d_]+", fold(text[:400])))
    counts = ((len(words.intersection(word_list("manners", "markers", one))), one) for one in LANGUAGES)
    (best, language), (second, _), *_ = sorted(counts, reverse=True)
    return language if best >= 2 and best > 2 * second else None
