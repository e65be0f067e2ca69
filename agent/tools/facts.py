"""What Ubaldo is told with each message: all that the person could see at a glance. Each fact is bounded."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from agent.prompts import language_name
from agent.stocktake import amount, how_kept
from agent.tools import FACTS, Answer, current_calls, fact
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.diets import whole_families
from kitchen.lot import Lot
from kitchen.people.sitting import AT_THE_TABLE, Sitting
from kitchen.recall.memory import clipped
from kitchen.recipe import Recipe
from kitchen.restrictions import Restrictions
from kitchen.shopping.shopping_list import ListLine
from storage.records import holds
from storage.records.table import eats, order_for, shown_here
from storage.request_context import RequestContext

T = TypeVar("T")

_MOST_FOODS, _MOST_LINES, _MOST_CARDS, _MOST_MEALS, _MOST_TASKS, _MOST_DINNERS = 150, 60, 3, 21, 10, 5
_MOST_RECIPES = 20
_SOON_DAYS = 3
_LONGEST_STEP = 400


async def facts(request: RequestContext) -> dict[str, object]:
    return {name: value for name, told in FACTS.items() if (value := await told(request))}


@fact
async def language(request: RequestContext) -> str:
    return language_name(request.language)


@fact
async def now(request: RequestContext) -> str:
    return f"{request.now:%A %Y-%m-%d %H:%M}"


@fact
async def about_the_speaker(request: RequestContext) -> Answer:
    preferences: dict[str, list[str]] = {}
    for one in request.person.preferences_in(request.caller.chat):
        preferences.setdefault(one.category, []).append(f"{one.key}: {one.value}" if one.key else one.value)
    own = _needs(request, request.person.restrictions) if request.caller.in_private else {}
    return _filled({"name": request.name, **own, "preferences": preferences})


@fact
async def table(request: RequestContext) -> Answer:
    """What was told in private is here only as something that is out, and never as someone's."""
    with holds.without_the_provisional(request):  # the model reads this message for itself
        order = await order_for(request)
    people = {
        diner.name: _filled({"child": diner.is_child, "out_tonight": not eats(request, diner)})
        | _needs(request, shown_here(request, diner))
        for diner in current_calls.get().context.diners
        if request.caller.in_private or not diner.only_confided
    }
    tonight = {"diners": order.servings, "minutes": order.minutes, "wish": request.tonight.wish}
    return _filled({"people": people, **tonight, "out_for_this_table": _needs(request, order.restrictions)})


@fact
async def pantry(request: RequestContext) -> list[str]:
    stock = request.home.pantry

    def told(food: FoodId) -> str:
        lot, held = stock.lots_of(food)[0], " + ".join(amount(food, one) for one in stock.held(food))
        is_soon = lot.expires and (lot.expires - request.today).days <= _SOON_DAYS
        soon = f" ({'use by' if lot.use_by else 'best by'} {lot.expires})" if is_soon else ""
        return f"{lot.name or name_of(request, food)} {held}{how_kept(stock, food)}{soon}"

    return _some(sorted(stock.foods()), told, _MOST_FOODS)


@fact
async def shopping_list(request: RequestContext) -> list[str]:
    def told(line: ListLine) -> str:
        amounts = [amount(line.food, one) for one in line.amounts if one.amount]
        return " ".join([name_of(request, line.food), *amounts, *(["(ticked)"] if line.ticked else [])])

    return _some(current_calls.get().context.shopping.in_walking_order(request.language), told, _MOST_LINES)


@fact
async def plan(request: RequestContext) -> list[str]:
    meals = current_calls.get().context.plan.to_cook(request.today)[:_MOST_MEALS]
    return [f"{one.day:%a %Y-%m-%d} {(one.recipe.title if one.recipe else one.note or one.dish)[:60]}" for one in meals]


@fact
async def last_dinners(_: RequestContext) -> list[str]:
    dinners = [one for one in current_calls.get().context.dinners.in_order() if one.kind in AT_THE_TABLE][
        -_MOST_DINNERS:
    ]
    return [f"{dinner.at.date()} {dinner.title} {dinner.liking or ''}".strip() for dinner in dinners]


@fact
async def own_recipes(_: RequestContext) -> list[str]:
    return _some(current_calls.get().context.book.recipes(), lambda recipe: recipe.title[:60], _MOST_RECIPES)


@fact
async def pending_tasks(request: RequestContext) -> list[Answer]:
    pending = [task for task in request.person.agenda(request.caller.chat, request.now) if not task.done]
    return [
        _filled(
            {
                "number": task.number,
                "text": task.text,
                "due": task.due and f"{task.due.astimezone(request.now.tzinfo):%Y-%m-%d %H:%M}",
            }
        )
        for task in pending[:_MOST_TASKS]
    ]


@fact
async def open_cards(request: RequestContext) -> list[Answer]:
    context = current_calls.get().context

    def split(sitting: Sitting) -> dict[str, object]:
        sides = {"only_for": sitting.only_for, "not_for": sitting.not_for}
        return _filled({side: [one.name for one in context.diners if one.id in ids] for side, ids in sides.items()})

    return [{**recipe_told(request, card.recipe), **split(card.sitting)} for card in context.cards[-_MOST_CARDS:]]


@fact
async def open_question(_: RequestContext) -> Answer:
    if not (asked := current_calls.get().context.question):
        return {}
    return {"text": clipped(asked[1].text, _LONGEST_STEP), "buttons": [choice.label for choice in asked[1].choices]}


def name_of(request: RequestContext, food: FoodId) -> str:
    return catalogue.food(food).name(request.language)


def lots_told(lots: Iterable[Lot]) -> list[str]:
    return [
        f"{amount(lot.food, lot.quantity)}, {lot.place}, bought {lot.bought}"
        + (f", opened {lot.opened}" if lot.opened else "")
        + (f", {'keeps until about' if lot.estimated else 'expires'} {lot.expires}" if lot.expires else "")
        for lot in lots
    ]


def recipe_told(request: RequestContext, recipe: Recipe) -> Answer:
    return {
        "title": recipe.title,
        "servings": recipe.servings,
        "minutes": recipe.minutes,
        "ingredients": [f"{name_of(request, one.food)} {amount(one.food, one.quantity)}" for one in recipe.ingredients],
        "steps": [clipped(step, _LONGEST_STEP) for step in recipe.steps],
        "tip": recipe.tip,
    }


def _needs(request: RequestContext, needs: Restrictions) -> dict[str, object]:
    families = whole_families(needs.foods, request.language)
    foods = needs.foods.difference(*families.values())
    allergies = [*sorted(needs.allergens), *families, *sorted(name_of(request, food) for food in foods)]
    dislikes = sorted(name_of(request, food) for food in needs.dislikes)
    return _filled({"diets": sorted(needs.diets), "allergies": allergies[:_MOST_LINES], "dislikes": dislikes})


def _some(things: Sequence[T], told: Callable[[T], str], most: int) -> list[str]:
    return [*map(told, things[:most]), *([f"and {len(things) - most} more"] if things[most:] else [])]


def _filled(told: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in told.items() if value}
