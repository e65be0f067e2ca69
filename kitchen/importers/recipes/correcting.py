"""Putting right what a recipe was read to say."""

import re

from kitchen import catalogue
from kitchen.food import OWN, FoodId
from kitchen.grammar.groceries import food_called
from kitchen.grammar.phrases import phrases
from kitchen.importers.recipes.draft import LONGEST_TITLE, MOST_INGREDIENTS
from kitchen.importers.recipes.ingredients import read_ingredients
from kitchen.importers.recipes.words import duration_alone, split_servings
from kitchen.lexicon.names import mentions
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import whole_words
from kitchen.recipe import Ingredient
from kitchen.recipes.recipe_book import OwnRecipe

_CLAUSES = re.compile(r",(?!\d)|[;\n]")


def corrected(page: OwnRecipe, text: str, language: str) -> OwnRecipe | None:
    """ "2 spicchi d'aglio, niente cipolla, per 6, 40 minuti"; None unless all of it is understood."""
    fixed: OwnRecipe | None = None if "?" in text else page
    for clause in filter(None, map(str.strip, _CLAUSES.split(text))):
        fixed = fixed and _with_clause(fixed, clause, language)
    return fixed if fixed and len(fixed.recipe.ingredients) <= MOST_INGREDIENTS else None


def _with_clause(page: OwnRecipe, clause: str, language: str) -> OwnRecipe | None:
    rest, servings = split_servings(clause)
    if servings and not rest:
        return page.but(recipe=page.recipe.but(servings=servings), servings_assumed=False)
    if minutes := duration_alone(clause):
        return page.but(recipe=page.recipe.but(minutes=minutes), minutes_assumed=False)
    listed, meant = page.recipe.ingredients, {phrase.intent: phrase.slots for phrase in phrases(clause, language)}
    if said := meant.get("recipe_called"):
        title = said["title"].strip("\"'“”«» ")[:LONGEST_TITLE]
        return page.but(recipe=page.recipe.but(title=title[0].upper() + title[1:])) if title else None
    if said := meant.get("recipe_without"):
        gone = {one.food for one in listed if _is_meant(one.food, said["food"], language)}
        return _without(page, gone) if gone else None
    lines, unread, left_out = read_ingredients([clause], language)
    if unread or left_out or not lines or not all(_is_plainly_food(line, clause) for line in lines):
        return None
    place = next((at for at, one in enumerate(listed) if one.food == lines[0].food), len(listed))
    page = _without(page, {line.food for line in lines})
    kept = page.recipe.ingredients
    return page.but(recipe=page.recipe.but(ingredients=(*kept[:place], *lines, *kept[place:])))


def _is_plainly_food(line: Ingredient, clause: str) -> bool:
    """A sentence about something else reads as an unknown food, or as a known one amid other words."""
    if line.food.startswith(OWN):
        return clause[0].isdigit()
    return bool(line.quantity.amount) or len(clause.split()) <= 2


def _is_meant(food: FoodId, name: str, language: str) -> bool:
    found = food_called(name, language)
    return catalogue.is_a(food, found) or (food.startswith(OWN) and _names(food, found))


def _names(text: str, food: FoodId) -> bool:
    """As whole words: "graham" holds no ham."""
    return bool(whole_words(food.removeprefix(OWN)).search(fold(text)))


def _without(page: OwnRecipe, foods: set[FoodId]) -> OwnRecipe:
    def is_about(line: str) -> bool:
        named = {mention.food for mention in mentions(line, page.recipe.language)}
        return bool(named & foods) or any(_names(line, food) for food in foods)

    kept = tuple(one for one in page.recipe.ingredients if one.food not in foods)
    unread = tuple(line for line in page.unread if not is_about(line))
    left_out = tuple(line for line in page.left_out if not is_about(line))
    return page.but(recipe=page.recipe.but(ingredients=kept), unread=unread, left_out=left_out)
