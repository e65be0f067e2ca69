"""Finding a recipe, cooking from it, and rewriting one's own."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from itertools import chain, islice

import htpy as h

from bot.features.recipes.page import chances, doubts
from bot.screen.parts import Drawn, View, empty, group, link, rich, tabs
from bot.views.screen import ingredient_line
from kitchen import cookbook
from kitchen.actions.recipes import CookRecipe, DeleteRecipe, StarRecipe
from kitchen.actions.screen import CookedAsShown, RewriteRecipe
from kitchen.actions.shopping import ListShortfall
from kitchen.actions.tasks import StartTimer
from kitchen.audit import audit
from kitchen.lexicon.durations import find_duration
from kitchen.pantry import Pantry
from kitchen.recipe import Order, Recipe
from kitchen.recipes import browsing, safety
from kitchen.recipes.recipe_book import MOST_SERVINGS, RecipeBook
from storage.records.recipes import recipe_book
from storage.records.shopping import shopping_list
from storage.records.table import order_for

_AT_FIRST = 40
_SUGGESTED = 12  # of the dishes that can be cooked now, so many head the whole list
_QUICK_MINUTES = 20
_FILTERS = ("", "now", "ours", "starred", "quick")


async def found(view: View) -> Drawn:
    turn, query, only = view.turn, view.query.get("q", "").strip()[:100], view.query.get("only", "")
    book = await recipe_book(turn)
    if query:
        dishes = browsing.search(query, book, turn.language)
    else:
        ours = [page.id for page in book.in_order()]
        others = sorted(cookbook.dishes().keys() - ours, key=lambda dish: browsing.title_of(dish, book, turn.language))
        dishes = ours + others
    order, pantry = replace(browsing.unhurried(await order_for(turn)), will_shop=False), turn.home.pantry
    most = None if only == "now" else 0 if only or query else _SUGGESTED
    now = await asyncio.to_thread(_within_reach, book, pantry, order, most)
    dishes.sort(key=lambda dish: (dish not in book.pages, dish not in now))
    if only == "now":
        dishes = [dish for dish in dishes if dish in now]
    elif only == "quick":
        dishes = [dish for dish in dishes if _minutes(dish, book) <= _QUICK_MINUTES]
    elif only:
        dishes = [dish for dish in dishes if dish in book.pages and (only == "ours" or book.pages[dish].favourite)]
    shown = dishes[: view.number("most") or _AT_FIRST]
    named = {*browsing.named(query, book, turn.language)} if query else {*shown}
    first = [_entry(view, book, dish, now) for dish in shown if dish in named]
    then = [_entry(view, book, dish, now) for dish in shown if dish not in named]
    nothing = "recipes.no_favourites" if only == "starred" and not query else "recipes.empty"
    filters = [
        (view(f"recipes.only.{one or 'all'}"), link("recipes", q=query, only=one), one == only) for one in _FILTERS
    ]
    body = [
        view.search("recipes", view("recipes.search"), only=only),
        tabs(view("recipes.filter"), filters),
        h.ul(".card")[first] if first else None,
        group(view("recipes.akin"), then) if then else None,
        view.more("recipes", len(dishes) - len(shown), len(shown)) if shown else empty("🍳", view(nothing)),
    ]
    return Drawn(view("tab.recipes"), body)


async def cooking(view: View) -> Drawn:
    turn, words, dish = view.turn, view.turn.words, view.query.get("dish", "")
    book, pantry = await recipe_book(turn), turn.home.pantry
    if dish not in book.pages and dish not in cookbook.dishes():
        return Drawn(view("tab.recipes"), empty("🍳", view("recipes.gone")))
    order, title = browsing.unhurried(await order_for(turn)), browsing.title_of(dish, book, turn.language)
    order = replace(
        order, servings=min(view.number("servings"), MOST_SERVINGS) or browsing.servings_for(dish, book, order)
    )
    if not (recipe := browsing.written_out(dish, book, pantry, order)):
        return Drawn(title, empty("🍳", view.text("recipes.not_for_this_table", title=title)))
    verdict, count = audit(recipe, pantry, order), order.servings
    fewer, more = (link("recipes.cook", dish=dish, servings=other) for other in (max(count - 1, 1), count + 1))
    scaling = h.div(".line.scaling")[
        h.a(".button", href=fewer, aria_label=view("fewer"))["−"],
        h.b(role="status")[view.text("plan.about", minutes=recipe.minutes, count=recipe.servings)],
        h.a(".button", href=more, aria_label=view("one_more"))["+"],
    ]
    buttons, listing = [], None
    if verdict.passed and verdict.needs and not verdict.missing:
        buttons.append(await view.button(view.text("dinner.button.cooked"), CookedAsShown(recipe=recipe), "success"))
    elif verdict.passed and shopping_list(turn.home).lacking(verdict.missing):
        listing = await view.button(view.text("list.button.missing"), ListShortfall(items=tuple(verdict.missing)))
    buttons.append(await view.button(view("recipes.cook"), CookRecipe(dish=dish, servings=count)))
    if page := book.pages.get(dish):
        star = view.text("recipes.button.unstar" if page.favourite else "recipes.button.star")
        buttons.append(await view.button(star, StarRecipe(dish=dish, starred=not page.favourite), data_tell="briefly"))
    if page and dish not in cookbook.dishes():
        buttons.append(h.a(".button", href=link("recipes.edit", dish=dish))[view.text("recipes.button.correct")])
    body = [
        scaling,
        h.ul(".card.ingredients")[[h.li[ingredient_line(words, one)] for one in recipe.ingredients]],
        h.p(".prose")[rich(chances(words, verdict, browsing.substitutes(verdict, pantry, order)))],
        listing,
        h.p(".prose")[rich(doubts(words, page, turn.home.labels))] if page else None,
        h.ol(".steps")[[await _step(view, recipe, at) for at in range(len(recipe.steps))]],
        [h.p(".prose")[rich(words(f"dinner.safety.{rule}"))] for rule in safety.rules(recipe)],
        h.p(".prose")[rich(words("dinner.card.tip", tip=words.temperatures(recipe.tip)))] if recipe.tip else None,
        h.div(".line")[buttons],
    ]
    return Drawn(recipe.title, body)


async def editing(view: View) -> Drawn:
    dish = view.query.get("dish", "")
    if dish in cookbook.dishes() or not (page := (await recipe_book(view.turn)).pages.get(dish)):
        return Drawn(view("tab.recipes"), empty("🍳", view("recipes.gone")))
    recipe = page.recipe
    lines = [*(ingredient_line(view.turn.words, one) for one in recipe.ingredients), *page.unread]
    boxes = {
        "title": h.input(type="text", name="title", value=recipe.title, required=True),
        "servings": h.input(type="number", name="servings", value=recipe.servings, min=1, required=True),
        "minutes": h.input(type="number", name="minutes", value=recipe.minutes, min=1, required=True),
        "ingredients": h.textarea(name="ingredients", rows=len(lines) + 2)["\n".join(lines)],
        "steps": h.textarea(name="steps", rows=12)["\n\n".join(recipe.steps)],
    }
    form = h.form("#recipe.card.padded.details", await view.does(RewriteRecipe(dish=dish)))[
        [h.label(class_=["field", name])[view(f"recipes.{name}"), box] for name, box in boxes.items()],
        await view.button(view.text("recipes.button.delete"), DeleteRecipe(dish=dish), "danger"),
        h.button(".success")[view("save")],
    ]
    return Drawn(recipe.title, [h.a(".notice", href=link("recipes.cook", dish=dish))[view("recipes.back")], form])


def _within_reach(book: RecipeBook, pantry: Pantry, order: Order, most: int | None) -> dict[str, str]:
    """Each one's title as it would be cooked: the soup is of the peas that there are."""
    own = (verdict.recipe for verdict in browsing.within_reach(book.pages.values(), pantry, order))
    return {recipe.dish: recipe.title for recipe in islice(chain(own, cookbook.dinners(pantry, order)), most)}


def _minutes(dish: str, book: RecipeBook) -> int:
    return book.pages[dish].recipe.minutes if dish in book.pages else cookbook.dishes()[dish].minutes


def _entry(view: View, book: RecipeBook, dish: str, now: dict[str, str]) -> h.Element:
    title = now.get(dish) or browsing.title_of(dish, book, view.turn.language)
    if page := book.pages.get(dish):
        title = view.text(f"recipes.mark.{'favourite' if page.favourite else 'own'}", title=title)
    minutes = h.small[view("minutes", count=_minutes(dish, book))]
    return h.li[h.a(".what", href=link("recipes.cook", dish=dish))[title, minutes]]


async def _step(view: View, recipe: Recipe, at: int) -> h.Element:
    """A timer counts down on the page and rings in the chat, which a phone hears with its screen off."""
    step = view.turn.words.temperatures(recipe.steps[at])
    if not (wait := find_duration(step, recipe.language)) or wait < timedelta(minutes=1):
        return h.li[step]
    start, seconds = StartTimer(length=wait, label=step, id=f"{recipe.dish}.{at}"), int(wait.total_seconds())
    label = "⏱ " + view("minutes", count=round(seconds / 60))
    return h.li[step, await view.button(label, start, id=f"timer-{start.id}", data_seconds=str(seconds))]
