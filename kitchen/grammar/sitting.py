"""Which meal is meant, for how many and in how long. The words are in `data/<language>/sitting.toml`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from kitchen.cookbook import Dish, dishes
from kitchen.cookbook.wish import Wish
from kitchen.data import languages_from, read_toml
from kitchen.food import FoodId
from kitchen.lexicon.durations import read_minutes
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.timewords import whole_number
from kitchen.recipe import Appliance, MealKind

_LONGEST = 200
_CAKE = FoodId("cake")


@dataclass(slots=True)
class Details:
    rest: str  # the words that are none of these
    kind: MealKind | None = None
    diners: int | None = None
    minutes: int | None = None
    alone: bool = False
    also: bool = False


def read_details(text: str, language: str) -> Details:
    """ "Pasta for lunch, for two, in 20 minutes" is a lunch, two, twenty and "pasta"."""
    said = Details(tidy(text))

    def take(match: re.Match[str]) -> None:
        said.rest = " ".join(f"{said.rest[: match.start()]} {said.rest[match.end() :]}".split()).strip(" ,:;.!?")

    if len(text) > _LONGEST:
        return said
    for kind in reversed(MealKind):  # a batch for lunch is a batch
        if not said.kind and (match := next(_found(said.rest, language, "kinds", kind), None)):
            said.kind = kind
            take(match)
    if said.kind is MealKind.BATCH and (match := next(_found(said.rest, language, "kinds", said.kind), None)):
        take(match)  # "a batch of chili for the freezer" says it twice
    for match in _found(said.rest, language, "minutes"):
        if (minutes := read_minutes(match[1], language)) is not None:
            said.minutes = minutes
            take(match)
            break
    for match in _found(said.rest, language, "diners"):
        if (diners := whole_number(match[1] or match[2], language)) is not None and not _goes_on(match):
            said.diners = diners
            take(match)
            break
    for flag in ("alone", "also"):
        if match := next(_found(said.rest, language, flag), None):
            setattr(said, flag, True)
            take(match)
    return said


def kind_wished(wish: str, language: str) -> MealKind | None:
    """Whoever asks for a cake is not asking for dinner."""
    wanted = Wish.read(wish, language).wanted
    if kind := next((kind for kind in MealKind if kind in wanted.tags), None):
        return kind
    named = [dish for dish in dishes().values() if wanted.names(dish)]
    is_a_cake = "cakes" in wanted.tags or (_CAKE in wanted.foods and not any(wanted.others.values()))
    return MealKind.BAKE if is_a_cake or (named and all(_is_a_bake(dish) for dish in named)) else None


def wish_in(rest: str, language: str) -> str:
    """Without the words that only ask: "what can I make" leaves nothing, and "make me some pasta" leaves "pasta"."""
    asking = (_rule(spoken, "asking", whole=False).match(fold(rest)) for spoken in languages_from(language))
    return rest[max(match.end() for match in asking if match) :].strip(" ,:;.!?")


def read_appliances(text: str, language: str) -> tuple[Appliance, ...]:
    """None unless the text names nothing else."""
    found, rest = [], fold(text)
    for appliance in reversed(Appliance):  # a microwave oven is no oven
        for match in _found(rest, language, "appliances", appliance):
            found.append(appliance)
            rest = rest.replace(match[0], " ")
    for spoken in languages_from(language):
        rest = _rule(spoken, "appliances", "between").sub(" ", rest)
    return () if re.search(r"\w", rest) else tuple(dict.fromkeys(reversed(found)))


def _is_a_bake(dish: Dish) -> bool:
    return MealKind.BAKE in dish.meals and MealKind.DINNER not in dish.meals


def _goes_on(match: re.Match[str]) -> bool:
    """In "for a crowd" and "per un amico" the article counts nobody."""
    return (
        not match[0][-1].isdigit() and match[0].split()[-1] in ("a", "an", "un", "una") and match.end() < match.endpos
    )


def _found(text: str, language: str, *path: str) -> Iterator[re.Match[str]]:
    for spoken in languages_from(language):
        yield from _rule(spoken, *path).finditer(fold(text))


@cache
def _rule(language: str, *path: str, whole: bool = True) -> re.Pattern[str]:
    entry = read_toml(language, "sitting.toml")[path[0]]
    source = entry[path[1]] if path[1:] else entry
    return re.compile(rf"\b(?:{source})\b" if whole else source)
