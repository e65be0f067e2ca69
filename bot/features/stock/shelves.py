"""`/pantry`, and questions about one food."""

from collections.abc import Mapping
from itertools import groupby

from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.markup import Html, join
from bot.pages import Page
from bot.turn import Turn
from kitchen import catalogue
from kitchen.booking import meant
from kitchen.food import Aisle, FoodId
from kitchen.grammar.groceries import read_items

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
    groceries, stock = read_items(slots["food"], turn.language, turn.today), turn.home.pantry
    foods = [item.food for item in groceries.items]
    if (
        groceries.doubts
        or groceries.unread
        or not foods
        or not all(food in stock or food in catalogue.foods() for food in foods)
    ):
        return False
    lines = []
    for food in foods:
        kinds = stock.kinds_of(food) or meant(stock, food)
        lines += [_line(turn, kind) for kind in kinds] or [turn.words("stock.not_there", food=catalogue.food(food))]
    turn.say(join(lines))
    return True


def _page(turn: Turn, number: int) -> tuple[Html, Keyboard]:
    words, language = turn.words, turn.language
    foods = sorted(
        map(catalogue.food, turn.home.pantry.foods()), key=lambda food: (_WALK[food.aisle], food.name(language))
    )
    if not foods:
        return words("stock.empty"), ()
    page = Page.of(foods, number, _A_PAGE)
    aisles = [
        join([words(f"stock.aisle.{aisle}"), *(_line(turn, food.id) for food in there)])
        for aisle, there in groupby(page.items, lambda food: food.aisle)
    ]
    text = join([words("stock.title", count=len(foods)), *aisles], "\n\n")
    return text, [page.buttons(words, "pantry"), [Button(words("dinner.button.cook"), "cook")]]


def _line(turn: Turn, food: FoodId) -> Html:
    words, stock, today = turn.words, turn.home.pantry, turn.today
    known, first = catalogue.food(food), stock.lots_of(food)[0]
    line = Html("• " + " + ".join(words.portion(known, quantity) for quantity in stock.held(food)))
    if first.expires is None or (first.expires - today).days > _SOON_DAYS:
        return line
    key = "soon" if first.expires >= today else "check" if first.is_safe(today) else "expired"
    return words(f"stock.date.{key}", line=line)
