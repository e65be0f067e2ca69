"""`/pantry`, and questions about one food."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import groupby

from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.pantry.confirming import ask_to_confirm
from bot.features.pantry.questions import Pending
from bot.features.pantry.topic import Topic
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from bot.views.pages import Page
from kitchen import catalogue
from kitchen.food import Aisle, Food, FoodId
from kitchen.grammar.asking import in_stock, read_asked
from kitchen.lexicon.names import exact
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.stock.booking import meant
from kitchen.stock.verb import Verb

feature = Feature()

_A_PAGE = 30
_SOON_DAYS = 3
_WALK = {aisle: at for at, aisle in enumerate(Aisle)}


@feature.command("pantry")
async def pantry(turn: Turn, text: str) -> None:
    if not (text and await one_food(turn, {"food": text})):
        turn.say(*_page(turn, 0))


@feature.button("pantry")
async def another_page(turn: Turn, number: str) -> None:
    turn.edit(*_page(turn, int(number)))


@feature.phrase("how_much")
async def one_food(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not (foods := read_asked(slots["food"], turn.home.pantry, turn.language, turn.today)):
        return False
    _answer(turn, foods)
    return True


@feature.phrase("only_a_food")
async def only_a_food(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Uova?" asks for the stock, where "pizza?" proposes a dinner."""
    food = exact(slots["food"], turn.language)
    if not food or (catalogue.food(food).contains and not meant(turn.home.pantry, food)):
        return False
    _answer(turn, [food])
    return True


async def answer_or_offer(turn: Turn, item: Item) -> None:
    """ "C'è del tonno" is answered as the question that it may be, and can be booked as the news that it may be."""
    if in_stock(turn.home.pantry, item.food):
        _answer(turn, [item.food])
    else:
        pending = Pending(verb=Verb.HAVE, items=(item,), message=turn.caller.source)
        await ask_to_confirm(turn, pending, turn.words("stock.asking_or_telling"))


def _answer(turn: Turn, foods: Sequence[FoodId]) -> None:
    stock, words = turn.home.pantry, turn.words
    kinds = {food: in_stock(stock, food) for food in foods}
    shown = list(dict.fromkeys(kind for there in kinds.values() for kind in there))
    lines = [_line(words, stock, kind, turn.today) for kind in shown[:_A_PAGE]]
    lines += [words("stock.and_more", count=len(shown) - _A_PAGE)] if len(shown) > _A_PAGE else []
    lines += [words("stock.not_there", food=catalogue.food(food)) for food, there in kinds.items() if not there]
    turn.say(join(lines))
    if len(foods) == 1 and len(shown) <= 1:
        Topic(item=Item(food=shown[0], quantity=stock.held(shown[0])[0]) if shown else Item(food=foods[0])).keep(turn)


def _page(turn: Turn, number: int) -> tuple[Html, Keyboard]:
    words, stock, today = turn.words, turn.home.pantry, turn.today
    if not (foods := _in_walking_order(tuple(stock.foods()), words.language)):
        return words("stock.empty"), ()
    page = Page.of(foods, number, _A_PAGE)
    lines = [words("stock.title", count=len(foods))]
    for aisle, there in groupby(page.items, lambda food: food.aisle):
        lines += words(f"stock.aisle.{aisle}"), *(_line(words, stock, food.id, today) for food in there)
    return join(lines), [page.buttons(words, "pantry"), [Button(words("dinner.button.cook"), "cook")]]


@lru_cache(maxsize=32)  # a pantry is looked at more often than a food comes or goes
def _in_walking_order(foods: tuple[FoodId, ...], language: str) -> tuple[Food, ...]:
    return tuple(sorted(map(catalogue.food, foods), key=lambda food: (_WALK[food.aisle], food.name(language))))


def _line(words: Words, stock: Pantry, food: FoodId, today: date) -> Html:
    known, (first, *later) = catalogue.food(food), stock.lots_of(food)
    held = stock.held(food) if later else (first.quantity,)
    line = Html("• " + " + ".join(words.portion(known, quantity) for quantity in held))
    if first.expires is None or (first.expires - today).days > _SOON_DAYS:
        return line
    key = "soon" if first.expires >= today else "check" if first.is_safe(today) else "expired"
    return words(f"stock.date.{key}", line=line)
