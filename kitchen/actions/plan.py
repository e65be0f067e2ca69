"""The week's plan."""

from kitchen.actions.action import Action, Risk


class ShowPlan(Action):
    """Show the planned dinners."""

    name = "plan.show"
    risk = Risk.READS
