"""How a household speaks: its measures, its dates, its money and its own words for foods."""

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cache, cached_property, lru_cache, wraps
from typing import ParamSpec, Self, TypeVar

from babel.core import get_global
from babel.numbers import get_currency_symbol, get_territory_currencies

from kitchen import catalogue
from kitchen.data import read_toml
from kitchen.food import OWN, Food, FoodId, Names, Place
from kitchen.lexicon.food_words import words_of
from kitchen.lot import Keeping
from kitchen.quantity import CUSTOMARY, Quantity
from kitchen.value import Value

P = ParamSpec("P")
T = TypeVar("T")

_ENDING = re.compile(r"(?<=\w{3})(?:e?s|e)$")
_AN_OUNCE = 28  # g
_US_MEASURES = frozenset({"US", "PR", "GU", "VI", "AS", "MP"})
_MONTH_FIRST = _US_MEASURES | {"PH"}
_AMERICAN_NAMES = _MONTH_FIRST | {"CA"}


class Measures(StrEnum):
    """For amounts that came with no unit of their own. A pint is American under `US`, and imperial otherwise."""

    METRIC = "metric"
    US = "us"
    UK = "uk"


class Region(Value):
    """The defaults are those of a household that has never had one."""

    country: str = ""
    measures: Measures = Measures.METRIC
    month_first: bool = False
    fahrenheit: bool = False
    american_names: bool = False
    is_guessed: bool = False  # from the time zone, which it then follows

    @classmethod
    def of(cls, country: str) -> Self:
        is_us = country in _US_MEASURES
        return cls(
            country=country,
            measures=Measures.US if is_us else Measures.METRIC,
            month_first=country in _MONTH_FIRST,
            fahrenheit=is_us,
            american_names=country in _AMERICAN_NAMES,
        )

    @classmethod
    def guessed(cls, timezone: str) -> Self:
        countries = get_global("zone_territories")
        country = countries.get(timezone) or countries.get(get_global("zone_aliases").get(timezone, ""), "")
        return cls.of(country if country.isalpha() else "").but(is_guessed=True)

    def moved(self, old_zone: str, zone: str) -> Self:
        """What was only guessed follows the zone: who chose pounds has not chosen their dates."""
        guess = self.guessed(old_zone)
        chosen = {name: value for name, value in self if value != getattr(guess, name)}
        follows = self.is_guessed or ("country" not in chosen and len(chosen) > 1)
        return self.guessed(zone).but(**({} if self.is_guessed else chosen)) if follows else self

    @property
    def currency(self) -> str | None:
        """The sign of the country's money, as it is written there."""
        codes = get_territory_currencies(self.country)
        sign = get_currency_symbol(codes[0], "en") if codes else None
        return "$" if sign and sign.endswith("$") and self.country != "BR" else sign


@dataclass(frozen=True)
class Dialect:
    region: Region = field(default_factory=Region)
    currency: str = "€"
    names: Mapping[str, str] = field(default_factory=dict)  # what a food is called here, by `name_key`
    meanings: Mapping[str, FoodId] = field(default_factory=dict)  # what a name means here, by `stems`
    not_food: Mapping[str, bool] = field(default_factory=dict)  # the names of what is no food, by `stems`
    places: Mapping[str, Place] = field(default_factory=dict)  # the kind of each place of its own, by name
    packs: Mapping[str, Quantity] = field(default_factory=dict)  # what was last bought, by food
    shops: Mapping[str, str] = field(default_factory=dict)  # where it is usually bought, by food

    def __hash__(self) -> int:
        return hash((self.region.country, len(self.names), len(self.meanings)))

    def usual_names(self, food: Food, language: str) -> Names:
        """The catalogue's, as they are in this region."""
        is_american = self.region.american_names and language == "en"
        return _in_american(food.id) if is_american and not food.is_own else food.names[language]

    def own_name(self, food: FoodId, language: str) -> str:
        return self.names.get(name_key(food, language), "")

    def for_a_reader(self, name: str, food: Food, language: str) -> str:
        """A name as it was given, or nothing where it is only the catalogue's in another language."""
        if food.is_own or not name:
            return name
        ours = food.names[language]
        theirs = [names for other, names in food.names.items() if other != language]
        theirs += [] if language == "en" else [_in_american(food.id)]
        is_theirs = any(name.casefold() in (one.singular.casefold(), one.plural.casefold()) for one in theirs)
        is_foreign = is_theirs and words_of(name) not in map(words_of, (ours.singular, ours.plural, *ours.synonyms))
        return "" if is_foreign else name

    def meaning(self, name: str) -> FoodId | None:
        """The food that this name means here, whatever the catalogue says."""
        if not (self.meanings or self.region.american_names):
            return None
        regional = _american_meanings() if self.region.american_names else {}
        return self.meanings.get(key := stems(name)) or regional.get(key)

    def reach(self, word: str) -> int:
        """How many words and marks a name that has a meaning here may run to, if it opens with this word."""
        return self._reaches.get(stems(word), 0) if self._reaches else 0

    @cached_property
    def _reaches(self) -> Mapping[str, int]:
        names = [*self.meanings, *(_american_meanings() if self.region.american_names else ())]
        return {words[0]: 2 * len(words) for words in sorted(filter(None, map(str.split, names)), key=len)}

    def pack(self, food: FoodId) -> Quantity | None:
        """What comes home where nobody says how much, if it is not the catalogue's pack."""
        return self.packs.get(food) or (american_pack(food) if self.region.measures is Measures.US else None)

    def worth_keeping(self, name: str, food: FoodId, language: str) -> str:
        """The name, or nothing where the food is shown so anyway: each reader then has it in their own language."""
        usual = self.usual_names(catalogue.food(food), language)
        is_usual = name.casefold() in (usual.singular.casefold(), usual.plural.casefold())
        is_usual = is_usual and (not food.startswith(OWN) or name.islower())  # its id has lost the capitals
        is_shown_so = is_usual and not self.own_name(food, language)
        return "" if is_shown_so else self.for_a_reader(name, catalogue.food(food), language)


def stems(name: str) -> str:
    """The same for an English singular and its plural. No more is cut: "paste" is not "pasta"."""
    return " ".join(_ENDING.sub("", re.sub("y$", "i", word)) for word in words_of(name))


def is_its_plural(one: FoodId, other: FoodId) -> bool:
    """A food of the household's own has an id for each way it was written."""
    return one.startswith(OWN) and stems(one) == stems(other)


def name_key(food: FoodId, language: str) -> str:
    return f"{language}:{food}"


# The dialect of the household whose words are being read. As with the decimal context, it is set once for a request,
# so that "2/3" and "a pint" mean the same to every reader.
dialect_in_use: ContextVar[Dialect] = ContextVar("dialect", default=Dialect())  # noqa: B039 (it is frozen)


def cached_by_dialect(read: Callable[P, T]) -> Callable[P, T]:
    """For a reader of amounts, dates or names, where `lru_cache` would give one household another's reading."""
    cached: Callable[..., T] = lru_cache(maxsize=256)(lambda _, *args, **kwargs: read(*args, **kwargs))

    @wraps(read)
    def in_this_dialect(*args: P.args, **kwargs: P.kwargs) -> T:
        return cached(dialect_in_use.get(), *args, **kwargs)

    return in_this_dialect


@cache
def american() -> Mapping[str, Mapping[str, str]]:
    return read_toml("en", "american.toml")


@lru_cache(maxsize=2048)
def american_pack(food: FoodId) -> Quantity | None:
    """The one that is listed, or else the size on an American shelf that is nearest to the catalogue's."""
    packs, usual = american()["packs"], catalogue.food(food).pack
    if listed := next((packs[kind] for kind in catalogue.lineage(food) if kind in packs), None):
        return _pack(listed)
    if not usual or not (amount := usual.amount) or amount < _AN_OUNCE:
        return None
    sizes = map(_pack, filter(None, american()["sizes"].get(usual.unit, "").split(", ")))
    return min(sizes, key=lambda size: abs((size.amount or 0) - amount), default=None)


def _pack(written: str) -> Quantity:
    amount, unit = written.split()
    if unit not in CUSTOMARY:
        return Quantity.of(amount, unit)
    return Quantity.of(*CUSTOMARY[unit]).times(Fraction(amount)).but(given=unit)


@cache
def chilled_in_america() -> Mapping[str, Keeping]:
    return {
        food: Keeping(place=place, days=int(days), use_by=catalogue.food(FoodId(food)).use_by)
        for table, place in (("chilled", Place.FRIDGE), ("frozen", Place.FREEZER))
        for food, days in american()[table].items()
    }


@cache
def _american_meanings() -> Mapping[str, FoodId]:
    both = ((food.id, food.names["en"], _in_american(food.id)) for food in catalogue.foods().values())
    names = {there.plural: str(food) for food, british, there in both if there.plural != british.plural}
    return {stems(name): FoodId(food) for name, food in (names | dict(american()["meanings"])).items()}


@cache
def _in_american(food: FoodId) -> Names:
    if whole := american()["names"].get(food):
        return Names(whole.split("|")[0], whole.split("|")[-1])
    british = catalogue.food(food).names["en"]
    return Names(in_american(british.singular, "recipes"), in_american(british.plural, "recipes"))


def in_american(text: str, table: str) -> str:
    """Ubaldo's own English, by `[words]` and that table of american.toml. A {field} and a /command stay."""
    phrases, swaps = _swaps(table)
    return phrases.sub(lambda found: capitalised_as(found[0], swaps[found[0].lower()]), text)


def capitalised_as(old: str, new: str) -> str:
    return new[:1].upper() + new[1:] if old[0].isupper() else new


@cache
def _swaps(table: str) -> tuple[re.Pattern[str], Mapping[str, str]]:
    swaps = {british.lower(): said for name in ("words", table) for british, said in american()[name].items()}
    phrases = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
    return re.compile(rf"(?<![\w{{/])(?:{phrases})(?![\w}}])", re.IGNORECASE | re.ASCII), swaps
