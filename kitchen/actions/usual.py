"""What goes without a recipe: milk, coffee, bread, fruit."""

from kitchen.actions.action import Action, Risk
from kitchen.food import FoodId
from kitchen.lot import Item


class ShowUsual(Action):
    """Show how fast the household gets through the foods that go without a recipe."""

    name = "usual.show"
    risk = Risk.READS


class SetUsual(Action):
    """The household habitually gets through these amounts every so many `days`. It lowers no stock."""

    name = "usual.set"
    risk = Risk.REVERSIBLE
    items: tuple[Item, ...]
    days: int = 1


class DropUsual(Action):
    """Stop guessing how much is left of these foods."""

    name = "usual.drop"
    risk = Risk.REVERSIBLE
    foods: tuple[FoodId, ...]


class OnAReckoning(Action):
    no_tool = "only a person who has looked answers a check"


class NudgeGuess(OnAReckoning):
    """There is more, or less, of one food than was guessed."""

    name = "usual.nudge"
    risk = Risk.READS
    card: str
    line: int
    up: bool


class AcceptGuesses(OnAReckoning):
    """Make the pantry as it was guessed, and list what is running out."""

    name = "usual.accept"
    risk = Risk.TAKES_AWAY
    card: str


class CheckByLot(OnAReckoning):
    """Ask about the five lots most likely to be wrong, whatever has been guessed."""

    name = "usual.by_lot"
    risk = Risk.READS
