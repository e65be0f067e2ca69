"""The pantry."""

from kitchen.actions.action import Action, Risk
from kitchen.lot import Item


class AddStock(Action):
    """Food came into the house."""

    name = "pantry.add"
    risk = Risk.ADDS
    items: tuple[Item, ...]


class UseStock(Action):
    """Food was eaten or cooked."""

    name = "pantry.use"
    risk = Risk.TAKES_AWAY
    items: tuple[Item, ...]


class FinishStock(Action):
    """Food ran out."""

    name = "pantry.finish"
    risk = Risk.TAKES_AWAY
    items: tuple[Item, ...]


class WasteStock(Action):
    """Food was thrown away."""

    name = "pantry.waste"
    risk = Risk.TAKES_AWAY
    items: tuple[Item, ...]


class ShowPantry(Action):
    """Show what is in the house."""

    name = "pantry.show"
    risk = Risk.READS
