"""Tonight's dinner and its card."""

from kitchen.actions.action import Action, Risk


class ProposeDinner(Action):
    """Have the team cook from the pantry, and show the recipe."""

    name = "dinner.propose"
    risk = Risk.READS
    wish: str = ""
    will_shop: bool = False
