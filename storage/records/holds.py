"""A hold that was told in a group is its household's; one told in private follows its teller to every table."""

from datetime import date

from kitchen.people.holds import Hold
from kitchen.value import new_id
from storage import scopes
from storage.redis.versioned_hash import Drawer, Shelf
from storage.visit import Visit

HOLDS = Shelf("holds", Hold)


def place(visit: Visit, hold: Hold, hold_id: str | None = None) -> str:
    shelf = _own_drawer(visit).shelf(HOLDS)
    for past in [key for key, one in shelf.items() if one.evening and one.evening < this_evening(visit)]:
        del shelf[past]
    shelf[hold_id := hold_id or new_id()] = hold.but(teller=visit.person_id)
    return hold_id


def told_here(visit: Visit) -> dict[str, Hold]:
    """Those that this chat may see and settle: the household's, and in private the speaker's own."""
    holds = visit.home.drawer.shelf(HOLDS) | _own_drawer(visit).shelf(HOLDS)
    return {key: hold for key, hold in holds.items() if hold.evening in (None, this_evening(visit))}


def release(visit: Visit, hold_id: str) -> Hold | None:
    return _own_drawer(visit).shelf(HOLDS).pop(hold_id, None) or visit.home.drawer.shelf(HOLDS).pop(hold_id, None)


async def at_the_table(visit: Visit, evening: date | None) -> dict[str, Hold]:
    """Whether or not the teller eats, since it may be a child's. With no evening, those that last."""
    holds = (item for drawer in await _drawers(visit) for item in drawer.shelf(HOLDS).items())
    return {key: hold for key, hold in holds if hold.evening in (None, evening)}


async def unanswered(visit: Visit) -> dict[str, Hold]:
    """Those for which a card must wait."""
    return {key: hold for key, hold in (await at_the_table(visit, None)).items() if hold.is_unclear}


async def stop_waiting(visit: Visit, hold_id: str) -> Hold | None:
    """Anyone at the table may: a question left open in private must not leave a household without dinner."""
    if hold := (await unanswered(visit)).get(hold_id):
        for drawer in await _drawers(visit):
            drawer.shelf(HOLDS).pop(hold_id, None)
    return hold


def this_evening(visit: Visit) -> date:
    """Still yesterday's date in the small hours."""
    return date.fromisoformat(visit.session_id.partition(".")[0])


def _own_drawer(visit: Visit) -> Drawer:
    return visit.profile if visit.caller.in_private else visit.home.drawer


async def _drawers(visit: Visit) -> list[Drawer]:
    people = sorted({visit.person_id, *visit.home.members})
    return [visit.home.drawer, *await visit.work.drawers(*map(scopes.profile, people))]
