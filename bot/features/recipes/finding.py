"""`/recipes`: what is within reach, the household's own book, and search."""

from dataclasses import replace
from itertools import islice

from bot.buttons import Button, Keyboard
from bot.execute import do
from bot.feature import Feature
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.pages import Page
from kitchen import cookbook
from kitchen.actions.recipes import ExportRecipes, OpenRecipe, SearchRecipes, ShowOwnRecipes
from kitchen.grammar.diets import diet
from kitchen.importers.recipes.words import split_servings
from kitchen.lexicon.names import exact
from kitchen.lot import Item
from kitchen.objections import objections
from kitchen.pantry import Pantry
from kitchen.recipe import Order, Recipe
from kitchen.recipes import browsing
from kitchen.recipes.recipe_book import RecipeBook
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal
from storage.records.recipes import recipe_book
from storage.records.table import order_for

feature = Feature()

_A_PAGE = 8
_NOW, _NEARLY = 6, 4
_Entry = tuple[Recipe, tuple[Item, ...]]  # with what it lacks


@feature.does(SearchRecipes)
async def search(turn: Turn, asked: SearchRecipes) -> None:
    book, language, (query, servings) = await recipe_book(turn), turn.language, split_servings(asked.query)
    if (restrictions := diet(asked.query, language)) or not query.strip():
        await _within_reach(turn, restrictions)
    # A food's name asks for what can be made with it, even where only one dish is named after it.
    elif len(named := browsing.named(query, book, language)) == 1 and not exact(query, language):
        await do(turn, OpenRecipe(dish=named[0], servings=servings))
    elif found := browsing.search(query, book, language):
        heading = turn.words("recipes.found", count=len(found), query=query[:60])
        turn.edit(heading, _listing(turn, book, found, asked, servings))
    else:
        raise Refusal("recipes.not_found", query=query[:60])


@feature.does(ShowOwnRecipes)
async def show_our_own(turn: Turn, asked: ShowOwnRecipes) -> None:
    if not (book := await recipe_book(turn)).pages:
        raise Refusal("recipes.empty_book")
    dishes = [page.id for page in book.in_order()]
    export = Button(turn.words("recipes.button.export"), ExportRecipes(), anew=True)
    turn.edit(turn.words("recipes.ours", count=len(dishes)), [*_listing(turn, book, dishes, asked), [export]])


def _listing(
    turn: Turn, book: RecipeBook, dishes: list[str], asked: SearchRecipes | ShowOwnRecipes, servings: int | None = None
) -> Keyboard:
    page = Page.of(dishes, asked.page, _A_PAGE)
    titles = {dish: _marked(turn, book, dish, browsing.title_of(dish, book, turn.language)) for dish in page.items}
    choices = [[Button(title, OpenRecipe(dish=dish, servings=servings), anew=True)] for dish, title in titles.items()]
    return [*choices, page.buttons(turn.words, lambda number: asked.but(page=number))]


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
    numbers = [Button(str(at), OpenRecipe(dish=one.dish), anew=True) for at, (one, _) in enumerate(now + nearly, 1)]
    ours = Button(words("recipes.button.ours", count=len(book.pages)), ShowOwnRecipes(), anew=True)
    turn.say(join(sections, "\n\n"), [numbers, [ours] if book.pages else []])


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


def _marked(turn: Turn, book: RecipeBook, dish: str, title: str) -> str:
    page = book.pages.get(dish)
    return turn.words(f"recipes.mark.{'favourite' if page.favourite else 'own'}", title=title) if page else title
