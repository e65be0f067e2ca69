"""A name that a household gave, after "1" and after "2"."""

import re

from kitchen.data import languages_from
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
_ITALIAN_ENDINGS = ("oi", "ae", "ei")  # of one, then of many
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
        twins = (name[:-1] + ending[not one] for ending in _ITALIAN_ENDINGS if name[-1] == ending[one])
        if wanted != other and (twin := next((twin for twin in twins if twin in usual.synonyms), None)):
            return twin
        return None if wanted != other and other.split()[0] in name.casefold().split() else name
    if name.endswith(_UNCHANGING) or not name[-1].isalpha() or (wanted == other and not one):
        return name
    rules = _TO_ONE if one else _TO_MANY
    return next((re.sub(ending, new, name) for ending, new in rules if re.search(ending, name)), name)


def uncounted(name: str, usual: Names) -> str:
    """After a unit, as "3 passate" are "3 bottiglie di passata" and "2 milks" are "2 cartons of milk"."""
    words = usual.singular.split() if usual.singular == usual.plural else []
    return next((word for word in words if name in (f"{word}s", f"{word[:-1]}e", f"{word[:-1]}i")), name)


def names_its_piece(name: str, language: str) -> bool:
    """Whether it needs no unit to be counted: "8 filetti di merluzzo", "20 tea bags"."""
    return _piece_in(name, language) is not None


def _piece_in(name: str, language: str) -> tuple[str, list[str]] | None:
    """The word, which ends an English name and opens any other, and its singular and plural."""
    for spoken in map(food_words, languages_from(language)):
        head = name.rpartition(" ")[2] if spoken.head_is_last else name.partition(" ")[0]
        if forms := next((forms for forms in spoken.pieces if head.lower() in forms), None):
            return head, forms
    return None
