"""Lots that need seeing to, with their buttons."""

from collections.abc import Sequence
from typing import Literal

from bot.buttons import Button
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lots import briefly, ticket
from kitchen import catalogue
from kitchen.actions.keeping import HandleLot, RemoveLots, ShowLot
from kitchen.actions.meals import ProposeDinner
from kitchen.lot import Lot
from kitchen.stock.keeping import Handling, freezes_well
from kitchen.stock.leftovers import is_leftover

_MOST_WISHED = 3


def listing(turn: Turn, title: str, lots: Sequence[Lot], page: int | None = None) -> tuple[Html, list[list[Button]]]:
    """A line and a row for each lot: the lot itself, the freezer where that would help, and the bin."""
    words, lines, buttons = turn.words, [title], []
    for number, lot in enumerate(lots, 1):
        key = "keeping.line" if lot.is_safe(turn.today) else "keeping.unsafe_line"
        lines.append(words(key, number=number, lot=briefly(turn, lot)))
        label = words("keeping.button.lot", number=number, food=words.name(lot.food, lot.name))
        freeze = [lot_button(turn, Handling.FREEZE, lot, page)] if freezes_well(lot, turn.today) else []
        buttons.append([Button(label, ShowLot(lot=lot.id), clipped=True), *freeze, lot_button(turn, "bin", lot, page)])
    return join(lines), buttons


def lot_button(turn: Turn, what: Handling | Literal["eat", "bin"], lot: Lot, page: int | None = None) -> Button:
    action = (
        HandleLot(how=what, ticket=ticket(lot), page=page)
        if isinstance(what, Handling)
        else RemoveLots(tickets=(ticket(lot),), wasted=what == "bin", page=page)
    )
    return Button(turn.words(f"keeping.button.{what}"), action, style="danger" if what == "bin" else "success")


def use_up_button(turn: Turn, lots: Sequence[Lot]) -> list[Button]:
    """Asks for a dinner of the first of these; none where none can be cooked."""
    foods = dict.fromkeys(lot.food for lot in lots if lot.is_safe(turn.today) and not is_leftover(lot.food))
    wish = ", ".join([catalogue.food(food).name(turn.language) for food in foods][:_MOST_WISHED])
    cook = Button(turn.words("keeping.button.cook"), ProposeDinner(wish=wish), style="primary", anew=True)
    return [cook] if wish else []
