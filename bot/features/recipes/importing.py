"""Recipes on their way into the book: from a link, a text or a file, through a preview."""

import asyncio
import re
from collections.abc import Mapping
from functools import partial

from bot.buttons import Button
from bot.feature import Feature
from bot.features.imports.answering import await_a_word, is_a_booking
from bot.features.imports.fetching import showing_progress
from bot.features.imports.notices import RecipesRead
from bot.features.recipes.page import whole
from bot.readers import Reader
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.runtime.sandbox import in_the_back_room
from bot.turn import Turn
from bot.web import links
from kitchen.importers.recipes import Recipes, Skipped, is_recipe, read_page, read_text
from kitchen.importers.recipes.correcting import corrected
from kitchen.recipes.recipe_book import OwnRecipe
from kitchen.value import Value
from storage.records.recipes import recipe_book

feature = Feature()

_LINK = re.compile(r"(?:https?://|\bwww\.)[^\s<>\"«»]*[^\s<>\"«».,;:!?)]", re.IGNORECASE)
_MOST_WORDS_WITH_A_LINK = 25  # a phone's "share" adds the page's title
_MOST_LISTED = 12


class _Arriving(Value):
    pages: tuple[OwnRecipe, ...]
    skipped: tuple[Skipped, ...]
    known: int  # how many more are in the book already


class _Arrived(Value):
    dishes: tuple[str, ...]


@feature.sentence(Reader.RECIPE)
async def link_or_recipe(turn: Turn, text: str) -> bool:
    return await bring_in(turn, text, meant=False)


@feature.phrase("add_recipe")
async def how_to_add(turn: Turn, _: Mapping[str, str]) -> bool:
    turn.say(turn.words("recipes.how_to_add"))
    return True


async def bring_in(turn: Turn, text: str, *, meant: bool) -> bool:
    """Where a recipe is `meant`, one without headings is read too."""
    link = _LINK.search(text)
    if link and len(text.split()) <= _MOST_WORDS_WITH_A_LINK and not is_recipe(text):
        async with showing_progress(turn, turn.words("importing.reading")):
            recipes = await turn.once("link", partial(_follow, link[0], turn.language))
    elif is_recipe(text) or (meant and "\n" in text.strip()):
        recipes = await asyncio.to_thread(read_text, text, turn.language)
    else:
        return False
    await preview(turn, RecipesRead(recipes))
    return True


@feature.hears(RecipesRead)
async def preview(turn: Turn, read: RecipesRead) -> None:
    book, words, found = await recipe_book(turn), turn.words, read.recipes.found
    pages = tuple(page for page in found if page.id not in book.pages)
    arriving = _Arriving(pages=pages, skipped=read.recipes.skipped, known=len(found) - len(pages))
    if not pages:
        known = words("recipes.import.all_known", count=len(found)) if found else words("importing.nothing")
        turn.say(join([known, _skipped(words, arriving)], "\n\n"))
    elif read.confirmed:
        book.add(pages)
        turn.say(_saved(words, pages))
    else:
        book.check_room(pages)
        await _show(turn, arriving)


@feature.button("rcp_add")
async def confirmed(turn: Turn, card: str) -> None:
    if not (arriving := await turn.kept(_Arriving, card)):
        return
    book, words = await recipe_book(turn), turn.words
    new = [page for page in arriving.pages if page.id not in book.pages]
    book.add(new)
    await turn.drop(card)
    undo = Button(words("stock.undo"), "rcp_undo", await turn.keep(_Arrived(dishes=tuple(p.id for p in new))))
    look = (
        Button(words("recipes.button.read"), "rcp", arriving.pages[0].id)
        if len(arriving.pages) == 1
        else Button(words("recipes.button.ours", count=len(book.pages)), "rcp_ours")
    )
    turn.edit(_saved(words, arriving.pages), [[look, undo]])


@feature.button("rcp_skip")
async def discarded(turn: Turn, card: str) -> None:
    if await turn.kept(_Arriving, card):
        await turn.drop(card)
        turn.edit(turn.words("recipes.import.discarded"))


@feature.button("rcp_undo")
async def undone(turn: Turn, kept_id: str) -> None:
    if arrived := await turn.kept(_Arrived, kept_id):
        book = await recipe_book(turn)
        for dish in arrived.dishes:
            book.pages.pop(dish, None)
        await turn.drop(kept_id)
        turn.edit(turn.words("recipes.import.undone"))


@feature.button("rcp_fix_new")
async def ask_what_to_correct(turn: Turn, card: str) -> None:
    if arriving := await turn.kept(_Arriving, card):
        turn.say(turn.words("recipes.what_to_correct", title=arriving.pages[0].recipe.title))
        turn.expect("rcp_fix_new", card)


@feature.answer("rcp_fix_new")
async def correct(turn: Turn, card: str, text: str) -> bool:
    arriving = await turn.kept(_Arriving, card)
    if not arriving or len(arriving.pages) > 1 or is_a_booking(turn, text):
        return False
    if not (page := corrected(arriving.pages[0], text, turn.language)):
        return False
    turn.post("deleteMessage", tag=card)
    await _show(turn, arriving.but(pages=(page,)), card)
    return True


async def _follow(link: str, language: str) -> Recipes:
    page = await links.fetch(link if "://" in link[:8] else f"https://{link}")
    return await in_the_back_room(read_page, page.address, page.content, language)


async def _show(turn: Turn, arriving: _Arriving, card: str | None = None) -> None:
    words, pages, card = turn.words, arriving.pages, await turn.keep(arriving, card)
    fix = [Button(words("recipes.button.correct"), "rcp_fix_new", card)] if len(pages) == 1 else []
    settle = [
        Button(words("importing.button.add"), "rcp_add", card, "success"),
        Button(words("importing.button.discard"), "rcp_skip", card, "danger"),
    ]
    known = words("recipes.import.known", count=arriving.known) if arriving.known else None
    body = whole(words, pages[0], pages[0].recipe) if fix else _several(words, pages)
    turn.say(join([body, known, _skipped(words, arriving)], "\n\n"), [[*settle, *fix]], tag=card)
    await_a_word(turn, card, yes="rcp_add", no="rcp_skip", otherwise="rcp_fix_new")


def _several(words: Words, pages: tuple[OwnRecipe, ...]) -> Html:
    """Those with unread lines come first."""
    titles = [
        words("recipes.import.unread", title=page.recipe.title, count=len(page.unread), line=page.unread[0][:60])
        if page.unread
        else page.recipe.title
        for page in sorted(pages, key=lambda page: not page.unread)[:_MOST_LISTED]
    ]
    heading = words("recipes.import.many", count=len(pages))
    return join([heading, words.bullets(titles), _more(words, len(pages)), words("recipes.import.correct_later")])


def _skipped(words: Words, arriving: _Arriving) -> Html | None:
    def why(one: Skipped) -> Html:
        key = f"recipes.why.{one.reason.partition('.')[2]}"
        return words(
            "recipes.import.because", name=one.name, why=words(key if words.has(key) else "recipes.why.damaged")
        )

    listed = words.bullets(map(why, arriving.skipped[:_MOST_LISTED]))
    return join([words("recipes.import.skipped"), listed, _more(words, len(arriving.skipped))]) if listed else None


def _more(words: Words, count: int) -> Html | None:
    return words("recipes.import.more", count=count - _MOST_LISTED) if count > _MOST_LISTED else None


def _saved(words: Words, pages: tuple[OwnRecipe, ...]) -> Html:
    return words("recipes.import.saved", count=len(pages), title=pages[0].recipe.title)
