"""Lists of diets, allergies and dislikes: "alle noci e al sedano", "vegan, gluten-free"."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from kitchen import catalogue
from kitchen.data import LANGUAGES, read_toml
from kitchen.food import Allergen, FoodId
from kitchen.grammar.phrases import phrases
from kitchen.lexicon import kinship, names
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.text import fold, tidy
from kitchen.people.person import is_name
from kitchen.people.told import Heard, Told
from kitchen.region import cached_by_dialect
from kitchen.restrictions import Diet, Restrictions, union

Reader = Callable[[str, str], Restrictions | None]
_FEW = 3  # so many foods are clearer than the name of their family
_WORD = re.compile(r"[^\W_]+")


def read_list(text: str, language: str, reader: Reader, *, loosely: bool = False) -> Restrictions | None:
    """Every item, or None. Only `loosely` may a space part two: "pesce crudo" is not fish and ham."""
    if whole := reader(_bare(text), language):
        return whole
    found = []
    for item in items(text):
        if one := reader(item, language):
            found.append(one)
        elif loosely and (several := _side_by_side(item.split(), language, reader)):
            found += several
        else:
            return None
    return union(found) if found else None


def read_allergies(text: str, language: str, *, loosely: bool = False) -> Heard | None:
    """A name that is no known food is asked about, as the nearest food or as it was typed."""
    if whole := read_list(text, language, allergy, loosely=loosely):
        return Heard(sure=Told(avoids=whole))
    heard = Heard()
    for item in items(text):
        if known := allergy(item, language):
            heard = heard.then(Heard(sure=Told(avoids=known)))
        elif is_name(item):
            found = names.find(item, language)
            nearest = catalogue.food(next(iter(found.suggestions), found.food))
            guess = allergy(nearest.name(language), language) or Restrictions(foods=frozenset({nearest.id}))
            heard = heard.then(Heard(unsure=Told(avoids=guess)))
        else:
            return None
    return heard if heard.sure or heard.unsure else None


def read_dropped(text: str, language: str) -> Restrictions | None:
    """After a command, what is to go: "togli noci", "the peanut allergy"."""
    for phrase in phrases(text, language, "person.drop_bare"):
        if found := read_list(phrase.slots["what"], language, anything):
            return found
    return None


def read_named(text: str, language: str) -> Restrictions:
    """Whichever restrictions the text may stand for, if any."""
    return read_list(text, language, anything) or read_dropped(text, language) or Restrictions()


def meaning(table: str, text: str) -> str | None:
    """What the text stands for in one of the small tables of `diets.toml`: "allergie" in `keys` is "allergy"."""
    return min(_meanings(table).get(_key(text), ()), default=None)


def speaks_of_allergy(text: str) -> bool:
    return any(stem in fold(text) for stem in _words("grave"))


def items(text: str) -> list[str]:
    """The things that the text lists, without their articles."""
    return [bare for item in _between().split(tidy(text)) if (bare := _bare(item))]


def diet(name: str, language: str) -> Restrictions | None:
    diets = _meanings("diets").get(_key(name))
    return Restrictions(diets=frozenset(map(Diet, diets))) if diets else None


def followed(name: str, language: str) -> Restrictions | None:
    """A diet, or doing without an allergen: "dairy-free", "senza uova"."""
    words = _key(name).split()
    left_out = [word for word in words if word not in _words("free")]
    return diet(name, language) or (_allergens(" ".join(left_out)) if left_out != words else None)


def allergy(name: str, language: str) -> Restrictions | None:
    """One of the 14, a family such as citrus, or else a single food."""
    if several := _allergens(name) or _family(name):
        return several
    food = names.exact(name, language)
    return _avoided(name) or (Restrictions(foods=frozenset({food})) if food else None)


def intolerance(name: str, language: str) -> Restrictions | None:
    """Lactose is a diet, which still allows an aged cheese; anything else is kept as an allergy."""
    return _avoided(name) or allergy(name, language)


def dislike(name: str, language: str) -> Restrictions | None:
    food = names.exact(name, language)
    return Restrictions(dislikes=frozenset({food})) if food else None


def not_eaten(name: str, language: str) -> Restrictions | None:
    return _avoided(name) or dislike(name, language) or _allergens(name) or _family(name)


def kept_out(name: str, language: str) -> Restrictions | None:
    """With no reason given, "no nuts" is taken for an allergy and "no olives" for a dislike."""
    return _avoided(name) or _allergens(name) or not_eaten(name, language)


@cached_by_dialect
def anything(name: str, language: str) -> Restrictions | None:
    """Whatever the name may stand for among someone's restrictions."""
    found = [one for reader in (diet, allergy, intolerance, dislike) if (one := reader(name, language))]
    if not found:
        return None
    together = union(found)
    return together.but(foods=together.foods | together.dislikes)


@cache
def single_words(language: str) -> tuple[str, ...]:
    """The names of one word that `allergy` knows, the allergens first."""
    foods = (" ".join(name) for name in food_words(language).names)
    return tuple(name for name in (*_meanings("allergens"), *_meanings("families"), *foods) if " " not in name)


@lru_cache(maxsize=256)
def whole_families(foods: frozenset[FoodId], language: str) -> dict[str, frozenset[FoodId]]:
    """The families that are all there, by name: "alcohol" is shorter than 75 drinks."""
    called = read_toml(language, "diets.toml")["families"]
    members = {words[0]: kinship.ruled_out(family).foods for family, words in called.items()}
    return {name: some for name, some in members.items() if len(some) > _FEW and some <= foods}


def _family(name: str) -> Restrictions | None:
    family = meaning("families", name)
    return kinship.ruled_out(family) if family else None


def _allergens(name: str) -> Restrictions | None:
    allergens = _meanings("allergens").get(_key(name))
    return Restrictions(allergens=frozenset(map(Allergen, allergens))) if allergens else None


def _avoided(name: str) -> Restrictions | None:
    diets = _meanings("avoided").get(_key(name))
    return Restrictions(diets=frozenset(map(Diet, diets))) if diets else None


def _side_by_side(words: list[str], language: str, reader: Reader) -> list[Restrictions] | None:
    found = []
    while words:
        readings = ((size, reader(" ".join(words[:size]), language)) for size in range(min(len(words), 4), 0, -1))
        size, one = next(((size, one) for size, one in readings if one), (0, None))
        if one is None:
            return None
        found.append(one)
        words = words[size:]
    return found


def _bare(item: str) -> str:
    item = item.strip(" .!")
    leading = _fillers().match(fold(item))
    return item[leading.end() :] if leading else item


def _key(name: str) -> str:
    return " ".join(_WORD.findall(fold(name)))


@cache
def _words(kind: str) -> list[str]:
    return [word for language in LANGUAGES for word in read_toml(language, "diets.toml")["words"][kind]]


@cache
def _between() -> re.Pattern[str]:
    words = "|".join(re.escape(form) for word in _words("and") for form in (word, fold(word)))
    return re.compile(rf"[,;/+\n]|(?<!\S)(?:{words})(?!\S)", re.IGNORECASE)


@cache
def _fillers() -> re.Pattern[str]:
    words = (fold(word).replace("'", "(?:' ?| )") if "'" in word else fold(word) + " " for word in _words("fillers"))
    return re.compile(f"(?:{'|'.join(words)})+")


@cache
def _meanings(table: str) -> dict[str, set[str]]:
    """In every language at once: no word means one allergen here and another there."""
    meanings: dict[str, set[str]] = {}
    for language in LANGUAGES:
        for meaning, words in read_toml(language, "diets.toml")[table].items():
            for word in words:
                meanings.setdefault(_key(word), set()).add(meaning)
    return meanings
