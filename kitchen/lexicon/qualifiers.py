"""A food under extra words: those that leave it what it is, and those that make it another."""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from functools import cache
from itertools import combinations

from kitchen import catalogue
from kitchen.data import LANGUAGES, read_toml
from kitchen.food import Aisle, Allergen, Food, FoodId, Place
from kitchen.lexicon.food_words import FoodWords, Words, food_words

_MOST_EXTRAS = 7  # every subset of them is tried
_NOTE_BREAK = re.compile(r"[()\[\];]|,(?!\d)|\s[-–—]\s")
_GRADE = re.compile(r"\b(?:n[or]?[.°º]?\s?\d{1,3}|[7-9]\d/[0-3]?\d)\b", re.IGNORECASE)  # spaghetti n. 5, 80/20 beef

# Where a state has no food of its own in variants.toml: whether the plain food's facts still hold.
_STILL_ITSELF: Mapping[str, Callable[[Food], bool]] = {
    "dried": lambda food: (
        "seasoning" in food.tags or (food.place is Place.CUPBOARD and food.aisle is not Aisle.PRODUCE)
    ),
    "tinned": lambda food: not food.use_by,
    "cooked": lambda food: food.aisle is not Aisle.GRAINS or food.use_by,
    "gluten_free": lambda food: Allergen.GLUTEN not in (food.allergens or ()),
    "lactose_free": lambda food: "lactose" not in food.tags,
}


def qualified(text: str, language: FoodWords) -> FoodId | None:
    """The food that the text names, where every other word of it is accounted for."""
    name, *notes = (language.split(part) for part in _NOTE_BREAK.split(_GRADE.sub(" ", text).lstrip("([ ")))
    name = language.without_article(name)
    for note in filter(None, notes):
        if joined := next((words for words in (name + note, note + name) if _described(words, language)), None):
            name = joined
        elif not is_only_a_note(note) or _may_name_a_dish(note, language):
            return None
    return _described(name, language) or _before_a_note(name, language)


def variant_of(food: FoodId, state: str) -> FoodId | None:
    """What a food, or its family, becomes when it is dried, tinned and so on."""
    variants = _variants()[state]
    return next((variants[kind] for kind in catalogue.lineage(food) if kind in variants), None)


def bare(words: Words, language: FoodWords) -> Words:
    """Without the words that only describe."""
    parts = _parts(words, language, language.extras)
    return tuple(word for part in parts if not _is_among(part, language.extras) for word in part)


def _described(words: Words, language: FoodWords) -> FoodId | None:
    """The words are grouped in two ways, since "cold water" describes prawns but is also water that is cold."""
    groupings = dict.fromkeys(tuple(_parts(words, language, it)) for it in (language.describers, language.extras))
    return language.names.get(words) or next(filter(None, (_stripped(parts, language) for parts in groupings)), None)


def _stripped(parts: tuple[Words, ...], language: FoodWords) -> FoodId | None:
    """Drops as few words as it can, so that "tonno fresco bio" is not read as "tonno"."""
    extras = [at for at, part in enumerate(parts) if _is_among(part, language.describers)]
    if len(extras) > _MOST_EXTRAS:
        return None
    for count in range(len(extras) + 1):
        for dropped in combinations(extras, count):
            kept = tuple(word for at, part in enumerate(parts) if at not in dropped for word in part)
            named = _named(language.clipped(kept), language)
            if named and (food := _under(named, [parts[at] for at in dropped], language)):
                return food
    return None


def _parts(words: Words, language: FoodWords, phrases: Set[Words]) -> Iterator[Words]:
    while words:
        part = next((phrase for phrase in language.openings(words) if phrase in phrases), words[:1])
        yield part
        words = words[len(part) :]


def _is_among(part: Words, phrases: Set[Words]) -> bool:
    return part in phrases or part[0].endswith("%")


def _named(words: Words, language: FoodWords) -> FoodId | None:
    """One name, or a food beside its family or what it is made of: "cheddar cheese", "basil pesto"."""
    names = language.clipped_names
    if words in names:
        return names[words]
    for at in range(1, len(words)):
        first, second = names.get(words[:at]), names.get(words[at:])
        if first and second:
            for kind, family in ((first, second), (second, first)):
                if catalogue.is_a(kind, family):
                    return kind
            part, head = (first, second) if language.head_is_last else (second, first)
            if part in catalogue.food(head).contains and head not in _families():
                return head
    return language.loosely_named(words) if bare(words, language) else None


@cache
def _families() -> frozenset[FoodId | None]:
    """Any of their kinds may stand in for them, which will not do for "potato soup"."""
    return frozenset(food.family for food in catalogue.foods().values())


def _under(food: FoodId, extras: list[Words], language: FoodWords) -> FoodId | None:
    row = catalogue.food(food)
    kinds = {row.aisle, *catalogue.lineage(food), *(f"with:{held}" for held in (row.origin, *(row.allergens or ())))}
    for extra in extras:
        is_for_any = _is_among(extra, language.plain) or extra in language.states
        if not is_for_any and kinds.isdisjoint(language.kinds_of[extra]):
            return None
    states = {language.states[extra] for extra in extras if extra in language.states}
    for state in _variants():  # in the file's order: "free from" comes last, and wins
        if state in states:
            variant = variant_of(food, state)
            if variant and not catalogue.is_a(food, variant):
                if _loses_an_allergen(food, variant, state):
                    return None
                food = variant
            elif not variant and state in _STILL_ITSELF and not _STILL_ITSELF[state](catalogue.food(food)):
                return None
    return food


def _loses_an_allergen(food: FoodId, variant: FoodId, state: str) -> bool:
    """Gluten-free tagliatelle still hold egg, which gluten-free pasta does not."""
    before, after = (catalogue.food(one).allergens or frozenset() for one in (food, variant))
    return bool(before - after - ({Allergen.GLUTEN} if state == "gluten_free" else set()))


@cache
def _variants() -> Mapping[str, Mapping[FoodId, FoodId]]:
    return read_toml("variants.toml")


def _before_a_note(words: Words, language: FoodWords) -> FoodId | None:
    """Reads "uova per la torta", and "zucchine dell'orto" but not "sugo della nonna", whose recipe nobody knows."""
    for at in range(len(words) - 1, 0, -1):
        note = words[at:]
        is_origin = note[:1] in language.origins
        opens = is_origin or _opens_a_note(note, language) or not language.remarks.isdisjoint(language.openings(note))
        if opens and is_only_a_note(note) and (food := _described(words[:at], language)):
            return None if is_origin and catalogue.food(food).contains else food
    return None


def _may_name_a_dish(note: Words, language: FoodWords) -> bool:
    """As "(katsu)" and "(alla Kiev)" may, which are more of the name; "(quelle del mercato)" is a remark."""
    words = [word for word in bare(note, language) if word not in language.joiners]
    is_a_remark = _opens_a_note(note, language) or note[:1] in language.origins
    return (
        0 < len(words) <= 2
        and all(word.isalpha() and word not in language.articles for word in words)
        and not is_a_remark
    )


def is_only_a_note(note: Words) -> bool:
    """In every language, or one that cannot read "(alle noci)" would take it for harmless."""
    return not any(_changes_food(note, food_words(language)) for language in LANGUAGES)


def _changes_food(note: Words, language: FoodWords) -> bool:
    """As "vegan", "gluten-free" and "with walnuts" do, and "for the cake" does not."""
    if any(language.states.get(part, "").endswith("_free") for part in _parts(note, language, language.extras)):
        return True
    words = bare(note, language)
    phrases = {phrase for at in range(len(words)) for phrase in language.openings(words[at:])}
    names_food = not language.names.keys().isdisjoint(phrases)
    return bool(phrases & language.changers) or (names_food and not _opens_a_note(note, language))


def _opens_a_note(words: Words, language: FoodWords) -> bool:
    return not language.notes.isdisjoint(language.openings(words))
