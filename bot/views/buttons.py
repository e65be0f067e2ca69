"""The buttons that several features show."""

from collections.abc import Mapping
from typing import Any

from bot.access import TERMINAL
from bot.buttons import Button
from bot.rendering.markup import Html
from bot.rendering.words import Words
from bot.server_settings import ServerSettings
from bot.settings import read
from bot.turn import Turn
from kitchen import catalogue
from kitchen.actions.action import Action
from kitchen.actions.help import ShowHelp
from kitchen.actions.keeping import ShowLabel
from kitchen.actions.meals import ProposeDinner, RejectCard
from kitchen.actions.screen import OpenScreen
from kitchen.actions.table import ShowTable
from kitchen.food import FoodId


def cook_button(turn: Turn) -> Button:
    return Button(turn.words("dinner.button.cook"), ProposeDinner(), anew=True)


def another_button(turn: Turn, card: str, *, anew: bool = False) -> Button:
    return Button(turn.words("dinner.button.another"), RejectCard(another=True, card=card), anew=anew)


def label_button(turn: Turn, food: FoodId) -> Button:
    return Button(turn.words("label.button.ask", food=catalogue.food(food)), ShowLabel(food=food), anew=True)


def help_button(turn: Turn) -> Button:
    return Button(turn.words("help.button"), ShowHelp(), anew=True)


def table_button(turn: Turn) -> Button:
    return Button(turn.words("table.button.open"), ShowTable(), anew=True)


def screen_button(turn: Turn, opening: OpenScreen) -> list[Button]:
    """None where no screen is served."""
    is_served = turn.caller.chat != TERMINAL and read(ServerSettings).screen_url
    return [Button(turn.words("screen.button.open"), opening, anew=True)] if is_served else []


def tick_box(words: Words, label: Html, is_ticked: bool, action: Action) -> Button:
    return Button(words("person.ticked", label=label) if is_ticked else label, action)


def choices(words: Words, action: Action, field: str, labels: Mapping[Any, Html], chosen: object) -> list[Button]:
    """The action with each value of one field. The `chosen` one is ticked."""
    return [tick_box(words, label, value == chosen, action.but(**{field: value})) for value, label in labels.items()]
