"""`/usual`: the habits that were told or learned."""

from collections.abc import Mapping

from bot.buttons import Button, rows
from bot.execute import do
from bot.feature import Feature
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lists import some_of
from kitchen import catalogue
from kitchen.actions.usual import DropUsual, SetUsual, ShowUsual
from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.quantity import SOME
from kitchen.stock.usual import LONGEST_PACE, MOST_GUESSED, MOST_TOLD, Pace, is_measurable
from kitchen.value import Refusal
from storage.records.usual import PACES, habits

feature = Feature()
feature.keeps("usual", dict[FoodId, Pace], PACES, most=MOST_TOLD, is_sound=lambda food, pace: pace.is_sound(food))

_MOST_SHOWN = 30


@feature.does(ShowUsual)
async def show(turn: Turn, _: ShowUsual) -> None:
    words, told = turn.words, turn.home.state.map(PACES)
    paces = {food: pace for food, pace in (await habits(turn)).paces().items() if pace.quantity.amount}
    lines = [
        words("usual.told" if food in told else "usual.learned", pace=_said(turn, food, pace))
        for food, pace in paces.items()
    ]
    buttons = [
        Button(words("usual.button.drop", food=catalogue.food(food)), DropUsual(foods=(food,)), style="danger")
        for food in list(paces)[:MOST_GUESSED]
    ]
    said = join([words("usual.heading"), words.bullets(some_of(words, lines, _MOST_SHOWN))])
    turn.edit(said if lines else words("usual.none"), rows(buttons, 2))


@feature.does(SetUsual)
async def set_usual(turn: Turn, action: SetUsual) -> None:
    if not (action.items and all(item.quantity.amount for item in action.items) and 0 < action.days <= LONGEST_PACE):
        raise Refusal("usual.how_much")
    if vague := [catalogue.food(item.food) for item in action.items if not is_measurable(item)]:
        raise Refusal("usual.by_weight", foods=vague)
    paces = {
        one.food: Pace(quantity=catalogue.food(one.food).storable(one.quantity), days=action.days)
        for one in action.items
    }
    _tell(turn, paces)
    turn.say(turn.words("usual.noted", paces=[_said(turn, food, pace) for food, pace in paces.items()]))


@feature.does(DropUsual)
async def drop_usual(turn: Turn, action: DropUsual) -> None:
    _tell(turn, dict.fromkeys(action.foods, Pace(quantity=SOME, days=1)))
    if turn.redraws:
        await do(turn, ShowUsual())
    turn.say(turn.words("usual.dropped", foods=[catalogue.food(food) for food in action.foods]))


def _tell(turn: Turn, paces: Mapping[FoodId, Pace]) -> None:
    told = turn.home.state.map(PACES)
    told.update(paces.items())
    if len(told) > MOST_TOLD:
        raise Refusal("usual.too_many", most=MOST_TOLD)


def _said(turn: Turn, food: FoodId, pace: Pace) -> Html:
    key = {1: "day", 7: "week", 30: "month"}.get(pace.days, "days")
    return turn.words(f"usual.every.{key}", item=Item(food=food, quantity=pace.quantity), days=pace.days)
