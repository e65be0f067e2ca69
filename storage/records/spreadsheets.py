"""What a household's spreadsheets held. A sheet names its place in the ledger, so only its edits need to be kept."""

from collections.abc import Iterable, Mapping

from kitchen.importers.reading import ImportLine
from kitchen.importers.stamps import Stamp
from kitchen.lot import Lot
from kitchen.value import Value
from storage.home import Home
from storage.redis.versioned_hash import MapField

_MOST_SHEETS = 20


class Edits(Value):
    """What a sheet said when it last came back, where that was not what it left with. None is a deleted row."""

    times: int = 0
    lots: Mapping[str, Lot | None] = {}


_EDITS = MapField("sheet_edits", Edits)  # by the sheet's place in the ledger


def stamp_of(home: Home) -> Stamp:
    return Stamp.of(home.id, home.entry_count)


def is_from(home: Home, stamp: Stamp) -> bool:
    return stamp == Stamp.of(home.id, stamp.place) and stamp.place <= home.entry_count


def times_back(home: Home, stamp: Stamp) -> int:
    return home.state.map(_EDITS).get(str(stamp.place), Edits()).times


async def lots_in(home: Home, stamp: Stamp) -> dict[str, Lot]:
    """The sheet's rows as the household last saw them, so that an edit that is sent twice counts once."""
    lots: dict[str, Lot | None] = dict(home.pantry.lots)
    for entry in reversed(await home.ledger(stamp.place)):
        lots |= {move.lot.id: move.before for move in reversed(entry.moves)}
    lots |= home.state.map(_EDITS).get(str(stamp.place), Edits()).lots
    return {lot_id: lot for lot_id, lot in lots.items() if lot}


def note_edits(home: Home, stamp: Stamp, lines: Iterable[ImportLine]) -> None:
    edits = home.state.map(_EDITS)
    before = edits.get(str(stamp.place), Edits())
    lots = {lot.id: line.lot for line in lines if (lot := line.lot or line.was)}
    if len(edits) >= _MOST_SHEETS and not before.times:
        del edits[min(edits, key=int)]
    edits[str(stamp.place)] = Edits(times=before.times + 1, lots={**before.lots, **lots})
