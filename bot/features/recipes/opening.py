"""One recipe: reading it, scaling it, and asking whether it can be cooked."""

import math
from collections.abc import Mapping
from dataclasses import replace

from agent.dinner import offer
from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.proposing import close
from bot.features.recipes.page import chances, unread, whole
from bot.notices.meals import CardDrawn
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen import cookbook
from kitchen.audit import Verdict, audit
from kitchen.importers.recipes.words import split_servings
from kitchen.recipe import Order
from kitchen.recipes import browsing
from kitchen.recipes.recipe_book import MOST_SERVINGS, OwnRecipe, RecipeBook
from kitchen.value import Refusal
from storage.records.proposals import unsettled
from storage.records.recipes import recipe_book
from storage.records.table import order_for

feature = Feature()

_MOST_COMPARED = 8
_USUAL_SERVINGS = (1, 2, 3, 4, 6, 8)


@feature.button("rcp")
async def opened(turn: Turn, argument: str) -> None:
    await open_recipe(turn, *_dish_and_servings(argument))


@feature.button("rcp_for")
async def rescaled(turn: Turn, argument: str) -> None:
    await show_page(turn, *_dish_and_servings(argument), in_place=True)


@feature.button("rcp_go")
async def to_the_stove(turn: Turn, argument: str) -> None:
    await _offer(turn, *_dish_and_servings(argument))


@feature.button("rcp_swap")
async def with_substitutes(turn: Turn, argument: str) -> None:
    await _offer(turn, *_dish_and_servings(argument), swapped=True)


@feature.phrase("can_i_make")
async def can_i_make(turn: Turn, slots: Mapping[str, str]) -> bool:
    if await answer_whether(turn, slots["dish"]):
        return True
    if turn.app.staff:  # the Chef may know a dish that no book has
        return False
    raise Refusal("recipes.not_found", query=slots["dish"][:60])


async def answer_whether(turn: Turn, asked: str) -> bool:
    """Of the dishes that go by that name, the household's own, or else the one with least to buy."""
    name, servings = split_servings(asked)
    book = await recipe_book(turn)
    if not (dishes := browsing.named(name, book, turn.language)[:_MOST_COMPARED]):
        return False
    lacks: dict[str, float] = {}
    for dish in [dish for dish in dishes if dish in book.pages] or dishes:
        verdict, _ = await _judge(turn, book, dish, servings)
        lacks[dish] = len(verdict.missing) if verdict and verdict.passed else math.inf
    await _offer(turn, min(lacks, key=lacks.__getitem__), servings, answer=True)
    return True


async def open_recipe(turn: Turn, dish: str, servings: int | None = None) -> None:
    if dish in (await recipe_book(turn)).pages:
        await show_page(turn, dish, servings)
    else:
        await _offer(turn, dish, servings)


async def show_page(turn: Turn, dish: str, servings: int | None = None, *, in_place: bool = False) -> None:
    book, words, pantry = await recipe_book(turn), turn.words, turn.home.pantry
    page = book.page(dish)
    verdict, order = await _judge(turn, book, dish, servings or page.recipe.servings)
    recipe = browsing.written_out(dish, book, pantry, order) or page.recipe
    text, scaling, cooking = whole(words, page, recipe), [], []
    if verdict and recipe.ingredients:
        swaps, count = browsing.substitutes(verdict, pantry, order), order.servings
        text = join([text, chances(words, verdict, swaps)], "\n\n")
        nearby = {count - 1, count + 1, count * 2, (await order_for(turn)).servings} - {0, count}
        scaling = [
            Button(words("recipes.button.for", count=other), "rcp_for", f"{dish}:{other}")
            for other in sorted(nearby)
            if other <= MOST_SERVINGS
        ]
        cook = Button(words("recipes.button.cook"), "rcp_go", f"{dish}:{count}", "primary")
        cooking = [*_swap(turn, verdict, swaps), cook] if verdict.passed else []
    (turn.edit if in_place else turn.say)(text, [scaling, _keeping(turn, page, order.servings), cooking])


def _keeping(turn: Turn, page: OwnRecipe, servings: int) -> list[Button]:
    words = turn.words
    label, action = ("recipes.button.unstar", "rcp_no") if page.favourite else ("recipes.button.star", "rcp_yes")
    correct = [] if page.id in cookbook.dishes() else [Button(words("recipes.button.correct"), "rcp_fix", page.id)]
    delete = Button(words("recipes.button.delete"), "rcp_del", page.id, "danger")
    return [Button(words(label), action, f"{page.id}:{servings}"), *correct, delete]


@feature.hears(CardDrawn)
async def add_to_the_card(turn: Turn, drawn: CardDrawn) -> None:
    proposal, words = drawn.proposal, turn.words
    if proposal.recipe.dish:
        if page := (await recipe_book(turn)).pages.get(proposal.recipe.dish):
            drawn.lines.append(unread(words, page))
        if page or proposal.recipe.dish in cookbook.dishes():
            drawn.buttons.append(Button(words("recipes.button.servings"), "rcp_how_many", proposal.id))


@feature.button("rcp_how_many")
async def ask_how_many(turn: Turn, card_id: str) -> None:
    if await unsettled(turn, card_id):
        choices = [Button(str(count), "rcp_this_many", f"{card_id}:{count}") for count in _USUAL_SERVINGS]
        turn.say(turn.words("recipes.how_many"), [choices])


@feature.button("rcp_this_many")
async def card_for_this_many(turn: Turn, argument: str) -> None:
    card_id, servings = _dish_and_servings(argument)
    turn.post("deleteMessage", message_id=turn.tapped and turn.tapped.message_id)
    if proposal := await unsettled(turn, card_id):
        await close(turn, proposal, "recipes.rescaled")
        await _offer(turn, proposal.recipe.dish, servings)


async def _offer(turn: Turn, dish: str, servings: int | None, *, answer: bool = False, swapped: bool = False) -> None:
    book, words, pantry = await recipe_book(turn), turn.words, turn.home.pantry
    verdict, order = await _judge(turn, book, dish, servings)
    if not verdict:
        raise Refusal("recipes.not_for_this_table", title=browsing.title_of(dish, book, turn.language))
    swaps = browsing.substitutes(verdict, pantry, order)
    if swapped:
        verdict, swaps = audit(browsing.substituted(verdict.recipe, swaps), pantry, order), []
    if answer or not verdict.passed:
        read = [Button(words("recipes.button.read"), "rcp", dish)] if dish in book.pages else []
        said = words("recipes.can.answer", title=verdict.recipe.title, chances=chances(words, verdict, swaps))
        turn.say(said, [_swap(turn, verdict, swaps) if verdict.passed else read])
    if verdict.passed:
        await offer(turn, verdict.recipe, replace(order, will_shop=bool(verdict.missing)))


def _swap(turn: Turn, verdict: Verdict, swaps: list[browsing.Substitute]) -> list[Button]:
    """The cookbook makes its own substitutions; a household's recipe is changed only when someone asks."""
    dish, servings = verdict.recipe.dish, verdict.recipe.servings
    button = Button(turn.words("recipes.button.swap"), "rcp_swap", f"{dish}:{servings}")
    return [button] if swaps and dish not in cookbook.dishes() else []


async def _judge(turn: Turn, book: RecipeBook, dish: str, servings: int | None) -> tuple[Verdict | None, Order]:
    order = browsing.unhurried(await order_for(turn))
    order = replace(order, servings=servings or browsing.servings_for(dish, book, order))
    recipe = browsing.written_out(dish, book, turn.home.pantry, order)
    return audit(recipe, turn.home.pantry, order) if recipe else None, order


def _dish_and_servings(argument: str) -> tuple[str, int | None]:
    dish, _, servings = argument.partition(":")
    return dish, int(servings) if servings else None
