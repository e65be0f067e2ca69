"""The table in an export, in an import, and when someone asks to be forgotten."""

from bot.feature import Feature
from bot.notices.household import Exporting, Importing
from bot.notices.people import Forgetting
from bot.turn import Turn
from kitchen.importers.restoring import section
from kitchen.restrictions import NOTHING, Restrictions
from storage.records.guests import Guest, guests_of, restore_guests, restore_needs
from storage.records.table import DINERS, FAMILY_SIZE, everyone, set_family_size

feature = Feature()


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    """A group's export is a file that anyone can pass on, so it holds nobody's diet or allergy."""
    is_private = turn.caller.in_private
    guests = [guest if is_private else guest.but(restrictions=Restrictions()) for guest in guests_of(turn)]
    exporting.sections["members"] = [member.name for member in turn.home.members.values()]
    exporting.sections["guests"] = [guest.model_dump(mode="json") for guest in guests]
    if size := turn.home.state[FAMILY_SIZE]:
        exporting.sections["family_size"] = size
    if me := turn.home.state.map(DINERS).get(turn.person_id):
        exporting.sections["said_of_me"] = (me.restrictions if is_private else Restrictions()).model_dump(mode="json")


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    if (size := section(importing.sections, "family_size", int, 0)) > turn.home.state[FAMILY_SIZE]:
        set_family_size(turn, size)
    restore_guests(turn, section(importing.sections, "guests", list[Guest], []))
    if (needs := section(importing.sections, "said_of_me", Restrictions, Restrictions())) != NOTHING:
        for me in (diner for diner in everyone(turn) if diner.id == turn.person_id):
            restore_needs(turn, me, needs)


@feature.hears(Forgetting)
async def forget(turn: Turn, forgetting: Forgetting) -> None:
    for home in forgetting.homes:
        home.state.map(DINERS).pop(turn.person_id, None)
