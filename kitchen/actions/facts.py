"""What a cook is asked about a food. The catalogue answers."""

from kitchen.actions.action import Action, Risk
from kitchen.food import FoodId
from kitchen.lot import Item


class AskShelfLife(Action):
    """Say how long a food keeps in the cupboard, the fridge and the freezer, and once opened."""

    name = "facts.keeps"
    risk = Risk.READS
    food: FoodId


class AskSubstitute(Action):
    """Say what can replace a food, from the pantry first and safe for the table; or whether the `other` can."""

    name = "facts.substitute"
    risk = Risk.READS
    food: FoodId
    other: FoodId | None = None


class AskNutrients(Action):
    """Give a food's calories, protein, fat and carbohydrate."""

    name = "facts.nutrients"
    risk = Risk.READS
    item: Item


class AskBoilingTime(Action):
    """Say how long to boil a food."""

    name = "facts.boil"
    risk = Risk.READS
    food: FoodId


class AskDoneness(Action):
    """Say at what temperature meat or fish is safely done."""

    name = "facts.done_at"
    risk = Risk.READS
    food: FoodId
