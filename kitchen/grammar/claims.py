"""Words that say a change was made, or ask for one. They are in `data/<language>/claims.toml`."""

import re
from functools import cache

from kitchen.data import LANGUAGES, read_toml
from kitchen.lexicon.text import fold

_SENTENCE = re.compile(r".+?(?:[.!?]\s+|\n+|$)", re.DOTALL)
_CLAUSE = re.compile(r"(?:[^.,;:!?\n—–]|[.,:](?=\d))+\??")
_LONGEST_CLAUSE = 200  # characters that are read of each; it keeps reading linear in the length of the text


def claims_a_change(text: str) -> bool:
    """Whether the speaker says that they have noted, added or removed something, or will."""
    return any(map(_claims, _SENTENCE.findall(text)))


def without_claims(text: str) -> str:
    return "".join(sentence for sentence in _SENTENCE.findall(text) if not _claims(sentence)).strip()


def asks_for_a_change(text: str) -> bool:
    return _pattern("request").search(fold(text)) is not None


def _statements(text: str) -> list[str]:
    """The clauses that are not questions."""
    return [clause.strip() for clause in _CLAUSE.findall(text) if not clause.endswith("?")]


def _claims(sentence: str) -> bool:
    folded = fold(sentence).replace("*", "")
    for clause in _statements(folded):
        claim = _pattern("claim").search(clause, 0, _LONGEST_CLAUSE)
        if claim and not _pattern("denial").search(clause[: claim.end() + len(" nothing")]):
            return not _pattern("offer").search(folded)
    return False


@cache
def _pattern(key: str) -> re.Pattern[str]:
    """In any language, since a model does not always answer in the one that it should."""
    choices = []
    for language in LANGUAGES:
        words = read_toml(language, "claims.toml")
        choices.append("|".join(words[key]).format_map({name: f"(?:{rule})" for name, rule in words["rules"].items()}))
    return re.compile(rf"\b(?:{'|'.join(choices)})(?!\w)")
