"""A hold that was told in a group is its household's; one told in private follows its teller to every table."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from kitchen.people.holds import Hold
from kitchen.value import new_id
from storage import scopes
from storage.redis.versioned_hash import MapField, VersionedHash
from storage.request_context import RequestContext

HOLDS = MapField("holds", Hold)
# While a message is being read, all that it mentions is held under this id, so that no card of its own escapes.
PROVISIONAL = "provisional"


def place(request: RequestContext, hold: Hold, hold_id: str | None = None) -> str:
    held = _own_state(request).map(HOLDS)
    for past in [key for key, one in held.items() if one.evening and one.evening < this_evening(request)]:
        del held[past]
    held[hold_id := hold_id or new_id()] = hold.but(teller=request.person_id)
    return hold_id


def told_here(request: RequestContext) -> dict[str, Hold]:
    """Those that this chat may see and settle: the household's, and in private the speaker's own."""
    holds = request.home.state.map(HOLDS) | _own_state(request).map(HOLDS)
    return {key: hold for key, hold in holds.items() if hold.evening in (None, this_evening(request))}


def standing(request: RequestContext) -> dict[str, Hold]:
    """Those told here before the message in hand."""
    return {key: hold for key, hold in told_here(request).items() if key != PROVISIONAL}


def release(request: RequestContext, hold_id: str) -> Hold | None:
    return _own_state(request).map(HOLDS).pop(hold_id, None) or request.home.state.map(HOLDS).pop(hold_id, None)


@contextmanager
def without_the_provisional(request: RequestContext) -> Iterator[None]:
    """For what must not act on the message in hand before it has been read."""
    mentioned = release(request, PROVISIONAL)
    try:
        yield
    finally:
        if mentioned:
            place(request, mentioned, PROVISIONAL)


async def at_the_table(request: RequestContext, evening: date | None) -> dict[str, Hold]:
    """Whether or not the teller eats, since it may be a child's. With no evening, those that last."""
    holds = (item for state in await _hashes(request) for item in state.map(HOLDS).items())
    return {key: hold for key, hold in holds if hold.evening in (None, evening)}


async def unanswered(request: RequestContext) -> dict[str, Hold]:
    """Those for which a card must wait."""
    return {key: hold for key, hold in (await at_the_table(request, None)).items() if hold.is_unclear}


async def stop_waiting(request: RequestContext, hold_id: str) -> Hold | None:
    """Anyone at the table may: a question left open in private must not leave a household without dinner."""
    if hold := (await unanswered(request)).get(hold_id):
        for state in await _hashes(request):
            state.map(HOLDS).pop(hold_id, None)
    return hold


def this_evening(request: RequestContext) -> date:
    """Still yesterday's date in the small hours."""
    return date.fromisoformat(request.session_id.partition(".")[0])


def _own_state(request: RequestContext) -> VersionedHash:
    return request.profile if request.caller.in_private else request.home.state


async def _hashes(request: RequestContext) -> list[VersionedHash]:
    people = sorted({request.person_id, *request.home.members})
    return [request.home.state, *await request.work.hashes(*map(scopes.profile, people))]
