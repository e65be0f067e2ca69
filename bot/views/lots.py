"""How a lot reads, and how a button names one."""

import hashlib
from collections.abc import Iterable

from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen import catalogue
from kitchen.actions.keeping import DateLot
from kitchen.actions.question import Choice
from kitchen.food import Place
from kitchen.lot import Item, Lot
from kitchen.stock.keeping import likelier_dates
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.watch import is_on_hold

NAMED_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_DAYS_BY_NAME = 6
_DAYS_WITHOUT_A_YEAR = 180


def described(turn: Turn, lot: Lot) -> Html:
    """6 eggs (in the fridge, opened, best before Friday)."""
    return _with_notes(turn.words, lot, _date(turn, lot), says_where=True)


def briefly(turn: Turn, lot: Lot, *, dated_within: int | None = None, says_where: bool = True) -> Html:
    """For a line among many: no place where it is the usual one, and a ~ for an estimate."""
    is_far = (
        lot.estimated and lot.expires and dated_within is not None and (lot.expires - turn.today).days > dated_within
    )
    is_in_its_place = lot.place is (Place.FRIDGE if is_leftover(lot.food) else catalogue.food(lot.food).place)
    date = None if is_far else _date(turn, lot, is_brief=True)
    return _with_notes(turn.words, lot, date, says_where=says_where and bool(lot.spot or not is_in_its_place))


def where(words: Words, place: Place, spot: str) -> Html:
    key = "own" if spot in words.dialect.places else "named" if spot else place
    return words(f"stock.place.{key}", spot=spot)


def with_what_is_new(words: Words, item: Item) -> Html:
    """Nobody can say yes to a place or a date that is not shown."""
    notes = [where(words, item.place, item.spot)] if item.place else []
    notes += [words("stock.expires", date=item.expires)] if item.expires else []
    return words("stock.line", item=item, notes=join(notes, ", ")) if notes else words.of(item)


def token_of(text: str) -> str:
    """Short enough for a button."""
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=4).hexdigest()


def ticket(lot: Lot) -> str:
    """Names the lot as it is now, so that a second tap, or one on an old message, finds nothing."""
    return f"{lot.id}.{token_of(lot.model_dump_json())}"


def unchanged(turn: Turn, named: str) -> Lot | None:
    lot = turn.home.pantry.lots.get(named.partition(".")[0])
    return lot if lot and ticket(lot) == named else None


def _with_notes(words: Words, lot: Lot, date: Html | None, *, says_where: bool) -> Html:
    notes = [
        where(words, lot.place, lot.spot) if says_where else None,
        words("keeping.opened") if lot.opened else None,
        words("keeping.thawed") if lot.thawed and lot.place is not Place.FREEZER else None,
        date,
    ]
    return words("stock.line", item=words.of(lot), notes=said) if (said := join(notes, ", ")) else words.of(lot)


def _date(turn: Turn, lot: Lot, *, is_brief: bool = False) -> Html | None:
    if lot.expires is None:
        return None
    words, days = turn.words, (lot.expires - turn.today).days
    if days in NAMED_DAYS:
        when = words(f"keeping.day.{NAMED_DAYS[days]}")
    elif 0 < days <= _DAYS_BY_NAME:
        when = words(f"keeping.weekday.{lot.expires.weekday()}")
    elif is_brief and (abs(days) <= _DAYS_WITHOUT_A_YEAR or lot.estimated):
        key = "keeping.day.short" if abs(days) <= _DAYS_WITHOUT_A_YEAR else "keeping.day.far"
        month = words(f"waste.month.{lot.expires.month}")
        when = words(key, day=words.day(lot.expires), month=month, year=lot.expires.year)
    else:
        when = words("keeping.day.other_day", date=lot.expires)
    if is_brief and lot.estimated:
        when = Html(f"~{when}")
    if is_on_hold(lot):
        return words("keeping.date.on_hold", when=when)
    kind = "use_by" if lot.use_by and lot.place is not Place.FREEZER else "best_before"
    said = words(f"keeping.date.{'past_' if days < 0 else ''}{kind}", when=when)
    return words("keeping.date.estimated", date=said) if lot.estimated and not is_brief else said


def doubt_the_dates(turn: Turn, lots: Iterable[Lot]) -> None:
    """Put back the estimate where a date just given is implausible, and ask. Until then the cautious one holds."""
    words, pantry = turn.words, turn.home.pantry
    for lot in list(lots):
        if (likelier := likelier_dates(lot, turn.today)) is None or pantry.lots.get(lot.id) != lot:
            continue
        estimate = Lot.of(Item(food=lot.food, place=lot.place), turn.today).expires
        pantry.replace(lot, lot.but(expires=estimate, estimated=True))
        dating = DateLot(lot=lot.id, use_by=lot.use_by)
        choices = [Choice.of(words.of(day), dating.but(expires=day)) for day in likelier]
        as_said = Choice.of(words("stock.date_as_typed", date=lot.expires), dating.but(expires=lot.expires), word="yes")
        turn.ask(words("stock.odd_date", lot=lot, date=lot.expires), [*choices, as_said], about=dating)
