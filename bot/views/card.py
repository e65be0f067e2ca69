"""How a recipe and its faults read."""

from collections.abc import Iterable, Iterator

from bot.buttons import Button
from bot.rendering.folding import fits, folded
from bot.rendering.markup import Html, escape, join
from bot.rendering.words import Words
from kitchen import catalogue, cookbook
from kitchen.actions.recipes import SaveRecipe
from kitchen.audit import Fault
from kitchen.nutrition import per_serving
from kitchen.recipe import Ingredient, MealKind, Recipe
from kitchen.recipes import safety
from kitchen.recipes.proposal import Proposal
from kitchen.recipes.recipe_book import OwnRecipe, RecipeBook


def card(words: Words, proposal: Proposal, remarks: Iterable[str | None] = ()) -> Html:
    """Where it would outgrow a phone's screen, the steps and the tip fold into a quote that opens at a tap."""
    recipe = proposal.recipe
    steps = [Html(f"{number}. {escape(_retold(words, recipe, step))}") for number, step in enumerate(recipe.steps, 1)]
    unmeasured = [catalogue.food(food) for food in proposal.unmeasured]
    shopping = [
        words("dinner.card.missing", items=proposal.missing) if proposal.missing else None,
        words("dinner.card.nothing_missing") if proposal.will_shop and not proposal.missing else None,
        words("dinner.card.unmeasured", foods=unmeasured) if unmeasured else None,
    ]
    closing = [*(words(f"dinner.safety.{rule}") for rule in safety.rules(recipe)), _nutrition(words, recipe)]
    tip = words("dinner.card.tip", tip=_retold(words, recipe, recipe.tip)) if recipe.tip else None
    ingredients = words.bullets(_ingredients(words, recipe))
    kind = proposal.sitting.kind
    top = join([heading(words, recipe), None if kind is MealKind.DINNER else words(f"dinner.meal.{kind}")], " · ")
    needs, below = join([top, join([ingredients, *shopping])], "\n\n"), join(remarks)
    whole = join([needs, join(steps), join([*closing, tip]), below], "\n\n")
    return whole if fits(whole) else join([needs, folded(join([*steps, tip])), *closing, below])


def heading(words: Words, recipe: Recipe) -> Html:
    difficulty = words(f"dinner.difficulty.{recipe.difficulty}")
    title = _retold(words, recipe, recipe.title)
    return words(
        "dinner.card.heading", title=title, minutes=recipe.minutes, difficulty=difficulty, count=recipe.servings
    )


def _retold(words: Words, recipe: Recipe, text: str) -> str:
    """The cookbook's words become the household's; anyone else's stay, but for the temperatures."""
    is_ours = recipe.dish in cookbook.dishes()
    return words.retold(text, [one.food for one in recipe.ingredients]) if is_ours else words.temperatures(text)


def save_button(words: Words, proposal: Proposal, book: RecipeBook) -> list[Button]:
    """None for a dish that is a favourite already."""
    page = book.pages.get(OwnRecipe.of(proposal.recipe).id)
    return [] if page and page.favourite else [Button(words("recipes.button.save"), SaveRecipe(card=proposal.id))]


def faults(words: Words, found: Iterable[Fault]) -> Html:
    """A food is said to be out, never whose rule it breaks."""
    return words.bullets(
        words(
            f"dinner.fault.{fault.kind}",
            food=catalogue.food(fault.food) if fault.food else "",
            shortage=fault.shortage or "",
            word=fault.word,
            found=fault.found,
            allowed=fault.allowed,
        )
        for fault in found
    )


def ingredient(words: Words, one: Ingredient) -> Html:
    return words("dinner.card.optional", line=one) if one.optional else words.of(one)


def _ingredients(words: Words, recipe: Recipe) -> Iterator[Html]:
    """All that goes in by eye shares the last line, so that a card fits a phone. Nobody shops for tap water."""
    yield from (ingredient(words, one) for one in recipe.ingredients if one.quantity.amount is not None)
    if by_eye := [one for one in recipe.ingredients if one.quantity.amount is None and one.food != "water"]:
        yield words("dinner.card.to_taste", food=by_eye)


def _nutrition(words: Words, recipe: Recipe) -> Html | None:
    serving = per_serving(recipe)
    key = "dinner.card.serving" if serving.complete else "dinner.card.serving_at_least"
    figures = words(key, kcal=round(serving.kcal, -1), protein=serving.protein, count=recipe.servings)
    line = join([figures if serving.kcal else None, recipe.note], " ")
    return words("dinner.card.nutrition", line=line) if line else None
