"""Every recipe that a household has cooked, as it was last cooked."""

from collections.abc import Iterable, Mapping, MutableMapping
from datetime import date

from pydantic import Field

from kitchen.lexicon.text import fold
from kitchen.recall.terms import stems
from kitchen.recipe import MealKind, Recipe
from kitchen.value import Value

_MOST_RECIPES = 2_000
_MOST_DAYS = 30


class CookedRecipe(Value):
    recipe: Recipe
    days: tuple[date, ...] = Field(min_length=1)  # oldest first
    kind: MealKind = MealKind.DINNER


def note(cooked: MutableMapping[str, CookedRecipe], more: Iterable[CookedRecipe]) -> None:
    """One a title. Beyond the limit, what was cooked longest ago goes."""
    for new in more:
        title = fold(new.recipe.title)
        both = [cooked[title], new] if title in cooked else [new]
        days = sorted({day for one in both for day in one.days})[-_MOST_DAYS:]
        cooked[title] = max(reversed(both), key=lambda one: one.days[-1]).but(days=tuple(days))
    if len(cooked) > _MOST_RECIPES:
        for title in sorted(cooked, key=lambda title: cooked[title].days[-1])[:-_MOST_RECIPES]:
            del cooked[title]


def cooked_since(cooked: Mapping[str, CookedRecipe], day: date) -> list[Recipe]:
    return [one.recipe for one in cooked.values() if one.days[-1] >= day]


def found(cooked: Mapping[str, CookedRecipe], words: str, day: date | None) -> list[CookedRecipe]:
    """Those that share most words with what was asked, of that day if there are any; the latest first."""
    asked = set(stems(words))

    def closeness(one: CookedRecipe) -> tuple[int, bool, bool]:
        return len(asked & {*stems(one.recipe.title)}), day in one.days, fold(one.recipe.title) == fold(words)

    best = max(map(closeness, cooked.values()), default=(0, False, False))
    closest = [one for one in cooked.values() if closeness(one) == best and (any(best) or not (asked or day))]
    return sorted(closest, key=lambda one: one.days[-1], reverse=True)
