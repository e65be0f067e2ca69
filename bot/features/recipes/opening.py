"""One recipe: reading it, scaling it, and asking whether it can be cooked."""

import math
from dataclasses import replace

from agent.dinner import offer
from bot.buttons import Button
from bot.feature import Feature
from bot.features.recipes.page import chances, unread, whole
from bot.notices.meals import CardDrawn
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.card import save_button
from kitchen import cookbook
from kitchen.actions.meals import RescaleCard
from kitchen.actions.recipes import CheckRecipe, CookRecipe, DeleteRecipe, EditRecipe, OpenRecipe, StarRecipe
from kitchen.audit import Verdict, audit
from kitchen.importers.recipes.words import split_servings
from kitchen.recipe import Order
from kitchen.recipes import browsing
from kitchen.recipes.recipe_book import MOST_SERVINGS, OwnRecipe, RecipeBook
from kitchen.value import Refusal
from storage.records.proposals import another_dish_came_up
from storage.records.recipes import recipe_book
from storage.records.table import order_for

feature = Feature()

_MOST_COMPARED = 8


@feature.does(OpenRecipe)
async def open_recipe(turn: Turn, asked: OpenRecipe) -> None:
    book = await recipe_book(turn)
    dish = browsing.dish_called(asked.dish, book, turn.language)
    await (show_page if dish in book.pages else _offer)(turn, dish, asked.servings)


@feature.does(CookRecipe)
async def cook(turn: Turn, asked: CookRecipe) -> None:
    dish = browsing.dish_called(asked.dish, await recipe_book(turn), turn.language)
    await _offer(turn, dish, asked.servings, swapped=asked.substitute)


@feature.does(CheckRecipe)
async def answer_whether(turn: Turn, asked: CheckRecipe) -> None:
    """Of the dishes that go by that name, the household's own, or else the one with least to buy."""
    book, (name, servings) = await recipe_book(turn), split_servings(asked.dish)
    if not (dishes := browsing.named(name, book, turn.language)[:_MOST_COMPARED]):
        raise Refusal("recipes.not_found", query=name[:60])
    lacks: dict[str, float] = {}
    for dish in [dish for dish in dishes if dish in book.pages] or dishes:
        verdict, _ = await _judge(turn, book, dish, servings)
        lacks[dish] = len(verdict.missing) if verdict and verdict.passed else math.inf
    await _offer(turn, min(lacks, key=lacks.__getitem__), servings, answer=True)


async def show_page(turn: Turn, dish: str, servings: int | None = None) -> None:
    book, words, pantry = await recipe_book(turn), turn.words, turn.home.pantry
    page = book.page(dish)
    verdict, order = await _judge(turn, book, dish, servings or page.recipe.servings)
    recipe = browsing.written_out(dish, book, pantry, order) or page.recipe
    text, scaling, cooking = whole(words, page, recipe, turn.home.labels), [], []
    if verdict and recipe.ingredients:
        swaps, count = browsing.substitutes(verdict, pantry, order), order.servings
        text = join([text, chances(words, verdict, swaps)], "\n\n")
        nearby = {count - 1, count + 1, count * 2, (await order_for(turn)).servings} - {0, count}
        scaling = [
            Button(words("recipes.button.for", count=other), OpenRecipe(dish=dish, servings=other))
            for other in sorted(nearby)
            if other <= MOST_SERVINGS
        ]
        cook = Button(words("recipes.button.cook"), CookRecipe(dish=dish, servings=count), style="primary")
        cooking = [*_swap(turn, verdict, swaps), cook] if verdict.passed else []
    another_dish_came_up(turn)
    turn.edit(text, [scaling, _keeping(turn, page, order.servings), cooking])


def _keeping(turn: Turn, page: OwnRecipe, servings: int) -> list[Button]:
    words, star = turn.words, StarRecipe(dish=page.id, starred=not page.favourite, servings=servings)
    correct = Button(words("recipes.button.correct"), EditRecipe(dish=page.id))
    return [
        Button(words("recipes.button.unstar" if page.favourite else "recipes.button.star"), star),
        *([] if page.id in cookbook.dishes() else [correct]),
        Button(words("recipes.button.delete"), DeleteRecipe(dish=page.id), style="danger"),
    ]


@feature.hears(CardDrawn)
async def add_to_the_card(turn: Turn, drawn: CardDrawn) -> None:
    proposal, words, book = drawn.proposal, turn.words, await recipe_book(turn)
    drawn.buttons.extend(save_button(words, proposal, book))
    if page := book.pages.get(proposal.recipe.dish):
        drawn.lines.append(unread(words, page))
    if page or proposal.recipe.dish in cookbook.dishes():
        drawn.buttons.append(Button(words("recipes.button.servings"), RescaleCard(card=proposal.id)))


async def _offer(turn: Turn, dish: str, servings: int | None, *, answer: bool = False, swapped: bool = False) -> None:
    book, words, pantry = await recipe_book(turn), turn.words, turn.home.pantry
    verdict, order = await _judge(turn, book, dish, servings)
    if not verdict:
        raise Refusal("recipes.not_for_this_table", title=browsing.title_of(dish, book, turn.language))
    swaps = browsing.substitutes(verdict, pantry, order)
    if swapped:
        verdict, swaps = audit(browsing.substituted(verdict.recipe, swaps), pantry, order), []
    if answer or not verdict.passed:
        read = [Button(words("recipes.button.read"), OpenRecipe(dish=dish), anew=True)] if dish in book.pages else []
        said = words("recipes.can.answer", title=verdict.recipe.title, chances=chances(words, verdict, swaps))
        turn.say(said, [_swap(turn, verdict, swaps) if verdict.passed else read])
    if verdict.passed:
        await offer(turn, verdict.recipe, replace(order, will_shop=bool(verdict.missing)))


def _swap(turn: Turn, verdict: Verdict, swaps: list[browsing.Substitute]) -> list[Button]:
    """The cookbook makes its own substitutions; a household's recipe is changed only when someone asks."""
    dish, servings = verdict.recipe.dish, verdict.recipe.servings
    button = Button(turn.words("recipes.button.swap"), CookRecipe(dish=dish, servings=servings, substitute=True))
    return [button] if swaps and dish not in cookbook.dishes() else []


async def _judge(turn: Turn, book: RecipeBook, dish: str, servings: int | None) -> tuple[Verdict | None, Order]:
    order = browsing.unhurried(await order_for(turn))
    order = replace(order, servings=servings or browsing.servings_for(dish, book, order))
    if known := cookbook.dishes().get(dish):  # a cake is never cut down below its tin
        order = replace(order, servings=known.servings_for(order.servings))
    recipe = browsing.written_out(dish, book, turn.home.pantry, order)
    return audit(recipe, turn.home.pantry, order) if recipe else None, order
