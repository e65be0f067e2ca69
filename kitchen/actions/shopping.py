"""The shopping list."""

from kitchen.actions.action import Action, Risk
from kitchen.lot import Item


class ListShortfall(Action):
    """Put on the shopping list as much of these as it lacks."""

    name = "list.top_up"
    risk = Risk.ADDS
    items: tuple[Item, ...]


class ShowList(Action):
    """Show the shopping list."""

    name = "list.show"
    risk = Risk.READS
