"""What a thumb does to a sentence: shorthand, and one word mistyped."""

import re
from collections.abc import Iterator
from functools import cache

from kitchen.data import FOLDER, read_toml
from kitchen.grammar.phrases import LONGEST, known_words
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.text import fold

_WORD = re.compile(r"(?<![\w'])\w+(?![\w'])")
_SHORTEST = 6  # letters; a shorter word is too often a slip away from another: "perso", "preso"
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {key: row[max(0, at - 1) : at] + row[at + 1 : at + 2] for row in _KEYBOARD for at, key in enumerate(row)}


def in_full(text: str, language: str) -> str:
    """With its shorthand spelled out."""
    shorthand = _shorthand(language)
    return _WORD.sub(lambda word: shorthand.get(fold(word[0]), word[0]), text) if len(text) <= LONGEST else text


def respellings(text: str, language: str) -> Iterator[str]:
    """The text with one strange word made into one of the templates' own, for each that could be."""
    known, foods = known_words(language), food_words(language).vocabulary
    for word in _WORD.finditer(fold(text)) if len(text) <= LONGEST else ():
        if word[0] not in known and word[0] not in foods:
            meant = [one for one in _by_ends(language).get(_ends(word[0]), ()) if _is_a_slip(word[0], one)]
            if len(meant) == 1:
                yield text[: word.start()] + meant[0] + text[word.end() :]


def _is_a_slip(typed: str, meant: str) -> bool:
    """Two letters swapped, one dropped or doubled, or the key beside it."""
    at = next((at for at, (one, other) in enumerate(zip(typed, meant, strict=False)) if one != other), None)
    if at is None:
        return False
    key, rest = typed[at], typed[at + 1 :]
    return meant[at:] in (
        rest[:1] + key + rest[1:],
        meant[at] + key + rest,
        rest if key == typed[at - 1] else None,
        *(beside + rest for beside in _NEIGHBOURS.get(key, "")),
    )


def _ends(word: str) -> str:
    """A slip leaves them alone. Another last letter is another tense or person."""
    return word[0] + word[-1]


@cache
def _by_ends(language: str) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for word in known_words(language):
        if len(word) >= _SHORTEST:
            index.setdefault(_ends(word), []).append(word)
    return index


@cache
def _shorthand(language: str) -> dict[str, str]:
    return dict(read_toml(language, "shorthand.toml")) if (FOLDER / language / "shorthand.toml").exists() else {}
