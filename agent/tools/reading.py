"""What the model can read without showing it to anyone."""

from collections.abc import Sequence

from agent.stocktake import amount
from agent.tools import Answer, tool
from agent.tools.facts import lots_told, name_of, recipe_told
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.ledger import Entry, Move, standing
from kitchen.lexicon.names import find
from kitchen.lexicon.text import fold
from kitchen.recall.memory import Memory
from kitchen.recall.ranking import excerpt
from kitchen.recipes import browsing
from storage.records.dinners import dinner_log
from storage.records.memories import RECALLED, recall
from storage.records.recipes import recipe_book
from storage.records.table import order_for
from storage.request_context import RequestContext

_LONGEST_EXCERPT = 400
_MOST_FOODS, _MOST_MOVES, _MOST_RECIPES = 60, 120, 60
_ENTRIES_SEARCHED = 400


@tool
async def read_pantry(request: RequestContext, food: str = "") -> Answer:
    """Places and dates of what is in the house: of one kind of `food`, or of what spoils first."""
    pantry = request.home.pantry
    foods = [one for one in pantry.foods() if _is_meant(request, one, food)]
    foods.sort(key=lambda one: (not (expires := pantry.lots_of(one)[0].expires), expires))
    shown = {name_of(request, one): lots_told(pantry.lots_of(one)) for one in foods[:_MOST_FOODS]}
    return {"pantry": shown, "not_shown": len(foods) - len(shown)}


@tool
async def read_history(request: RequestContext, food: str = "", days: int = 14) -> Answer:
    """Who bought, used or wasted what and when, with the prices paid, latest first: of one `food`, or of all."""
    entries, told, room = await request.home.ledger(-_ENTRIES_SEARCHED), [], _MOST_MOVES
    for entry in reversed(standing(entries)):
        is_wanted = not entry.undoes and (request.moment - entry.at).days < days
        if is_wanted and (moves := [move for move in entry.moves if _is_meant(request, move.food, food)][:room]):
            told.append(_entry_told(request, entry, moves))
            room -= len(moves)
    return {"history": told, "is_complete": room > 0}


@tool
async def read_recipes(request: RequestContext, dish: str = "") -> Answer:
    """A saved or cookbook recipe whole. With no `dish`, the titles of the household's own and of what it cooked."""
    book, language = await recipe_book(request), request.language
    if dish:
        found, order = browsing.dish_called(dish[:200], book, language), browsing.unhurried(await order_for(request))
        recipe = browsing.written_out(found, book, request.home.pantry, order)
        return recipe_told(request, recipe) if recipe else {"error": "not for this table"}
    dinners = dinner_log(request.home).in_order()[-_MOST_RECIPES:]
    own = [recipe.title for recipe in book.recipes()[:_MOST_RECIPES]]
    return {"own": own, "cooked": [f"{dinner.at.date()} {dinner.title}" for dinner in dinners]}


@tool
async def load_memory(request: RequestContext, query: str) -> Answer:
    """Search past conversations by a few key words and synonyms."""
    return {RECALLED: recollections(request, await recall(request, query), query)}


def recollections(request: RequestContext, memories: Sequence[Memory], question: str) -> list[dict[str, str]]:
    """As the model is told them: dated by the household's clock, and oldest first."""
    return [
        {
            "when": f"{memory.at.astimezone(request.now.tzinfo):%Y-%m-%d %H:%M}",
            "who": memory.name,
            "said": excerpt(memory.text, question, _LONGEST_EXCERPT),
        }
        | ({"you": memory.answer} if memory.answer else {})
        for memory in sorted(memories, key=lambda memory: memory.at)
    ]


def _is_meant(request: RequestContext, food: FoodId, words: str) -> bool:
    """By its family or by a part of its name: "prosciutto" is also the cotto."""
    if not words or fold(words) in fold(name_of(request, food)):
        return True
    return catalogue.is_a(food, find(words[:80], request.language).food)


def _entry_told(request: RequestContext, entry: Entry, moves: Sequence[Move]) -> Answer:
    def told(move: Move) -> str:
        change, price = move.change.quantity, move.lot.unit_price
        paid = f", paid {float(price * change.amount):.2f}" if price and change.amount and change.amount > 0 else ""
        return f"{name_of(request, move.food)} {amount(move.food, change)}{paid}"

    when = f"{entry.at.astimezone(request.now.tzinfo):%a %Y-%m-%d %H:%M}"
    return {"when": when, "who": entry.name, "why": f"{entry.reason} {entry.note}".strip(), "what": [*map(told, moves)]}
