"""What a household calls its foods, and what it says of those that the catalogue lacks."""

from typing import Literal

from kitchen.actions.action import Action, Risk
from kitchen.food import FoodId, Label
from kitchen.lot import Keeping
from kitchen.value import Value


class Naming(Action):
    """It may make one food of another, and so change what counts as safe."""

    risk = Risk.TAKES_AWAY


class RenameFood(Naming):
    """Call a food that the household has by another name from now on."""

    name = "names.rename"
    called: str
    to: str


class DeclareFree(Action):
    """What the household has of a food is a kind that is `free_of` gluten or lactose, though it usually is not."""

    name = "names.free"
    risk = Risk.GRAVE
    denies = True
    food: FoodId
    free_of: Literal["gluten", "lactose"]


class JoinNames(Naming):
    """In this house, what is `called` so is the same thing as that food."""

    name = "names.join"
    called: str
    food: FoodId


class SplitNames(Naming):
    """What is `called` so is a food of its own, and not the one that it was taken for."""

    name = "names.split"
    called: str


class TellApart(Action):
    """Two names that stand for two foods as it is."""

    name = "names.apart"
    risk = Risk.READS
    no_tool = "it changes nothing"
    denies = True
    one: str
    other: str


class IdentifyFoods(Action):
    """Find out what some unknown foods are; with none given, those of the pantry and of the household's recipes."""

    name = "names.identify"
    risk = Risk.READS
    foods: tuple[FoodId, ...] = ()


class LikenFood(Action):
    """An unknown food keeps as long as the one that it is most `like`. With none given, ask."""

    name = "names.liken"
    risk = Risk.ADDS
    food: FoodId
    like: FoodId | None = None


class Identity(Value):
    food: FoodId
    label: Label
    keeping: Keeping | None = None
    same_as: FoodId | None = None  # it is only another name for this food
    is_food: bool = True


class NotFood(Action):
    """An unknown thing is not food at all: it leaves the pantry, and never goes there from the list again."""

    name = "names.not_food"
    risk = Risk.TAKES_AWAY
    food: FoodId


class SettleFoods(Action):
    """Accept what was proposed of these unknown foods."""

    name = "names.settle"
    risk = Risk.TAKES_AWAY  # what was unknown may now be served
    no_tool = "only a person accepts what a model has proposed"
    foods: tuple[Identity, ...]
