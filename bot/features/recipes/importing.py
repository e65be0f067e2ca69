"""Recipes on their way into the book: from a link, a text or a file, through a preview."""

import asyncio
from functools import partial

from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.features.recipes.page import whole
from bot.fetching import showing_progress
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.runtime.sandbox import in_the_sandbox
from bot.turn import Turn
from bot.views.lists import some_of
from bot.web import links
from kitchen.actions.names import IdentifyFoods
from kitchen.actions.question import Choice
from kitchen.actions.recipes import AddRecipes, ImportRecipes, OpenRecipe, PreviewRecipes, ShowOwnRecipes
from kitchen.food import OWN
from kitchen.importers.recipes import Recipes, Skipped, is_recipe, read_page, read_text
from kitchen.recipes.browsing import shared_link
from kitchen.recipes.recipe_book import OwnRecipe
from storage.records.recipes import recipe_book

feature = Feature()


@feature.does(ImportRecipes)
async def read(turn: Turn, asked: ImportRecipes) -> None:
    if not asked.text:
        turn.say(turn.words("recipes.how_to_add"))
        return
    if (link := shared_link(asked.text)) and not is_recipe(asked.text):
        async with showing_progress(turn, turn.words("importing.reading")):
            recipes = await turn.once(link, partial(_follow, link, turn.language))
    else:
        recipes = await asyncio.to_thread(read_text, asked.text, turn.language)
    await preview(turn, PreviewRecipes(found=recipes.found, skipped=recipes.skipped))


@feature.does(PreviewRecipes)
async def preview(turn: Turn, read: PreviewRecipes) -> None:
    book, words, found = await recipe_book(turn), turn.words, read.found
    if not (pages := tuple(page for page in found if page.id not in book.pages)):
        why = words("recipes.import.all_known", count=len(found)) if found else words("recipes.none")
        turn.say(join([why, _skipped(words, read.skipped)], "\n\n"))
        return
    book.check_room(pages)
    only = PreviewRecipes(found=pages) if len(pages) == 1 else None
    choices = [
        Choice.of(words("recipes.button.add"), AddRecipes(found=pages), word="yes"),
        Choice.of(words("recipes.button.discard"), word="no"),
    ]
    if read.to_correct:
        turn.ask(words("recipes.what_to_correct", title=pages[0].recipe.title), choices, about=only)
        return
    correct = [Choice.of(words("recipes.button.correct"), only.but(to_correct=True))] if only else []
    known = words("recipes.import.known", count=len(found) - len(pages)) if len(found) > len(pages) else None
    body = whole(words, pages[0], pages[0].recipe, turn.home.labels) if only else _several(words, pages)
    turn.ask(join([body, known, _skipped(words, read.skipped)], "\n\n"), choices + correct, about=only)


@feature.describes(AddRecipes)
async def what_would_be_added(turn: Turn, asked: AddRecipes) -> Html:
    return turn.words(
        "recipes.action.add", count=len(asked.found), title=asked.found[0].recipe.title if asked.found else ""
    )


@feature.does(AddRecipes)
async def add(turn: Turn, asked: AddRecipes) -> None:
    book, words = await recipe_book(turn), turn.words
    if not (new := [page for page in asked.found if page.id not in book.pages]):
        turn.say(words("recipes.import.all_known", count=len(asked.found)))
        return
    book.add(new)
    look = (
        Button(words("recipes.button.read"), OpenRecipe(dish=new[0].id), anew=True)
        if len(new) == 1
        else Button(words("recipes.button.ours", count=len(book.pages)), ShowOwnRecipes(), anew=True)
    )
    turn.say(words("recipes.import.saved", count=len(new), title=new[0].recipe.title), [[look]])
    if unknown := {one.food: None for page in new for one in page.recipe.ingredients if one.food.startswith(OWN)}:
        await do(turn, IdentifyFoods(foods=tuple(unknown)))


async def _follow(link: str, language: str) -> Recipes:
    page = await links.fetch(link)
    return await in_the_sandbox(read_page, page.address, page.content, language)


def _several(words: Words, pages: tuple[OwnRecipe, ...]) -> Html:
    """Those with unread lines come first."""
    titles = [
        words("recipes.import.unread", title=page.recipe.title, count=len(page.unread), line=page.unread[0][:60])
        if page.unread
        else page.recipe.title
        for page in sorted(pages, key=lambda page: not page.unread)
    ]
    heading = words("recipes.import.many", count=len(pages))
    return join([heading, words.bullets(some_of(words, titles)), words("recipes.import.correct_later")])


def _skipped(words: Words, skipped: tuple[Skipped, ...]) -> Html | None:
    def why(one: Skipped) -> Html:
        key = f"recipes.why.{one.reason.partition('.')[2]}"
        return words(
            "recipes.import.because", name=one.name, why=words(key if words.has(key) else "recipes.why.damaged")
        )

    listed = words.bullets(some_of(words, [*map(why, skipped)]))
    return join([words("recipes.import.skipped"), listed]) if listed else None
