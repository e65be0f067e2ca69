"""What someone's words ask of the cookbook: a dish by name, a food, a mood, a cuisine, an appliance."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Self

from kitchen import catalogue
from kitchen.cookbook.dish import Dish, dishes
from kitchen.cookbook.page import page, words
from kitchen.data import LANGUAGES
from kitchen.food import FoodId
from kitchen.lexicon.names import mentions
from kitchen.lexicon.text import fold
from kitchen.recall.terms import stemmer
from kitchen.recipe import STAPLES, Appliance, MealKind

_LONGEST = 400
_ALIKE = 88  # of 100: about one wrong letter in eight
_PROTEIN, _HIGH_PROTEIN = "protein", 30  # grams a serving
_SPECIAL, _UNHURRIED = "special", 30  # minutes
_SIDE, _SIDE_KINDS, _SIDE_PROTEIN = "side", ("vegetables", "salad"), 8  # grams a serving, at most
_MEALS, _APPLIANCES = frozenset(MealKind), frozenset(Appliance)
_COURSES = frozenset({"soup", "salad", "cakes"})  # the other kinds of dish are foods, and are asked for as such
_WORD = re.compile(r"[^\W\d_]+")
_CLAUSE_END = re.compile(r"[,;.:!?\n]")


@dataclass(frozen=True, slots=True)
class Mentions:
    foods: frozenset[FoodId]
    tags: frozenset[str]  # a dish's tags, kind, cuisine, meals or appliances
    stems: Mapping[str, frozenset[str]]  # by language
    others: Mapping[str, frozenset[str]]  # the stems that name no food and no tag

    @classmethod
    def of(cls, said: list[str], language: str, *, may_be_a_dish: bool = False) -> Self:
        text = " ".join(said)
        foods = [one for one in mentions(text, language) if not (may_be_a_dish and _is_the_dish(text, one.start))]
        tags: set[str] = set()
        rest = list(text)
        for found in foods:
            rest[found.start : found.end] = " " * (found.end - found.start)
        for mood in _any_mood().finditer(text):
            # Greek yogurt asks for no Greek dish, but fish is a food and a kind of dish.
            if not any(one.start <= mood.start() < one.end and one.end - one.start > len(mood[0]) for one in foods):
                tags.update(tag for spoken in LANGUAGES for tag in _moods(spoken).get(mood[0], ()))
                rest[mood.start() : mood.end()] = " " * len(mood[0])
        others = [word for word in "".join(rest).split() if word not in _listed("refusals") | _listed("turns")]
        return cls(
            foods=frozenset(found.food for found in foods),
            tags=frozenset(tags),
            stems={spoken: frozenset(_stems(said, spoken)) for spoken in LANGUAGES} if said else {},
            others={spoken: frozenset(_stems(others, spoken)) for spoken in LANGUAGES} if said else {},
        )

    def has_food(self, food: FoodId) -> bool:
        return bool(self.foods) and not self.foods.isdisjoint(goes_by(food))

    def tags_of(self, dish: Dish) -> int:
        return len(self.tags & _tags(dish)) if self.tags else 0

    def names(self, dish: Dish) -> bool:
        """Whether all that was said is in the dish's names."""
        return any(stems and stems <= _names(dish, spoken) for spoken, stems in self.stems.items())

    def are_in(self, title: str) -> bool:
        """The same of a recipe that is not the cookbook's."""
        said = _WORD.findall(fold(title))
        return any(stems and stems.issubset(_stems(said, spoken)) for spoken, stems in self.stems.items())

    def is_in_the_title(self, dish: Dish) -> bool:
        """Whether the words that name no food are in its title: fajitas only go by "tacos"."""
        return any(stems and stems.issubset(_title(dish, spoken)) for spoken, stems in self.others.items())

    def words_of(self, dish: Dish) -> int:
        """How many of the words are in the dish's names, in the language where most are."""
        return max((len(stems & _names(dish, spoken)) for spoken, stems in self.stems.items()), default=0)


@dataclass(frozen=True, slots=True)
class Wish:
    wanted: Mentions
    unwanted: Mentions

    @classmethod
    def read(cls, text: str, language: str) -> Self:
        """What follows a "without" is unwanted, up to a "with", a "but" or the end of the clause.

        So is the word before a "free". Keeping a diner safe is for the order's restrictions, not for this.
        """
        refusals, turns = _listed("refusals"), _listed("turns")
        wanted: list[str] = []
        unwanted: list[str] = []
        for clause in _CLAUSE_END.split(fold(text[:_LONGEST])):
            side = wanted
            for word in _WORD.findall(clause):
                if word in _listed("refusals_after"):
                    unwanted += [wanted.pop()] if side is wanted and wanted else []
                    continue
                if word in refusals:
                    side = unwanted
                elif word in turns:
                    side = wanted
                side.append(word)
        return cls(Mentions.of(wanted, language, may_be_a_dish=True), Mentions.of(unwanted, language))

    def appliances(self) -> frozenset[Appliance]:
        return frozenset(map(Appliance, self.wanted.tags & _APPLIANCES))

    def allows_for(self, dish: Dish, kind: MealKind) -> bool:
        """A wish may name another kind of meal than the order's, or a dish of one: pancakes for dinner."""
        wanted = self.wanted
        if _SIDE in wanted.tags:
            return _SIDE in _tags(dish)
        if not dish.meals.isdisjoint(wanted.tags & _MEALS or {kind}):
            return True
        is_of_a_dish = any(wanted.others.values()) or not wanted.foods.issubset(_foods_cooked(kind))
        return dish.kind in wanted.tags or (is_of_a_dish and wanted.names(dish))

    def may_be(self, dish: Dish) -> bool:
        """Whether the dish is of the cuisine, the appliance and the name asked for, whatever goes into it."""
        wanted = self.wanted
        if not wanted.stems or wanted.names(dish):
            return not self.unwanted.tags_of(dish)
        groups = (_cuisines(), _APPLIANCES, _MEALS, _COURSES)
        if any(wanted.tags & group and not wanted.tags & group & _tags(dish) for group in groups):
            return False
        # Words that no dish has are chatter beside a food or a mood. Alone, they name a dish that is not here.
        known = {spoken: stems & _every_name(spoken) for spoken, stems in wanted.others.items()}
        if any(known.values()):
            is_named = any(stems and stems <= _names(dish, spoken) for spoken, stems in known.items())
        else:
            strange = (stems - {*_stems([*_listed("diets")], spoken)} for spoken, stems in wanted.others.items())
            is_named = bool(wanted.foods or wanted.tags or self.unwanted.stems) or not all(strange)
        return is_named and not self.unwanted.tags_of(dish)

    def is_met_by(self, dish: Dish, foods: Collection[FoodId], protein: float) -> bool:
        """Moods such as "light" only lean; all else that was asked for must be there."""
        wanted = self.wanted
        lacking = {asked for asked in wanted.foods if not any(asked in goes_by(food) for food in foods)}
        # "Pesto" and "meatballs" are things to buy, and also dishes to make.
        is_made = bool(lacking) and wanted.names(dish) and not any(lacking & p.choices.keys() for p in dish.parts)
        is_rich = _PROTEIN not in wanted.tags or protein >= _HIGH_PROTEIN
        return (not lacking or is_made) and is_rich and self.may_be(dish)


@cache
def _minces() -> Mapping[FoodId, frozenset[FoodId]]:
    return {food.id: food.contains for food in catalogue.foods().values() if food.family == "minced_meat"}


def goes_by(food: FoodId) -> frozenset[FoodId]:
    """The foods that a cook may ask for and mean this one: turkey mince is "the turkey"."""
    return frozenset((*catalogue.lineage(food), *_minces().get(food, ())))


def is_a_dish_first(name: str) -> bool:
    """ "Chili" and "burgers" are foods to buy, but whoever asks for them means the dish."""
    return fold(name) in _listed("dishes_first")


def is_plain_wish(text: str, language: str) -> bool:
    """Whether it asks for a food, a mood or a dish, and holds no word that the cookbook would pass over."""
    if len(text) > _LONGEST or any(map(str.isdigit, text)):
        return False
    wish = Wish.read(text, language)
    others = {stem for side in (wish.wanted, wish.unwanted) for stem in side.others.get(language, ())}
    is_named = any(others <= _names(dish, language) for dish in dishes().values())
    has_a_use = not wish.wanted.foods.isdisjoint(_foods_cooked() - STAPLES)
    return is_named and bool(others or has_a_use or wish.wanted.tags)


def search(query: str, language: str) -> list[Dish]:
    """The dishes that a query names, then those made with the foods that it names; the closest first."""
    wish = Wish.read(query, language)
    asked, refused = wish.wanted, wish.unwanted

    def closeness(dish: Dish) -> tuple[int, int, int]:
        needed = {food for part in dish.parts if not part.optional for food in part.choices}
        taken = needed.union(*(part.choices for part in dish.parts))
        named = asked.words_of(dish)
        opening = max((_opening(dish, spoken, stems) for spoken, stems in asked.stems.items()), default=0)
        # The ragù that is a dinner comes before the pot of it.
        opening *= dish.meals != {MealKind.BATCH}
        return named + opening + len(asked.foods & needed) + asked.tags_of(dish), named, len(asked.foods & taken)

    def is_refused(dish: Dish) -> bool:
        needs = (part for part in dish.parts if not part.optional)
        return bool(refused.tags_of(dish)) or any(all(map(refused.has_food, part.choices)) for part in needs)

    found = {dish: close for dish in dishes().values() if any(close := closeness(dish)) and not is_refused(dish)}
    return sorted(found, key=found.__getitem__, reverse=True) or _misspelt(asked, language)


def _is_the_dish(text: str, start: int) -> bool:
    """In "turkey chili tonight", but not in "pasta with chili" or "chili flakes"."""
    before, (name, *rest) = text[:start].split(), text[start:].split()
    return is_a_dish_first(name) and _listed("turns").isdisjoint(before) and _listed("fillers").issuperset(rest)


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(word for language in LANGUAGES for word in fold(words(language)[key]).split())


@cache
def _moods(language: str) -> Mapping[str, list[str]]:
    moods: dict[str, list[str]] = {}
    for tag, said in words(language)["moods"].items():
        for word in said.split():
            moods.setdefault(fold(word.replace("_", " ")), []).append(tag)
    return moods


@cache
def _any_mood() -> re.Pattern[str]:
    longest_first = sorted({word for language in LANGUAGES for word in _moods(language)}, key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(longest_first)})\b")


@cache
def _tags(dish: Dish) -> frozenset[str]:
    rich = [_PROTEIN] if dish.usual_protein() >= _HIGH_PROTEIN else []
    side = [_SIDE] if dish.kind in _SIDE_KINDS and dish.usual_protein() <= _SIDE_PROTEIN else []
    special = [_SPECIAL] if dish.minutes >= _UNHURRIED and "plain" not in dish.tags else []
    return frozenset({dish.kind, dish.cuisine, *dish.tags, *dish.meals, *dish.appliances, *rich, *special, *side})


@cache
def _cuisines() -> frozenset[str]:
    return frozenset({"elsewhere", *(dish.cuisine for dish in dishes().values())})


@cache
def _foods_cooked(kind: MealKind | None = None) -> frozenset[FoodId]:
    """What some dish takes, of that meal or of any, with its families."""
    among = (dish for dish in dishes().values() if not kind or kind in dish.meals)
    taken = {food for dish in among for part in dish.parts for food in part.choices}
    return frozenset(kin for food in taken for kin in catalogue.lineage(food))


@cache
def _every_name(language: str) -> frozenset[str]:
    return frozenset(stem for dish in dishes().values() for stem in _names(dish, language))


def _stems(said: list[str], language: str) -> list[str]:
    telling = [word for word in said if len(word) > 2 and word not in _listed("fillers")]
    return list(stemmer(language).stemWords(telling))


def _misspelt(asked: Mentions, language: str) -> list[Dish]:
    from rapidfuzz.fuzz import ratio

    def is_meant(dish: Dish) -> bool:
        return any(ratio(*pair) >= _ALIKE for pair in product(asked.stems.get(language, ()), _names(dish, language)))

    return list(filter(is_meant, dishes().values()))


def _opening(dish: Dish, language: str, stems: frozenset[str]) -> int:
    """A title that is the query counts most, then one that starts with a word of it."""
    title = _title(dish, language)
    return 3 if stems == set(title) else title[0] in stems


@cache
def _title(dish: Dish, language: str) -> list[str]:
    return _stems(_WORD.findall(fold(dish.title(language))), language)


@cache
def _names(dish: Dish, language: str) -> frozenset[str]:
    return frozenset(_title(dish, language) + _stems(_WORD.findall(fold(page(dish.id, language).also)), language))
