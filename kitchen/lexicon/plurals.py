"""A name that a household gave, after "1" and after "2"."""

import re

from kitchen.food import Names
from kitchen.lexicon.food_words import food_words

# On the last word of an English name; the first that fits.
_TO_ONE = (
    ("(?<=ill|hil)ies$", "i"),
    ("(?<=[rt])ies$", "y"),
    ("(?<=loa|lea|hal)ves$", "f"),
    ("(?<=to|go|ch|sh|ss|ox)es$", ""),
    ("(?<![su])s$", ""),
)
_TO_MANY = (("(?<=[^aeiou])y$", "ies"), ("(?<=loa|lea|hal)f$", "ves"), ("(?<=to|ch|sh|ox)$", "es"), ("(?<!s)$", "s"))
_UNCHANGING = ("zucchini", "shrimp", "squash", "fish", "corn", "choy", "naan", "roti", "dozen")


def inflected(name: str, usual: Names, language: str, *, one: bool) -> str | None:
    """None where it would have to change and there is no telling how."""
    wanted, other = (usual.singular, usual.plural) if one else (usual.plural, usual.singular)
    if name.casefold() in (wanted.casefold(), other.casefold()) and wanted != other:
        return wanted
    if piece := _piece_in(name, language):
        said, forms = piece
        return re.sub(rf"\b{said}\b", forms[0] if one else forms[1], name, count=1)
    if language != "en":
        return None if wanted != other and other.split()[0] in name.casefold().split() else name
    if name.endswith(_UNCHANGING) or not name[-1].isalpha() or (wanted == other and not one):
        return name
    rules = _TO_ONE if one else _TO_MANY
    return next((re.sub(ending, new, name) for ending, new in rules if re.search(ending, name)), name)


def names_its_piece(name: str, language: str) -> bool:
    """Whether it needs no unit to be counted: "8 filetti di merluzzo", "20 tea bags"."""
    return _piece_in(name, language) is not None


def _piece_in(name: str, language: str) -> tuple[str, list[str]] | None:
    """The word, which ends an English name and opens any other, and its singular and plural."""
    head = name.rpartition(" ")[2] if language == "en" else name.partition(" ")[0]
    return next(((head, forms) for forms in food_words(language).pieces if head.lower() in forms), None)
