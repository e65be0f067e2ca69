"""How a recipe of the household's own reads, and what is said of its chances tonight."""

from collections.abc import Mapping

from bot.rendering.folding import fits, folded
from bot.rendering.markup import Html, escape, join
from bot.rendering.words import Words
from bot.views.card import faults, heading, ingredient
from kitchen import catalogue
from kitchen.audit import Verdict
from kitchen.food import FoodId, Label
from kitchen.grammar.labelling import is_unknown
from kitchen.recipe import Recipe
from kitchen.recipes.browsing import Substitute
from kitchen.recipes.recipe_book import OwnRecipe

_LONGEST_METHOD = 2000  # so that a page is one message; the card has every step


def whole(words: Words, page: OwnRecipe, recipe: Recipe, labels: Mapping[FoodId, Label]) -> Html:
    """`recipe` is the page's, scaled."""
    ingredients = words.bullets(ingredient(words, one) for one in recipe.ingredients)
    steps, room = [], _LONGEST_METHOD if recipe.ingredients else len("".join(recipe.steps))
    for number, step in enumerate(recipe.steps, 1):
        if (room := room - len(step)) < 0:
            steps.append(words("recipes.page.more_steps", count=len(recipe.steps) - number + 1))
            break
        steps.append(Html(f"{number}. {escape(step)}"))
    source = words("recipes.page.source", source=page.source) if page.source else None
    top, below = join([join([heading(words, recipe), source]), ingredients], "\n\n"), doubts(words, page, labels)
    text = join([top, join(steps), below], "\n\n")
    return text if fits(text) else join([top, folded(join(steps)), below])


def doubts(words: Words, page: OwnRecipe, labels: Mapping[FoodId, Label]) -> Html:
    """What was not read, what was assumed, and the foods that neither the catalogue nor the household has told of."""
    recipe = page.recipe
    unknown = [catalogue.food(one.food) for one in recipe.ingredients if is_unknown(one.food, labels)]
    return join(
        [
            unread(words, page),
            words("recipes.page.unknown", foods=list(dict.fromkeys(food.name(words.language) for food in unknown)))
            if unknown
            else None,
            None if recipe.ingredients else words("recipes.page.no_ingredients"),
            words("recipes.page.servings_assumed", count=recipe.servings) if page.servings_assumed else None,
            words("recipes.page.minutes_assumed", minutes=recipe.minutes) if page.minutes_assumed else None,
        ]
    )


def unread(words: Words, page: OwnRecipe) -> Html:
    """The lines and the remarks that were not understood, as they were written."""
    lines, remarks = words.bullets(page.unread), "; ".join(page.left_out)
    return join(
        [
            words("recipes.page.unread", count=page.recipe.servings, lines=lines) if page.unread else None,
            words("recipes.page.left_out", remarks=remarks) if remarks else None,
        ]
    )


def chances(words: Words, verdict: Verdict, substitutes: list[Substitute]) -> Html:
    if not verdict.passed:
        return join([words("recipes.can.not"), faults(words, verdict.faults)])
    swaps = [
        words("recipes.can.instead", usual=catalogue.food(swap.usual), instead=catalogue.food(swap.instead))
        for swap in substitutes
    ]
    answer = "recipes.can.missing" if verdict.missing else "recipes.can.with" if swaps else "recipes.can.yes"
    return join([words(answer, items=verdict.missing), *swaps])
