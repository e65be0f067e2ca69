"""The people at the table."""

from kitchen.actions.action import Action, Risk


class ShowTable(Action):
    """Show who eats tonight."""

    name = "table.show"
    risk = Risk.READS
