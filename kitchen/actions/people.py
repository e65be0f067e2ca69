"""The people at the table."""

from kitchen.actions.action import Action, Risk
from kitchen.restrictions import Diet


class ShowTable(Action):
    """Show who eats tonight."""

    name = "table.show"
    risk = Risk.READS


class SetTonight(Action):
    """Set what was said of tonight only; the rest is kept. `diners` is the total, `add_diners` how many more, or fewer
    if negative."""

    name = "tonight.set"
    risk = Risk.REVERSIBLE
    diners: int | None = None
    add_diners: int = 0
    minutes: int | None = None
    diets: frozenset[Diet] = frozenset()
    wish: str | None = None
