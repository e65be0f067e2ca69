"""Help and small talk."""

from kitchen.actions.action import Action, Risk


class ShowHelp(Action):
    """Show what Ubaldo can do."""

    name = "help.show"
    risk = Risk.READS
