"""`/recipes`: what is within reach, the household's own book, and search."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from agent.tools.recipes import RecipeWanted
from bot.buttons import Button
from bot.feature import Feature
from bot.features.recipes.importing import bring_in
from bot.features.recipes.opening import answer_whether, open_recipe
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.pages import Page
from kitchen import cookbook
from kitchen.grammar.diets import diet
from kitchen.importers.recipes.words import split_servings
from kitchen.lexicon.names import exact
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.people.diets import objections
from kitchen.recipe import Order, Recipe
from kitchen.recipes import browsing
from kitchen.recipes.recipe_book import RecipeBook
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal, Value
from storage.records.recipes import recipe_book
from storage.records.table import order_for

feature = Feature()

_A_PAGE = 8
_NOW, _NEARLY = 6, 4
_Entry = tuple[Recipe, tuple[Item, ...]]  # with what it lacks


class _Search(Value):
    query: str
    servings: int | None = None


@feature.command("recipes")
async def recipes(turn: Turn, asked: str) -> None:
    if not asked.strip():
        await _within_reach(turn)
    elif not await bring_in(turn, asked, meant=True):
        await _search(turn, asked)


@feature.phrase("show_recipe")
async def said_show_recipe(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not await _is_a_dish(turn, slots["dish"]):
        return False
    await _search(turn, slots["dish"])
    return True


@feature.phrase("find_recipe")
async def said_find_recipe(turn: Turn, slots: Mapping[str, str]) -> bool:
    """A model may know a dish that no book has, and reads a long wish better than a search does."""
    if await said_a_kind(turn, slots):
        return True
    if turn.app.staff:
        return False
    await _search(turn, slots["dish"])
    return True


@feature.phrase("recipes_of_a_kind")
async def said_a_kind(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Any words fit before "recipes", so they must be a diet, a food or a dish."""
    kind = slots["dish"]
    if is_one := bool(diet(kind, turn.language) or exact(kind, turn.language) or await _is_a_dish(turn, kind)):
        await _search(turn, kind)
    return is_one


@feature.phrase("change_recipe")
async def said_change_recipe(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Its page has the buttons that correct and delete it."""
    book = await recipe_book(turn)
    if own := [dish for dish in browsing.named(slots["dish"], book, turn.language) if dish in book.pages]:
        await open_recipe(turn, own[0])
    return bool(own)


@feature.phrase("our_recipes")
async def said_our_recipes(turn: Turn, _: Mapping[str, str]) -> bool:
    await our_book(turn, "")
    return True


@feature.button("rcp_ours")
async def our_book(turn: Turn, number: str) -> None:
    book, words = await recipe_book(turn), turn.words
    if not book.pages:
        raise Refusal("recipes.empty_book")
    page = Page.of([page.id for page in book.in_order()], int(number or 0), _A_PAGE)
    choices = [[_choice(turn, book, dish)] for dish in page.items]
    (turn.edit if number else turn.say)(
        words("recipes.ours", count=len(book.pages)), [*choices, page.buttons(words, "rcp_ours")]
    )


@feature.button("rcp_found")
async def more_found(turn: Turn, argument: str) -> None:
    search_id, _, number = argument.partition(":")
    if not (search := await turn.kept(_Search, search_id)):
        raise Refusal("recipes.old_search")
    await _show_found(turn, search, search_id, int(number))


@feature.hears(RecipeWanted)
async def look_up(turn: Turn, wanted: RecipeWanted) -> None:
    await answer_whether(turn, wanted.query)


async def _is_a_dish(turn: Turn, asked: str) -> bool:
    return bool(browsing.named(split_servings(asked)[0], await recipe_book(turn), turn.language))


async def _search(turn: Turn, asked: str) -> None:
    if restrictions := diet(asked, turn.language):
        await _within_reach(turn, restrictions)
        return
    query, servings = split_servings(asked)
    named = browsing.named(query, await recipe_book(turn), turn.language)
    # A food's name asks for what can be made with it, even where only one dish is named after it.
    if len(named) == 1 and not exact(query, turn.language):
        await open_recipe(turn, named[0], servings)
    else:
        search = _Search(query=query, servings=servings)
        await _show_found(turn, search, await turn.keep(search), 0)


async def _show_found(turn: Turn, search: _Search, search_id: str, number: int) -> None:
    book, words = await recipe_book(turn), turn.words
    if not (found := browsing.search(search.query, book, turn.language)):
        raise Refusal("recipes.not_found", query=search.query[:60])
    page = Page.of(found, number, _A_PAGE)
    choices = [[_choice(turn, book, dish, search.servings)] for dish in page.items]
    paging = page.buttons(words, "rcp_found", of=search_id)
    turn.edit(words("recipes.found", count=len(found), query=search.query[:60]), [*choices, paging])


async def _within_reach(turn: Turn, restrictions: Restrictions | None = None) -> None:
    book, words, pantry = await recipe_book(turn), turn.words, turn.home.pantry
    order = browsing.unhurried(await order_for(turn))
    stricter = replace(order, restrictions=order.restrictions | restrictions) if restrictions else order
    now, nearly = _reached(book, pantry, stricter)
    if restrictions:
        # A tap writes the dish out for the table as it is, and must not put the cheese back in a vegan one.
        def holds(entry: _Entry) -> bool:
            opened = browsing.written_out(entry[0].dish, book, pantry, order) or entry[0]
            return not any(objections(one.food, restrictions, order.labels) for one in opened.ingredients)

        now, nearly = list(filter(holds, now)), list(filter(holds, nearly))
    lines = [_entry(turn, book, number, *entry) for number, entry in enumerate(now + nearly, 1)]
    sections = [
        join([words("recipes.reach.now"), *lines[: len(now)]]) if now else words("recipes.reach.nothing"),
        join([words("recipes.reach.nearly"), *lines[len(now) :]]) if nearly else None,
        words("recipes.reach.hint"),
    ]
    numbers = [Button(str(number), "rcp", recipe.dish) for number, (recipe, _) in enumerate(now + nearly, 1)]
    ours = [Button(words("recipes.button.ours", count=len(book.pages)), "rcp_ours")] if book.pages else []
    turn.say(join(sections, "\n\n"), [numbers, ours])


def _reached(book: RecipeBook, pantry: Pantry, order: Order) -> tuple[list[_Entry], list[_Entry]]:
    """What can be cooked now, and what nearly. Up to half of each is the household's own."""
    reached = browsing.within_reach(book.pages.values(), pantry, order, cakes_whole=True)
    found = [(verdict.recipe, verdict.missing) for verdict in reached]
    now = [entry for entry in found if not entry[1]][: _NOW // 2]
    nearly = [entry for entry in found if entry[1]][: _NEARLY // 2]
    liked = [page.id for page in book.pages.values() if page.favourite]
    stocked = cookbook.dinners(pantry, replace(order, will_shop=False), liked=liked)
    now += [(recipe, ()) for recipe in islice(stocked, _NOW - len(now))]
    near = cookbook.nearest(pantry, order, _NEARLY + 1)
    nearly += [entry for entry in near if 0 < len(entry[1]) <= browsing.MOST_MISSING][: _NEARLY - len(nearly)]
    return now, nearly


def _entry(turn: Turn, book: RecipeBook, number: int, recipe: Recipe, missing: tuple[Item, ...]) -> Html:
    title = _marked(turn, book, recipe.dish, recipe.title)
    key = "recipes.reach.lacking" if missing else "recipes.reach.entry"
    return turn.words(key, number=number, title=title, minutes=recipe.minutes, items=missing)


def _choice(turn: Turn, book: RecipeBook, dish: str, servings: int | None = None) -> Button:
    title = browsing.title_of(dish, book, turn.language)
    return Button(_marked(turn, book, dish, title), "rcp", f"{dish}:{servings or ''}")


def _marked(turn: Turn, book: RecipeBook, dish: str, title: str) -> str:
    page = book.pages.get(dish)
    return turn.words(f"recipes.mark.{'favourite' if page.favourite else 'own'}", title=title) if page else title
