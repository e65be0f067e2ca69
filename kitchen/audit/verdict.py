"""What the Accountant answers."""

from dataclasses import dataclass
from enum import StrEnum

from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.pantry import Shortage
from kitchen.quantity import Quantity
from kitchen.recipe import Recipe


class FaultKind(StrEnum):
    """Each comment names the details of a `Fault` that are filled."""

    SHORT = "short"  # food, shortage
    EXPIRED = "expired"  # food, shortage: short, with a lot past its use-by date
    AMOUNT = "amount"  # food, quantity: not positive, or absurd
    UNIT = "unit"  # food, quantity, shortage: it cannot be compared with the stock
    NO_AMOUNT = "no_amount"  # food: "to taste" for what must be measured
    FORBIDDEN = "forbidden"  # food: someone at the table does not eat it
    UNLABELLED = "unlabelled"  # food: nobody has said what it holds
    UNLISTED = "unlisted"  # food: in the title or steps, and not among the ingredients
    NOT_FOOD = "not_food"  # word
    MINUTES = "minutes"  # found, allowed
    PANS = "pans"  # found, allowed
    APPLIANCE = "appliance"  # word: the steps use one that the kitchen lacks
    SERVINGS = "servings"  # found, allowed
    NO_INGREDIENTS = "no_ingredients"
    NO_STEPS = "no_steps"


FOR_THE_DINERS = frozenset({FaultKind.FORBIDDEN, FaultKind.UNLABELLED})  # the faults that can harm someone


@dataclass(frozen=True, slots=True)
class Fault:
    """It never holds a diet, an allergen or a person: it may be shown to a group."""

    kind: FaultKind
    food: FoodId | None = None
    quantity: Quantity | None = None
    shortage: Shortage | None = None
    found: int | None = None
    allowed: int | None = None
    word: str = ""


@dataclass(frozen=True, slots=True)
class Verdict:
    recipe: Recipe  # as it would be served
    faults: tuple[Fault, ...]
    needs: tuple[Item, ...]  # what `pantry.take` takes on confirming
    missing: tuple[Item, ...]

    @property
    def passed(self) -> bool:
        return not self.faults
