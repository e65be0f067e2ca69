"""The household and its settings."""

from kitchen.actions.action import Action, Risk


class Export(Action):
    """Send all that is kept of the household, as a file."""

    name = "store.export"
    risk = Risk.READS
