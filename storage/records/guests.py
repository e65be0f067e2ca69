"""A household's children and guests, as an export holds them."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from kitchen.importers.restoring import damaged
from kitchen.people.diner import Diner
from kitchen.people.person import is_name
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal, Value, new_id
from storage.records.holds import this_evening
from storage.records.table import DINERS, MOST_GUESTS, eats, everyone, note_needs, seat_ahead
from storage.request_context import RequestContext

_DAYS_AHEAD = 366


class Guest(Value):
    name: str
    restrictions: Restrictions = Restrictions()
    regular: bool = True
    is_child: bool = False
    aliases: tuple[str, ...] = ()
    evenings: Mapping[date, bool] = {}  # whether they eat here, on those that are not as usual


def guests_of(request: RequestContext) -> list[Guest]:
    guests = [diner for diner in everyone(request) if diner.id not in request.home.members]
    tonight = this_evening(request)
    days = [tonight + timedelta(days=ahead) for ahead in range(_DAYS_AHEAD if guests else 0)]
    return [
        Guest(
            name=one.name,
            restrictions=one.restrictions,
            regular=one.regular,
            is_child=one.is_child,
            aliases=tuple(sorted(one.aliases)),
            evenings={day: not one.regular for day in days if eats(request, one, day) != one.regular},
        )
        for one in guests
    ]


def restore_guests(request: RequestContext, guests: Iterable[Guest]) -> None:
    """One who is known by that very name only gains: no restriction goes, and nobody leaves the table."""
    by_id = request.home.state.map(DINERS)
    known = {diner.name.casefold(): diner for diner in everyone(request) if diner.id not in request.home.members}
    for guest in guests:
        if not is_name(guest.name):
            raise damaged("guests")
        before = known.pop(guest.name.casefold(), None)
        if not before and len(by_id.keys() - request.home.members.keys()) >= MOST_GUESTS:
            raise Refusal("table.too_many_guests", most=MOST_GUESTS)
        diner = before or Diner(id=f"g{new_id()}", name=guest.name, regular=guest.regular)
        diner = diner.but(
            regular=diner.regular or guest.regular,
            is_child=diner.is_child or guest.is_child,
            aliases=diner.aliases.union(guest.aliases),
        )
        restore_needs(request, diner, guest.restrictions)
        for evening, eating in guest.evenings.items():
            if evening >= this_evening(request) and (eating or not before):
                seat_ahead(request, diner, evening, eating=eating)


def restore_needs(request: RequestContext, diner: Diner, needs: Restrictions) -> None:
    """A file that is sent to a group has not told the group what it holds."""
    noted = note_needs(request, diner, needs)
    if not request.caller.in_private:
        request.home.state.map(DINERS)[diner.id] = noted.but(said_aloud=diner.said_aloud)
