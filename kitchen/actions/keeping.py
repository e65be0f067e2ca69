"""Dates, places, leftovers, labels and waste."""

from datetime import date, time
from typing import Literal

from kitchen.actions.action import Action, Risk
from kitchen.food import Allergen, FoodId, Label, Origin, Place
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity
from kitchen.recipe import MealKind
from kitchen.stock.keeping import Handling
from kitchen.stock.waste import MOST_WEEKS


class ShowExpiring(Action):
    """Show what is about to go off, or where some foods are and until when."""

    name = "expiring.show"
    risk = Risk.READS
    foods: tuple[FoodId, ...] = ()
    page: int = 0


class ShowFreezer(Action):
    """Show what is in the freezer."""

    name = "keeping.freezer"
    risk = Risk.READS


class ShowPlace(Action):
    """Show what is in one place. A `spot` is the household's name for it: "chest freezer"."""

    name = "keeping.show_place"
    risk = Risk.READS
    place: Place
    spot: str = ""


class NamePlace(Action):
    """The household has a fridge, freezer or cupboard that it calls by this name."""

    name = "keeping.name_place"
    risk = Risk.ADDS
    spot: str
    place: Place


class MoveEverything(Action):
    """All that was in one place went to another. A spot is the household's name for one: "chest freezer"."""

    name = "keeping.move_all"
    risk = Risk.REVERSIBLE
    from_place: Place
    place: Place
    from_spot: str = ""
    spot: str = ""


class AskFreezable(Action):
    """Say whether a food freezes well, and for how long."""

    name = "keeping.freezable"
    risk = Risk.READS
    food: FoodId


class HandleFood(Action):
    """Food or leftovers were opened, frozen, thawed or moved. With no `how`, each item gives its own place or date."""

    name = "keeping.handle"
    risk = Risk.REVERSIBLE
    how: Handling | None = None
    items: tuple[Item, ...]
    half: bool = False  # of each
    day: date | None = None  # where it was not today


class AskWhatToHandle(Action):
    """Ask which food was handled: one of the `choices`, or any."""

    name = "keeping.ask"
    risk = Risk.READS
    no_tool = "it comes of reading the foods"
    handling: HandleFood
    choices: tuple[FoodId, ...] = ()


class DiscardStock(Action):
    """All that is past its date, or all that is in the fridge, was thrown away."""

    name = "keeping.discard"
    risk = Risk.READS  # it finds the lots for RemoveLots
    scope: Literal["expired", "fridge"]


class OnLots(Action):
    """A ticket names a lot as it was shown. A `page` of what is expiring is then drawn again."""

    no_tool = "only a button names a lot"


class ShowLot(OnLots):
    """Show one lot, and all that can be done with it."""

    name = "keeping.lot"
    risk = Risk.READS
    lot: str


class HandleLot(OnLots):
    """Open, freeze, thaw or move one lot."""

    name = "keeping.treat"
    risk = Risk.REVERSIBLE
    how: Handling
    ticket: str
    page: int | None = None


class DateLot(OnLots):
    """Give one lot the date on its pack. With no date, ask for it."""

    name = "keeping.date"
    risk = Risk.REVERSIBLE
    lot: str
    expires: date | None = None
    use_by: bool | None = None


class RemoveLots(OnLots):
    """These lots were thrown away, or else eaten."""

    name = "keeping.remove"
    risk = Risk.TAKES_AWAY
    tickets: tuple[str, ...]
    wasted: bool = True
    page: int | None = None


class StartCheck(Action):
    """Ask about the five lots most likely to be wrong."""

    name = "check.show"
    risk = Risk.READS


class AnswerCheck(OnLots):
    """Say of one line of a check whether it is still there."""

    name = "keeping.check"
    risk = Risk.TAKES_AWAY
    card: str
    line: int
    answer: Literal["there", "less", "gone"]


class ShowDailyNote(Action):
    """Show when the daily note about expiring food comes."""

    name = "note.show"
    risk = Risk.READS


class SetDailyNote(Action):
    """Switch the daily note about expiring food on or off, or move it to another time."""

    name = "keeping.note"
    risk = Risk.REVERSIBLE
    is_on: bool = True
    at: time | None = None


class ShowLeftovers(Action):
    """Show the leftovers."""

    name = "leftovers.show"
    risk = Risk.READS


class SaveLeftovers(Action):
    """So many portions of a dish are left over, in the fridge or the freezer. With no `dish`, of tonight's dinner.

    For some in each place, call twice."""

    name = "leftovers.save"
    waits_with = "dinner.take"
    risk = Risk.ADDS
    dish: str = ""
    portions: Quantity = SOME
    place: Place | None = None
    half: bool = False  # of tonight's dinner
    card: str = ""


class AskLeftovers(Action):
    """Some of tonight's dinner is left: ask how much."""

    name = "leftovers.ask"
    risk = Risk.READS
    card: str = ""


class EatLeftovers(Action):
    """A meal is made of these leftovers: a portion for each diner, unless said."""

    name = "leftovers.eat"
    risk = Risk.READS  # it finds the amount for UseStock
    food: FoodId
    kind: MealKind = MealKind.DINNER
    portions: Quantity = SOME
    is_to_come: bool = False


class ShowLabel(Action):
    """Show what a food is known to contain, or ask. With no food, list those whose contents are unknown."""

    name = "label.show"
    risk = Risk.READS
    food: FoodId | None = None


class LabelFood(Action):
    """Add to what a food is known to contain: its ingredients, or its allergens."""

    name = "label.add"
    risk = Risk.ADDS  # its handler asks for the yes
    denies = True  # "traces of nuts" is said of the food, and of nobody's health
    food: FoodId
    label: Label


class ClearLabel(Action):
    """Wipe what the household has said that a food contains."""

    name = "label.clear"
    risk = Risk.TAKES_AWAY
    food: FoodId


class LowerLabel(Action):
    """Give a food a label, or none, under which it may be served where it was kept from the table."""

    name = "label.lower"
    risk = Risk.GRAVE
    no_tool = "reached through LabelFood and ClearLabel"
    food: FoodId
    label: Label | None


class TickLabel(Action):
    """Tick or untick a box on the form of a label."""

    name = "label.tick"
    risk = Risk.READS
    no_tool = "it only changes buttons"
    card: str
    box: Allergen | Origin
    ticked: bool = True


class FinishLabel(Action):
    """Label the food as its form now stands."""

    name = "label.finish"
    risk = Risk.READS
    no_tool = "the model uses LabelFood"
    card: str


class ShowWasteReport(Action):
    """Show what was eaten, wasted and spent in so many weeks."""

    name = "report.show"
    risk = Risk.READS
    weeks: int = MOST_WEEKS
