"""A recipe as any format gives it, all in words, and how it becomes one that can be cooked."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from kitchen import catalogue
from kitchen.importers.recipes.ingredients import Fields, read_ingredients
from kitchen.importers.recipes.words import any_of, minutes_in, one_line, plain
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import language_of
from kitchen.recipe import STAPLES, Ingredient, Recipe
from kitchen.recipes.recipe_book import OwnRecipe
from kitchen.value import Refusal

MOST_INGREDIENTS = 100
MOST_STEPS = 100
MOST_CHARACTERS = 30_000
ASSUMED_SERVINGS = 4
ASSUMED_MINUTES = 30
LONGEST_TITLE = 100


@dataclass(frozen=True, slots=True)
class Draft:
    title: str
    lines: Sequence[str | Fields]
    steps: Sequence[str]
    servings: int | None = None
    minutes: int | None = None
    tip: str = ""
    source: str = ""

    def finished(self, likely_language: str) -> OwnRecipe:
        lines = [text for text in map(str, self.lines) if text.strip()]
        if sum(map(len, (self.title, self.tip, *lines, *self.steps))) > MOST_CHARACTERS:
            raise _too_long()
        steps = [step for text in self.steps for line in plain(text).splitlines() if (step := _unnumbered(line))]
        if len(lines) > MOST_INGREDIENTS or len(steps) > MOST_STEPS:
            raise _too_long()
        if not lines and not steps:
            raise Refusal("recipes.hollow")
        title = one_line(self.title)
        language = language_of(" ".join((title, *lines, *steps)), likely_language)
        ingredients, unread, left_out = read_ingredients(self.lines, language)
        if not (title := title or _named_after(ingredients, language)):
            raise Refusal("recipes.untitled")
        # The steps time the cooking and not the chopping, so a short time there says little.
        timed = 5 * math.ceil((minutes_in(" ".join(steps)) or 0) / 5)
        minutes = self.minutes or (timed if timed >= ASSUMED_MINUTES else None)
        recipe = Recipe(
            title=title[:LONGEST_TITLE],
            language=language,
            minutes=minutes or ASSUMED_MINUTES,
            servings=self.servings or ASSUMED_SERVINGS,
            ingredients=ingredients,
            steps=tuple(steps),
            tip=one_line(self.tip),
        )
        return OwnRecipe.of(recipe).but(
            unread=unread,
            left_out=left_out,
            source=one_line(self.source[:300]),
            servings_assumed=not self.servings,
            minutes_assumed=not minutes,
        )


def _named_after(ingredients: Sequence[Ingredient], language: str) -> str:
    foods = (catalogue.food(one.food).name(language) for one in ingredients if one.food not in STAPLES)
    return ", ".join(list(dict.fromkeys(foods))[:3]).capitalize()


def _too_long() -> Refusal:
    return Refusal("recipes.too_long", ingredients=MOST_INGREDIENTS, steps=MOST_STEPS, most=MOST_CHARACTERS)


def _unnumbered(step: str) -> str:
    """A card numbers the steps itself."""
    number = re.match(rf"(?:{any_of('step')} \d+(?:$|[.:)]? (?=.))|\d{{1,2}}(?:[.)] |[.)]?$))", fold(step))
    return step[number.end() :] if number else step
