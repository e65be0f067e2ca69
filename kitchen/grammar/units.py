"""Units as they are typed, and the foods that sound like them."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from kitchen.food import FoodId
from kitchen.grammar.food_spans import food_at, past_a_quality
from kitchen.lexicon.words import Vocabulary, Words, expand, own, spoken
from kitchen.quantity import CUSTOMARY, Quantity, Unit
from kitchen.region import Measures, dialect_in_use

MEASURES = (Unit.G, Unit.ML)


class UnitWord(NamedTuple):
    """A unit as it is typed."""

    scale: Fraction
    unit: Unit
    means_one: bool
    is_native: bool  # a word of the speaker's own language
    given: str  # as `Quantity.given`


def unit_at(words: Words, at: int, *, surely: bool = False) -> tuple[UnitWord, int] | None:
    """The unit that starts here, with the words around it that change nothing: "heaped tbsp."."""
    start = words.skip("amounts", "roughly", at)
    found = units(words.language).at(words, start)
    if found is None or words.is_elided(start):
        return None
    named, end = found
    measures = dialect_in_use.get().region.measures
    if named.given == "pint" and measures is Measures.US:
        named = named._replace(scale=CUSTOMARY["us_pint"][0], given="us_pint")
    elif named.unit in MEASURES and not named.given and measures is not Measures.METRIC:
        named = named._replace(given=named.unit.value)
    if not surely and (_is_a_food(words, named, start, end) or _is_a_brand(words, named, start, end)):
        return None
    if words.folded[end] == "." and words.is_glued(end) and end - start == 1 and len(words.folded[start]) <= 4:
        end += 1
    after = words.skip("amounts", "roughly", end)
    return named, after if words.opens("numbers", "of", after) else end


def packing_at(words: Words, at: int) -> str:
    """Which of the `[packings]` the container that starts here is, if any."""
    start = words.skip("amounts", "roughly", at)
    return next((key for key in own(words.language, "amounts")["packings"] if words.opens("amounts", key, start)), "")


def _is_a_food(words: Words, named: UnitWord, start: int, end: int) -> bool:
    """Whether a unit's name is here a food's, or the start of one: "3 cloves", "fette biscottate"."""
    whole = food_at(words, start)
    has_of = words.opens("numbers", "of", end)
    if whole is None or (named.unit is Unit.CONTAINER and has_of):
        return False
    if named.unit in MEASURES:
        return whole[1] > end or not (named.is_native or has_of)  # to an English speaker "chili" are not kilos
    after = words.skip("numbers", "of", words.skip("amounts", "roughly", end))
    rest = food_at(words, after) or (food_at(words, past_a_quality(words, after)) if whole[1] == end else None)
    if whole[1] > end:
        return rest != whole or named.unit is Unit.KNOB  # a "noce di cocco" is no knob of coconut
    is_after_a_food = start > 1 and food_at(words, start - 2) and not words.folded[end].isalnum()
    return not (rest or is_after_a_food or has_of)


def _is_a_brand(words: Words, named: UnitWord, start: int, end: int) -> bool:
    """Ball Park franks are not sold by the ball."""
    is_followed = words.folded[end].isalpha() and words.cut(start, end + 1).istitle()
    return named.unit is Unit.PIECE and is_followed and not food_at(words, end)


def weighed(quantity: Quantity, food: FoodId, language: str) -> Quantity:
    """In grams, where the measure means a weight for this food alone: a stick of butter."""
    for file in spoken(language, "amounts"):
        if quantity.amount and (grams := file["weights"].get(food, {}).get(quantity.unit)):
            return Quantity(amount=quantity.amount * grams, unit=Unit.G, given="stick")
    return quantity


@cache
def units(language: str) -> Vocabulary[UnitWord]:
    return Vocabulary(
        (
            expand(names, file),
            _named(worth, means_one, file is own(language, "amounts")),
        )
        for file in spoken(language, "amounts")
        for worth, both in file["units"].items()
        for names, means_one in zip(both, (True, False), strict=True)
    )


def _named(worth: str, means_one: bool, is_native: bool) -> UnitWord:
    if worth in CUSTOMARY:
        return UnitWord(*CUSTOMARY[worth], means_one, is_native, worth)
    scale, unit, *word = worth.split()
    return UnitWord(Fraction(scale), Unit(unit), means_one, is_native, "".join(word))
