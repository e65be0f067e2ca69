"""Who lives here, told in one breath; and someone who is at the table twice, as a guest and as a member."""

from collections.abc import Mapping

from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.rechecking import table_changed
from bot.features.people.guests import known_as
from bot.features.people.table import panel, same_person_button, who_eats
from bot.notices.household import HouseholdsMerged
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen.grammar.diners import Name
from kitchen.grammar.roster import Kin, read_roster
from kitchen.lexicon.timewords import whole_number
from kitchen.people.diner import Diner
from kitchen.restrictions import Restrictions
from storage.records.households import Joined
from storage.records.table import describe, doubles, everyone, set_family_size, unite, welcome

feature = Feature()

Family = tuple[int | None, list[Kin]]  # its size, where that was said


def sized_family(turn: Turn, slots: Mapping[str, str]) -> Family | None:
    size = whole_number(slots["number"], turn.language)
    kin = read_roster(slots["who"], turn.language) if "who" in slots else []
    return None if not size or kin is None or sum(len(one.names) for one in kin) > size else (size, kin)


def counted_family(turn: Turn, slots: Mapping[str, str]) -> Family | None:
    """With no wife or child among them, "there are three of us: me, Sam and Jo" may be only tonight."""
    family = sized_family(turn, slots)
    return family if family and any(one.role or one.is_child for one in family[1]) else None


def listed_family(turn: Turn, slots: Mapping[str, str]) -> Family | None:
    kin = read_roster(slots.get("who") or f"{slots['role']} {slots['name']}", turn.language)
    if (
        not kin
        or not (kin[0].role or kin[0].is_child or "who" in slots)
        or not any(one.role or one.is_child for one in kin)
    ):
        return None
    is_whole = all(one.names if "name" in slots else one.heads or one.names for one in kin)
    return (None, kin) if is_whole else None


FAMILY_READERS = {"family.size": sized_family, "family.count": counted_family, "family.members": listed_family}


@feature.phrase("family.size")
async def told_its_size(turn: Turn, slots: Mapping[str, str]) -> bool:
    return await _take_in(turn, sized_family(turn, slots))


@feature.phrase("family.count")
async def counted(turn: Turn, slots: Mapping[str, str]) -> bool:
    return await _take_in(turn, counted_family(turn, slots))


@feature.phrase("family.members")
async def listed(turn: Turn, slots: Mapping[str, str]) -> bool:
    return await _take_in(turn, listed_family(turn, slots))


@feature.button("table.size")
async def size_tapped(turn: Turn, size: str) -> None:
    set_family_size(turn, int(size))
    turn.edit(*await panel(turn))
    await table_changed(turn)


@feature.hears(Joined)
async def ask_a_newcomer(turn: Turn, joined: Joined) -> None:
    _ask_if_the_same(turn, [(guest, member) for guest, member in doubles(turn) if member.id == joined.person])


@feature.hears(HouseholdsMerged)
async def ask_of_those_brought(turn: Turn, _: HouseholdsMerged) -> None:
    _ask_if_the_same(turn, doubles(turn))


@feature.button("guest.same")
async def one_person(turn: Turn, argument: str) -> None:
    people = {diner.id: diner for diner in everyone(turn)}
    guest, member = map(people.get, argument.split(":"))
    if guest and member:
        unite(turn, guest, member)
        turn.edit(join([turn.words("table.united", name=member.name), who_eats(turn)]))
        await table_changed(turn)


def _ask_if_the_same(turn: Turn, pairs: list[tuple[Diner, Diner]]) -> None:
    """Never assumed: a son may have his father's name, and his allergy must not go out when his father does."""
    for guest, member in pairs:
        turn.say(turn.words("table.twice", name=guest.name), [[same_person_button(turn, guest, member)]])


async def _take_in(turn: Turn, family: Family | None) -> bool:
    if not family:
        return False
    size, kin = family
    told = {turn.person_id}
    for one in kin:
        alias = known_as(turn, Name(one.role, is_kinship=True)) if one.role else ""
        for name in one.names:
            diner = welcome(turn, name, Restrictions(), regular=True)
            told.add(describe(turn, diner, is_child=one.is_child, alias=alias).id)
    if size := size or _size(turn, kin, told):
        set_family_size(turn, size)
    words = turn.words
    buttons = [Button(words("table.button.open"), "table.show"), Button(words("dinner.button.cook"), "cook")]
    turn.say(join([words("table.family"), who_eats(turn), words("table.family_needs")]), [buttons])
    await table_changed(turn)
    return True


def _size(turn: Turn, kin: list[Kin], told: set[str]) -> int:
    """Where some were left unnamed. "My wife" is first taken for an adult whom the table has already."""
    regulars = [diner for diner in everyone(turn) if diner.regular]
    more = 0
    for is_child in (True, False):
        known = sum(diner.is_child == is_child and diner.id not in told for diner in regulars)
        more += max(0, sum(one.unnamed for one in kin if one.is_child == is_child) - known)
    return len(regulars) + more if more else 0
