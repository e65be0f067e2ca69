"""`/minimum`: what the household always keeps in."""

from bot.buttons import Button, rows
from bot.execute import do
from bot.feature import Feature
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.shopping import suggest
from kitchen import catalogue
from kitchen.actions.shopping import DropMinimum, SetMinimum, ShowMinimums
from kitchen.lot import Item
from kitchen.shopping.restocking import MOST_MINIMUMS
from kitchen.value import Refusal
from storage.records.shopping import MINIMUMS, minimums

feature = Feature()

_MOST_BUTTONS = 12


@feature.does(ShowMinimums)
async def show_minimums(turn: Turn, _: ShowMinimums) -> None:
    words = turn.words
    items = [Item(food=food, quantity=least) for food, least in sorted(minimums(turn.home).items())]
    buttons = [
        Button(words("list.button.no_minimum", food=catalogue.food(food)), DropMinimum(foods=(food,)), style="danger")
        for food in sorted(minimums(turn.home))[:_MOST_BUTTONS]
    ]
    said = join([words("list.minimum.title"), words.bullets(items)]) if items else words("list.minimum.none")
    turn.edit(said, rows(buttons, 2))


@feature.does(SetMinimum)
async def set_minimums(turn: Turn, action: SetMinimum) -> None:
    stored = turn.home.state.map(MINIMUMS)
    least = {item.food: catalogue.food(item.food).storable(item.quantity) for item in action.items}
    stored.update(least.items())
    if len(stored) > MOST_MINIMUMS:
        raise Refusal("list.minimum.too_many", most=MOST_MINIMUMS)
    lines: list[str] = [turn.words("list.minimum.set", items=[Item(food=one, quantity=least[one]) for one in least])]
    await suggest(turn, least, lines, buttons := list[list[Button]]())
    turn.say(join(lines), buttons)


@feature.does(DropMinimum)
async def drop_minimums(turn: Turn, action: DropMinimum) -> None:
    for food in action.foods:
        turn.home.state.map(MINIMUMS).pop(food, None)
    if turn.redraws:
        await do(turn, ShowMinimums())
    turn.say(turn.words("list.minimum.dropped", foods=[catalogue.food(food) for food in action.foods]))
