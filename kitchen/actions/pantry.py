"""The pantry: what comes in, what goes out, what is there."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from kitchen.actions.action import Action, Risk
from kitchen.food import FoodId
from kitchen.grammar.groceries import Doubt, Unread
from kitchen.lot import Item
from kitchen.stock.verb import Verb

Extent = Literal["some", "all"]


class StockChange(Action):
    """Foods as the person named them. The handler finds them in the pantry, and asks about those that it cannot."""

    verb: ClassVar[Verb]
    items: tuple[Item, ...]
    shares: tuple[Item, ...] = ()  # "half the milk": each amount is a fraction of what there is
    extent: Extent | None = None  # of the foods that have no amount, where it was said


class AddStock(StockChange):
    """Food came into the house."""

    name = "pantry.add"
    risk = Risk.ADDS
    verb = Verb.BOUGHT


class HaveStock(StockChange):
    """This food is in the house, in this amount in all."""

    name = "pantry.have"
    risk = Risk.ADDS
    verb = Verb.HAVE


class CountStock(StockChange):
    """This much is left of food that is in the pantry."""

    name = "pantry.count"
    risk = Risk.TAKES_AWAY
    verb = Verb.LEFT


class UseStock(StockChange):
    """Food was eaten or cooked. If there is too little of one, none is taken."""

    name = "pantry.use"
    risk = Risk.TAKES_AWAY
    verb = Verb.USED


class FinishStock(StockChange):
    """Food ran out."""

    name = "pantry.finish"
    risk = Risk.TAKES_AWAY
    verb = Verb.FINISHED


class WasteStock(StockChange):
    """Food was thrown away."""

    name = "pantry.waste"
    risk = Risk.TAKES_AWAY
    verb = Verb.WASTED


class ShowPantry(Action):
    """Show what is in the house, or how much there is of some foods."""

    name = "pantry.show"
    risk = Risk.READS
    foods: tuple[FoodId, ...] = ()
    page: int = 0


class ShowHistory(Action):
    """Show who changed what in the pantry, latest first."""

    name = "history.show"
    risk = Risk.READS
    page: int = 0


class Unclear(Action):
    """Words about the stock that cannot be booked as they stand."""

    risk = Risk.READS
    no_tool = "it comes of reading the foods"


class AskForFoods(Unclear):
    """Ask which foods a bare command is about."""

    name = "pantry.ask_foods"
    verb: Verb


class AskWhichFood(Unclear):
    """Ask what was meant by a slip, an unknown name or two amounts."""

    name = "pantry.ask_which"
    verb: Verb
    doubt: Doubt
    then: tuple[str, ...] = ()  # the names that are asked about after it


class AskAllOrExtra(Unclear):
    """Ask whether these amounts are all there is, or come on top of the stock."""

    name = "pantry.ask_extra"
    verb: Verb
    items: tuple[Item, ...]


class AskBoughtOrUsed(Unclear):
    """Ask whether food was "grabbed" at the shop or from the pantry."""

    name = "pantry.ask_source"
    items: tuple[Item, ...]


class TellLeftOut(Unclear):
    """Say which words were not booked, and why."""

    name = "pantry.left_out"
    unread: tuple[Unread, ...] = ()
    not_food: tuple[str, ...] = ()
    only_named: tuple[FoodId, ...] = ()  # the gnocchi of "ho fatto gli gnocchi con 2 pomodori"
    stops_all: bool = False
    still_there: tuple[FoodId, ...] = ()  # the kinds of a food that was said to be finished


_BY_VERB = {kind.verb: kind for kind in StockChange.__subclasses__()}


def stock_change(
    verb: Verb, items: Iterable[Item], shares: Iterable[Item] = (), extent: Extent | None = None
) -> StockChange:
    return _BY_VERB[verb](items=tuple(items), shares=tuple(shares), extent=extent)


def all_gone(verb: Verb, item: Item) -> StockChange:
    """All of a food was used, or else thrown away."""
    return WasteStock(items=(item,), extent="all") if verb is Verb.WASTED else FinishStock(items=(item,))
