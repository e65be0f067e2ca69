"""The button that leads from a long page of the chat to the screen, and how the screen's boxes read."""

import re

from bot.access import TERMINAL
from bot.buttons import Button
from bot.rendering.markup import plain
from bot.rendering.words import Words
from bot.server_settings import ServerSettings
from bot.settings import read
from bot.turn import Turn
from kitchen import catalogue
from kitchen.actions.screen import OpenScreen
from kitchen.lot import Lot
from kitchen.quantity import Unit
from kitchen.recipe import Ingredient

_NUMBER_AND_UNIT = re.compile(r"(\S+) (\D+)")


def screen_button(turn: Turn, opening: OpenScreen) -> list[Button]:
    """None where no screen is served."""
    is_served = turn.caller.chat != TERMINAL and read(ServerSettings).screen_url
    return [Button(turn.words("screen.button.open"), opening, anew=True)] if is_served else []


def amount_box(words: Words, lot: Lot) -> tuple[str, str]:
    """The number that a lot's box holds, and the unit beside it. "Some" has no number, and its pack's unit."""
    if lot.quantity.amount is None:
        pack = catalogue.food(lot.food).pack
        return "", pack.unit.value if pack and pack.unit in (Unit.G, Unit.ML) else ""
    said = plain(words.of(lot.quantity))
    return (found[1], found[2]) if (found := _NUMBER_AND_UNIT.fullmatch(said)) else (said, "")


def ingredient_line(words: Words, ingredient: Ingredient) -> str:
    return plain(words("dinner.card.optional", line=ingredient) if ingredient.optional else words.of(ingredient))
