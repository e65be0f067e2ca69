"""Who is eating, and so what a dinner must fit."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import reduce
from operator import or_

from kitchen.grammar.mention import kept_off
from kitchen.people.diner import Diner, is_called, those_called
from kitchen.people.person import MOST_FOODS, is_name
from kitchen.people.tonight import MOST_DINERS
from kitchen.recipe import Order
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal, Value, new_id
from storage import scopes
from storage.home import ADDRESS, Home
from storage.records.holds import at_the_table
from storage.records.holds import this_evening as this_evening
from storage.records.link import LINK
from storage.redis import keys
from storage.redis.versioned_hash import Shelf, Slot
from storage.visit import CHAT, PERSON, RULES, TONIGHT, Visit

MOST_GUESTS = 20


class _Answer(Value):
    evening: date
    eats: bool


DINERS = Shelf("diners", Diner)  # by id; a member's is their person's
# The household's and not a session's, so that the group and the private chats linked to it lay one table.
_ANSWERS = Shelf("answers", _Answer)  # by diner
_AHEAD = Shelf("answers_ahead", _Answer)  # for a later evening, by diner and evening
FAMILY_SIZE = Slot("family_size", 0)  # as it was told, whether or not they all have names


async def order_for(visit: Visit, *, will_shop: bool = False) -> Order:
    """Tonight's order, under the diets and allergies of everyone at the table."""
    tonight, order = visit.tonight, await usual_order(visit, diners(visit), this_evening(visit))
    return replace(
        order,
        servings=tonight.diners or order.servings,
        minutes=tonight.minutes or order.minutes,
        restrictions=order.restrictions | for_tonight(visit),
        will_shop=will_shop,
    )


def for_tonight(visit: Visit) -> Restrictions:
    """What this chat has asked of tonight's dinner."""
    return Restrictions(diets=visit.tonight.diets) | kept_off(visit.tonight.wish, visit.language)


async def usual_order(visit: Visit, eating: Sequence[Diner], evening: date | None = None) -> Order:
    """For these diners and the family's unnamed ones, by the house's rules, on that evening or on any."""
    people = [diner.id for diner in eating if diner.id in visit.home.members]
    profiles = [visit.profile] if visit.person_id not in visit.home.members else []
    profiles += await visit.work.drawers(*map(scopes.profile, people))
    rules = [*(profile[PERSON].restrictions for profile in profiles), *(diner.restrictions for diner in eating)]
    rules += [hold.avoids for hold in (await at_the_table(visit, evening)).values()]
    rules += [diner.restrictions for diner in await _told_of_in_private(visit, evening)]
    house = visit.home.drawer[RULES].over(visit.house[RULES])
    return Order(
        today=visit.today,
        language=visit.language,
        servings=min(len(eating) + unnamed(visit), MOST_DINERS) or 1,
        minutes=house.minutes,
        pans=house.pans,
        restrictions=reduce(or_, rules, Restrictions()),
        staples=house.staples,
        labels=visit.home.labels,
    )


async def _told_of_in_private(visit: Visit, evening: date | None) -> list[Diner]:
    """The children and guests whom this group's members have told of elsewhere. They are never shown here."""
    if visit.home.drawer[ADDRESS].chat >= 0:
        return []
    people, found = sorted(visit.home.members), []
    for person, room in zip(people, await visit.work.drawers(*(keys.key("chat", one) for one in people)), strict=True):
        for home_id in sorted({room[CHAT].home, room[LINK].own} - {"", visit.home.id}):
            home = await Home.open(visit.work, home_id)
            is_their_own = home.drawer[ADDRESS].chat >= 0
            found += [
                diner
                for diner in home.drawer.shelf(DINERS).values()
                if diner.id not in home.members and (is_their_own or person in diner.confided_by)
                if (_eats_at(home, diner, evening) if evening else diner.regular)
            ]
    return found


def everyone(visit: Visit) -> list[Diner]:
    """The members by name, then the children and guests."""
    members, told = visit.home.members, visit.home.drawer.shelf(DINERS)
    found = [told.get(person, Diner(id=person, name="")).but(name=member.name) for person, member in members.items()]
    found += [diner for diner in told.values() if diner.id not in members]
    return sorted(found, key=lambda diner: (diner.id not in members, diner.name, diner.id))


def diners(visit: Visit, evening: date | None = None) -> list[Diner]:
    """Those who eat tonight, or on that evening."""
    return [diner for diner in everyone(visit) if eats(visit, diner, evening)]


def eats(visit: Visit, diner: Diner, evening: date | None = None) -> bool:
    return _eats_at(visit.home, diner, evening or this_evening(visit))


def _eats_at(home: Home, diner: Diner, evening: date) -> bool:
    drawer = home.drawer
    answers = drawer.shelf(_ANSWERS).get(diner.id), drawer.shelf(_AHEAD).get(f"{diner.id} {evening}")
    return next((answer.eats for answer in answers if answer and answer.evening == evening), diner.regular)


def unnamed(visit: Visit) -> int:
    """How many of the family are known only by their number."""
    size = visit.home.drawer[FAMILY_SIZE]
    return max(0, size - sum(diner.regular for diner in everyone(visit))) if size else 0


def set_family_size(visit: Visit, size: int) -> None:
    if not 0 <= size <= MOST_DINERS:
        raise Refusal("tonight.too_few" if size < 0 else "tonight.too_many", most=MOST_DINERS)
    visit.home.drawer[FAMILY_SIZE] = size


def called(visit: Visit, name: str) -> list[Diner]:
    return those_called(everyone(visit), name)


def find(visit: Visit, who: str) -> Diner:
    """By id or by name; raises unless that is exactly one person."""
    found = [diner for diner in everyone(visit) if diner.id == who] or (called(visit, who) if is_name(who) else [])
    if len(found) != 1:
        raise Refusal("table.namesakes" if found else "table.unknown", name=who)
    return found[0]


def shown_here(visit: Visit, diner: Diner) -> Restrictions:
    """What was told in private is not repeated in the group."""
    return diner.restrictions if visit.caller.in_private else diner.said_aloud


def seat(visit: Visit, diner: Diner, *, eating: bool) -> None:
    """Say whether someone eats tonight. A number of diners that was given follows."""
    if eats(visit, diner) == eating:
        return
    if not eating and max(len(diners(visit)) + unnamed(visit), visit.tonight.diners or 0) == 1:
        raise Refusal("table.nobody_left")
    _answer(visit, diner, eating=eating)
    if given := visit.tonight.diners:
        # A guest who is named now may be one of those who were counted.
        count = max(given, len(diners(visit))) if eating and not diner.regular else given + (1 if eating else -1)
        visit.session[TONIGHT] = visit.tonight.but(diners=max(1, min(count, MOST_DINERS)))


def _answer(visit: Visit, diner: Diner, *, eating: bool) -> None:
    """A message that arrives late is about its own evening, and leaves alone what was said of a later one."""
    answers, evening = visit.home.drawer.shelf(_ANSWERS), this_evening(visit)
    if diner.id in answers and answers[diner.id].evening > evening:
        seat_ahead(visit, diner, evening, eating=eating)
    else:
        answers[diner.id] = _Answer(evening=evening, eats=eating)


def clear_the_place_of(visit: Visit, name: str) -> None:
    """Tonight's unnamed guest is not the last one: what that one did not eat is not carried over."""
    for earlier in called(visit, name):
        if earlier.name == name and not earlier.regular and not eats(visit, earlier):
            del visit.home.drawer.shelf(DINERS)[earlier.id]


def is_expected(visit: Visit, diner: Diner) -> bool:
    """On some later evening."""
    answers = visit.home.drawer.shelf(_AHEAD).items()
    return any(key.split()[0] == diner.id and one.eats and one.evening > this_evening(visit) for key, one in answers)


def seat_ahead(visit: Visit, diner: Diner, evening: date, *, eating: bool) -> None:
    """Say whether someone eats on a later evening."""
    answers = visit.home.drawer.shelf(_AHEAD)
    for past in [key for key, answer in answers.items() if answer.evening < this_evening(visit)]:
        del answers[past]
    answers[f"{diner.id} {evening}"] = _Answer(evening=evening, eats=eating)


def welcome(visit: Visit, name: str, needs: Restrictions, *, regular: bool, on: date | None = None) -> Diner:
    """Add to what is known of whoever has this name, or else lay them a place, tonight or `on` a later evening."""
    known, shelf = called(visit, name), visit.home.drawer.shelf(DINERS)
    if len(known) > 1:
        raise Refusal("table.namesakes", name=name)
    if not known and len(shelf.keys() - visit.home.members.keys()) >= MOST_GUESTS:
        raise Refusal("table.too_many_guests", most=MOST_GUESTS)
    diner = known[0] if known else Diner(id=f"g{new_id()}", name=name, regular=False, only_confided=True)
    if needs != Restrictions() or diner.id not in visit.home.members:
        diner = note_needs(visit, diner, needs)
    if on:
        seat_ahead(visit, diner, on, eating=True)
    if not known:
        seat(visit, diner, eating=not on)
        diner = shelf[diner.id] = diner.but(regular=regular)
    return diner


def note_needs(visit: Visit, diner: Diner, needs: Restrictions) -> Diner:
    aloud = needs if visit.caller.chat == visit.home.drawer[ADDRESS].chat else Restrictions()
    diner = diner.but(restrictions=diner.restrictions | needs, said_aloud=diner.said_aloud | aloud)
    diner = diner.but(only_confided=diner.only_confided and visit.caller.in_private)
    if aloud != needs or diner.only_confided:
        diner = diner.but(confided_by=diner.confided_by | {visit.person_id})
    if max(len(diner.restrictions.foods), len(diner.restrictions.dislikes)) > MOST_FOODS:
        raise Refusal("table.too_many_foods", most=MOST_FOODS)
    visit.home.drawer.shelf(DINERS)[diner.id] = diner
    return diner


def describe(visit: Visit, diner: Diner, *, is_child: bool = False, alias: str = "") -> Diner:
    """Add to the ways in which someone may be spoken of."""
    aliases = diner.aliases | {alias} if alias else diner.aliases
    described = diner.but(is_child=diner.is_child or is_child, aliases=aliases)
    if described != diner:
        visit.home.drawer.shelf(DINERS)[diner.id] = described
    return described


def doubles(visit: Visit) -> list[tuple[Diner, Diner]]:
    """Each guest with the member of the same name, who may be one person told of before they joined."""
    members = [diner for diner in everyone(visit) if diner.id in visit.home.members]
    guests = [diner for diner in everyone(visit) if diner.id not in visit.home.members]
    return [(guest, member) for guest in guests for member in members if is_called(member.name, guest.name)]


def unite(visit: Visit, guest: Diner, member: Diner) -> None:
    """They are one person: the member takes on all that was told of the guest."""
    shelf = visit.home.drawer.shelf(DINERS)
    del shelf[guest.id]
    shelf[member.id] = member.but(
        restrictions=member.restrictions | guest.restrictions,
        said_aloud=member.said_aloud | guest.said_aloud,
        is_child=member.is_child or guest.is_child,
        confided_by=member.confided_by | guest.confided_by,
        only_confided=member.only_confided and guest.only_confided,
        aliases=member.aliases | guest.aliases | {guest.name},
    )


def set_regular(visit: Visit, guest: Diner, *, regular: bool) -> None:
    """From tomorrow on: tonight stays as it is."""
    _answer(visit, guest, eating=eats(visit, guest))
    visit.home.drawer.shelf(DINERS)[guest.id] = guest.but(regular=regular)


def clear_answers(visit: Visit) -> None:
    """Those who were out are back. A guest stays: taking their allergy off the table needs a tap of its own."""
    answers = visit.home.drawer.shelf(_ANSWERS)
    for diner_id in [key for key, one in answers.items() if not one.eats and one.evening <= this_evening(visit)]:
        del answers[diner_id]
