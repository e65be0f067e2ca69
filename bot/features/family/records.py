"""The table in an export, in an import, and when someone asks to be forgotten."""

from pydantic import TypeAdapter, ValidationError

from bot.feature import Feature
from bot.notices import Exporting, Forgetting, Importing
from bot.turn import Turn
from kitchen.person import is_name
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal, Value
from storage.households import groups_of
from storage.table import DINERS, FAMILY_SIZE, called, describe, everyone, seat, set_family_size, shown_here, welcome

feature = Feature()


class _Exported(Value):
    name: str
    restrictions: Restrictions = Restrictions()
    regular: bool = True
    is_child: bool = False


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    guests = [diner for diner in everyone(turn) if diner.id not in turn.home.members]
    exporting.sections["members"] = [member.name for member in turn.home.members.values()]
    exporting.sections["guests"] = [
        _Exported(
            name=one.name, restrictions=shown_here(turn, one), regular=one.regular, is_child=one.is_child
        ).model_dump(mode="json")
        for one in guests
    ]
    if size := turn.home.drawer[FAMILY_SIZE]:
        exporting.sections["family_size"] = size
    if me := turn.home.drawer.shelf(DINERS).get(turn.person_id):
        exporting.sections["said_of_me"] = shown_here(turn, me).model_dump(mode="json")


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    try:
        guests = TypeAdapter(list[_Exported]).validate_python(importing.sections.get("guests", []))
        size = TypeAdapter(int).validate_python(importing.sections.get("family_size", 0))
    except ValidationError:
        raise Refusal("table.damaged") from None
    if size > turn.home.drawer[FAMILY_SIZE]:
        set_family_size(turn, size)
    for one in guests:
        if not is_name(one.name):
            raise Refusal("table.damaged")
        is_new = not called(turn, one.name)
        diner = describe(turn, welcome(turn, one.name, one.restrictions, regular=one.regular), is_child=one.is_child)
        if is_new and not one.regular:
            seat(turn, diner, eating=False)


@feature.hears(Forgetting)
async def forget(turn: Turn, _: Forgetting) -> None:
    for home in await groups_of(turn.work, turn.person_id):
        home.drawer.shelf(DINERS).pop(turn.person_id, None)
