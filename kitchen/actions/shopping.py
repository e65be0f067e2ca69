"""The shopping list, putting the shopping away, and what always to keep in."""

from datetime import date
from fractions import Fraction

from kitchen.actions.action import Action, Risk
from kitchen.food import FoodId
from kitchen.grammar.groceries import Unread
from kitchen.grammar.shopping import Wanted
from kitchen.lot import Item
from kitchen.shopping.shopping_list import ListLine


class ShowList(Action):
    """Show the shopping list; `as_text` gives one to forward, and `shop` only what is bought there."""

    name = "list.show"
    risk = Risk.READS
    as_text: bool = False
    page: int | None = None  # redraws the tapped list
    shop: str = ""


class AddToList(Action):
    """Put foods or household things on the shopping list, each with the amount said."""

    name = "list.add"
    risk = Risk.ADDS
    things: tuple[Wanted, ...] = ()
    unread: tuple[Unread, ...] = ()
    shop: str = ""


class ListShortfall(Action):
    """Put on the shopping list as much of these as it lacks."""

    name = "list.top_up"
    risk = Risk.ADDS
    items: tuple[Item, ...]


class ListForCard(Action):
    """Put on the shopping list what a recipe card lacks: the latest open one, unless another is given."""

    name = "list.for_card"
    risk = Risk.ADDS
    card: str = ""


class ChangeList(Action):
    """Change the amounts of things that are on the shopping list."""

    name = "list.change"
    risk = Risk.REVERSIBLE
    things: tuple[Wanted, ...]
    misread: ListLine | None = None  # what they replace, where that went under another name


class RemoveFromList(Action):
    """Take things off the shopping list, unbought."""

    name = "list.remove"
    risk = Risk.TAKES_AWAY
    foods: tuple[FoodId, ...]


class ClearList(Action):
    """Empty the shopping list, and put nothing in the pantry."""

    name = "list.clear"
    risk = Risk.TAKES_AWAY
    only_ticked: bool = False


class TickList(Action):
    """Things on the shopping list are in the trolley; or, with `ticked` false, were not found and are still to buy."""

    name = "list.tick"
    risk = Risk.REVERSIBLE
    foods: tuple[FoodId, ...]
    ticked: bool = True


class TickLine(Action):
    """A tap on a line. It says which way, so two people who tick the same thing at once do not untick it."""

    name = "list.tick_line"
    risk = Risk.REVERSIBLE
    no_tool = "reached through TickList"
    line: str
    ticked: bool
    page: int


class PutAway(Action):
    """The shopping is home: move what is ticked to the pantry; or `only` these; or `everything`, `but_for` some.

    `extra` is what was bought besides, or in another amount than the list has.
    """

    name = "list.put_away"
    risk = Risk.ADDS
    everything: bool = False
    but_for: tuple[FoodId, ...] = ()
    only: tuple[FoodId, ...] = ()
    extra: tuple[Wanted, ...] = ()
    page: int | None = None  # of the tapped list
    edition: str = ""  # of the list that was seen


class Unpack(Action):
    """Exactly these lines came home, as these items."""

    name = "list.unpack"
    risk = Risk.ADDS
    no_tool = "reached through PutAway"
    foods: tuple[FoodId, ...]
    items: tuple[Item, ...]
    assumed: tuple[Item, ...] = ()  # those whose amount is only the usual pack
    step: str = ""  # the put-away that it corrects
    instead_of: tuple[Item, ...] = ()  # what that one put in the pantry, where it cannot be taken back


class CorrectShopping(Action):
    """What an earlier step put away was really these items. With none given, ask."""

    name = "list.correct"
    risk = Risk.READS  # it only chooses the actions that make the change
    no_tool = "the model records the difference"
    step: str
    items: tuple[Item, ...] | None = None


class EndShopping(Action):
    """Someone is back from the shop with nothing ticked: ask what they got, unless it `is_put_away` already."""

    name = "list.end"
    risk = Risk.READS
    no_tool = "the model asks for itself"
    is_put_away: bool = False


class SetUsualShop(Action):
    """These things are usually bought at this shop."""

    name = "list.usual_shop"
    risk = Risk.REVERSIBLE
    foods: tuple[FoodId, ...]
    shop: str


class NoteTrip(Action):
    """A shopping trip cost this much in all. It puts nothing in the pantry. `corrects`: the last total was wrong."""

    name = "list.trip"
    risk = Risk.ADDS
    total: Fraction
    shop: str = ""
    day: date | None = None  # where it was not today
    corrects: bool = False


class ShowMinimums(Action):
    """Show what the household always keeps in."""

    name = "minimum.show"
    risk = Risk.READS


class SetMinimum(Action):
    """Always keep at least this much of these foods."""

    name = "list.set_minimum"
    risk = Risk.REVERSIBLE
    items: tuple[Item, ...]


class DropMinimum(Action):
    """These foods have no minimum any more."""

    name = "list.drop_minimum"
    risk = Risk.TAKES_AWAY
    foods: tuple[FoodId, ...]
