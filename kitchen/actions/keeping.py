"""Dates, places, leftovers and waste."""

from kitchen.actions.action import Action, Risk


class ShowExpiring(Action):
    """Show what is about to go off."""

    name = "expiring.show"
    risk = Risk.READS
