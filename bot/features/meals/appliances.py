"""What a kitchen has besides its hob, and how long there is to cook at weekends."""

from bot.buttons import Button, rows
from bot.feature import Feature
from bot.notices.household import SettingsDrawn
from bot.notices.people import TableChanged
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import choices, tick_box
from kitchen.actions.household import ShowSettings
from kitchen.actions.meals import SetKitchen, ShowKitchen
from kitchen.people.house import HouseRules
from kitchen.recipe import Appliance
from storage.request_context import RULES

feature = Feature()

_WEEKEND_MINUTES = (30, 60, 90, 180)


@feature.does(SetKitchen)
async def set_kitchen(turn: Turn, told: SetKitchen) -> None:
    appliances = (turn.rules.appliances | {*told.has}) - {*told.lacks} if told.has or told.lacks else None
    change = HouseRules(appliances=appliances, weekend_minutes=told.weekend_minutes)
    turn.home.state[RULES] = turn.home.state[RULES].changed(change)
    if turn.redraws:
        await show_kitchen(turn, ShowKitchen())
    else:
        turn.say(join(_lines(turn)))
    await turn.announce(TableChanged())


@feature.does(ShowKitchen)
async def show_kitchen(turn: Turn, _: ShowKitchen) -> None:
    words, rules = turn.words, turn.rules

    def switch(one: Appliance) -> Button:
        is_there = one in rules.appliances
        action = SetKitchen(lacks=(one,)) if is_there else SetKitchen(has=(one,))
        return tick_box(words, words(f"dinner.appliance.{one}"), is_there, action)

    minutes = {count: words("house.minutes", count=count) for count in _WEEKEND_MINUTES}
    weekend = choices(words, SetKitchen(), "weekend_minutes", minutes, rules.weekend_minutes)
    back = Button(words("house.button.back"), ShowSettings())
    keyboard = [*rows([*map(switch, Appliance)], 2), weekend, [back]]
    turn.edit(join([words("dinner.kitchen.page"), *_lines(turn)]), keyboard)


@feature.hears(SettingsDrawn)
async def add_to_the_settings(turn: Turn, drawn: SettingsDrawn) -> None:
    drawn.lines.extend(_lines(turn))
    drawn.buttons.append([Button(turn.words("dinner.kitchen.button"), ShowKitchen())])


def _lines(turn: Turn) -> list[Html]:
    words, rules = turn.words, turn.rules
    names = [words(f"dinner.appliance.{one}") for one in Appliance if one in rules.appliances]
    weekend = [words("dinner.kitchen.weekend", minutes=rules.weekend_minutes)] if rules.weekend_minutes else []
    return [words("dinner.kitchen.appliances" if names else "dinner.kitchen.only_the_hob", appliances=names), *weekend]
