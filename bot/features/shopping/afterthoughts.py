"""Sentences that are about the list only because of what came before: "oh and bacon", "add it to the list"."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from bot.feature import Feature
from bot.features.pantry.history import undo
from bot.features.pantry.topic import last_booking
from bot.features.shopping.putting_away import has_just_put_away
from bot.features.shopping.sheet import show_list
from bot.features.shopping.writing import drop, is_writing, lines_named, lines_plainly_named, needed, write_down
from bot.notices.pantry import Echoed
from bot.turn import Turn
from kitchen.food import FoodId
from kitchen.grammar.shopping import Wanted, bare, read_wanted
from kitchen.ledger import Reason
from kitchen.quantity import SOME
from kitchen.shopping.shopping_list import Line
from kitchen.stock.booking import TAKING
from kitchen.value import Refusal, Value
from storage.records.shopping import is_shopping as is_on_a_trip
from storage.records.shopping import shopping_list
from storage.redis.versioned_hash import Slot

feature = Feature()

_STILL_IN_MIND = timedelta(minutes=15)


class _Spent(Value):
    """What the speaker last used, finished or threw away."""

    foods: tuple[FoodId, ...] = ()
    at: datetime | None = None


_SPENT = Slot("last_spent", _Spent())


@feature.phrase("list_too")
async def this_too(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Otherwise "add milk and eggs" is for the pantry, which is no place for soap."""
    wanted, _ = read_wanted(slots["things"], turn.language, turn.today)
    has_shopped = has_just_put_away(turn) or shopping_list(turn.home).ticked()
    is_reading = is_on_a_trip(turn) and not has_shopped and all(one.line.amounts == (SOME,) for one in wanted)
    is_for_the_list = is_writing(turn) or is_reading or any(not one.line.is_food for one in wanted)
    is_put_somewhere = any(one.line.place for one in wanted)
    return is_for_the_list and not is_put_somewhere and await needed(turn, slots)


@feature.phrase("list_not_after_all")
async def not_after_all(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Later on, "togli le noci" is about the list only where the pantry has none."""
    lines = lines_plainly_named(turn, slots["things"]) or []
    is_in_stock = any(turn.home.pantry.kinds_of(line.food) for line in lines)
    return (is_writing(turn) or not is_in_stock) and await unneeded(turn, slots)


@feature.phrase("list_unneeded")
async def unneeded(turn: Turn, slots: Mapping[str, str]) -> bool:
    if lines := lines_plainly_named(turn, slots["things"]):
        await drop(turn, bare(slots["things"]))
    return bool(lines)


@feature.phrase("list_has")
async def is_it_listed(turn: Turn, slots: Mapping[str, str]) -> bool:
    wanted, unread = read_wanted(slots["things"], turn.language, turn.today)
    if are_things := not unread and all(one.is_familiar for one in wanted):
        await show_list(turn, "")
    return are_things


@feature.phrase("list_instead")
async def this_many_instead(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not is_writing(turn) or not _is_listed(turn, slots["things"]):
        return False
    wanted, _ = read_wanted(slots["things"], turn.language, turn.today)
    if are_amounts := all(one.line.amounts != (SOME,) and not one.line.note for one in wanted):
        await write_down(turn, wanted, instead_of=lines_named(turn, slots["things"]))
    return are_amounts


@feature.hears(Echoed)
async def keep_in_mind(turn: Turn, echoed: Echoed) -> None:
    if echoed.verb in TAKING:
        turn.seat[_SPENT] = _Spent(foods=tuple(item.food for item in echoed.items), at=turn.moment)


@feature.phrase("list_meant")
async def meant_for_the_list(turn: Turn, _: Mapping[str, str]) -> bool:
    """ "No, in lista!" takes back what was just put in the pantry."""
    if not (entry := await last_booking(turn)) or entry.reason is not Reason.BOUGHT:
        return False
    await undo(turn, entry)
    await write_down(turn, [Wanted(line=Line.of(move.change)) for move in entry.moves])
    return True


@feature.phrase("list_it")
async def list_it(turn: Turn, _: Mapping[str, str]) -> bool:
    spent = turn.seat[_SPENT]
    if spent.at and turn.moment - spent.at < _STILL_IN_MIND:
        await write_down(turn, [Wanted(line=Line(food=food)) for food in spent.foods])
    else:
        turn.say(turn.words("list.what"))
        turn.expect("list_what")
    return True


def _is_listed(turn: Turn, text: str) -> bool:
    try:
        return bool(shopping_list(turn.home).lines and lines_named(turn, text))
    except Refusal:
        return False
