"""Text as it is compared: no case, no accents, one kind of apostrophe."""

import unicodedata
from functools import cache

_APOSTROPHES = "’‘`´ʼ"


@cache
def _plain(character: str) -> str:
    return "'" if character in _APOSTROPHES else unicodedata.normalize("NFD", character.lower())[0]


def fold(text: str) -> str:
    """As long as the text, so that a match in it can be cut from the original."""
    return text.lower().replace("`", "'") if text.isascii() else "".join(map(_plain, text))


def tidy(text: str) -> str:
    """Composed accents, single spaces, and no emoji or invisible characters. Line breaks stay."""
    if not text.isascii():
        composed = unicodedata.normalize("NFC", text).replace("\ufe0f", "")
        text = "".join(" " if _is_decoration(character) else character for character in composed)
    return "\n".join(" ".join(line.split()) for line in text.strip().splitlines())


def _is_decoration(character: str) -> bool:
    return character not in "°´`" and unicodedata.category(character) in ("So", "Sk", "Cf", "Cs", "Co")


def is_latin(text: str) -> bool:
    """Whether at least half of its letters are of that alphabet."""
    letters = [unicodedata.name(character, "").startswith("LATIN") for character in text if character.isalpha()]
    return 2 * sum(letters) >= len(letters)
