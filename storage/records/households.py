"""A household's life: who belongs to it, which chats are linked to it, and its merging and its end."""

from dataclasses import dataclass

from kitchen.food import Label
from kitchen.grammar.labelling import together
from kitchen.ledger import Reason
from kitchen.restrictions import Restrictions
from storage import scopes
from storage.home import ADDRESS, LABELS, Home, Member
from storage.records.admissions import amend_pass, pass_of
from storage.records.link import LINK as LINK
from storage.records.link import Link as Link
from storage.records.table import DINERS, FAMILY_SIZE
from storage.redis.keys import key
from storage.redis.versioned_hash import Slot
from storage.redis.work import Work
from storage.visit import ACCOUNT, CHAT, Visit

HOMES = key("homes")  # a set: every household


@dataclass(frozen=True, slots=True)
class Joined:
    """Notice: someone has become a member of the visit's household."""

    person: str


AWAY = Slot("away", False)  # of a group that Ubaldo has been removed from


async def join(visit: Visit, person: str, name: str) -> None:
    """Make someone a member of this household, which is a group's."""
    held = await pass_of(visit.work, person)
    if held.barred or (person in visit.home.members and visit.home.id in held.groups):
        return
    visit.home.members.setdefault(person, Member(name=name))
    await amend_pass(visit.work, person, groups=held.groups | {visit.home.id})
    profile = await visit.work.drawer(scopes.profile(person))
    account = profile[ACCOUNT]
    profile[ACCOUNT] = account.but(name=account.name or name, chats=account.chats | {visit.home.drawer[ADDRESS].chat})
    await visit.announce(Joined(person))


async def leave(home: Home, person: str) -> None:
    """Their private chat finds out at its next turn."""
    home.members.pop(person, None)
    home.drawer.shelf(DINERS).pop(person, None)
    if home.id in (groups := (await pass_of(home.work, person)).groups):
        await amend_pass(home.work, person, groups=groups - {home.id})


async def groups_of(work: Work, person: str) -> list[Home]:
    """The households that someone is a member of, as far as Ubaldo has been told, by title."""
    homes = [await Home.open(work, home_id) for home_id in (await pass_of(work, person)).groups]
    return sorted(
        (home for home in homes if home.drawer.exists), key=lambda home: (home.drawer[ADDRESS].title, home.id)
    )


def point(visit: Visit, home_id: str) -> None:
    """Have this private chat use a household: a group's, or its own again."""
    own = visit.room[LINK].own or visit.room[CHAT].home
    visit.room[LINK] = Link(own="" if home_id == own else own, since=visit.moment)
    visit.room[CHAT] = visit.room[CHAT].but(home=home_id)


async def bring(visit: Visit, source: Home) -> None:
    """Copy another household's pantry, labels and guests into this one."""
    home = visit.home
    for lot in source.pantry.lots.values():
        home.pantry.shelve(lot)
    await visit.sign(Reason.COUNTED)
    for food, label in source.labels.items():
        add_to_label(home, food, label)
    guests = home.drawer.shelf(DINERS)
    for guest in source.drawer.shelf(DINERS).values():
        namesakes = (one for one in guests.values() if one.name == guest.name and one.id not in home.members)
        same = guests.get(guest.id) or next(namesakes, guest.but(said_aloud=Restrictions()))
        guests[same.id] = same.but(restrictions=same.restrictions | guest.restrictions)
    if source.drawer[FAMILY_SIZE] > home.drawer[FAMILY_SIZE]:
        home.drawer[FAMILY_SIZE] = source.drawer[FAMILY_SIZE]


def add_to_label(home: Home, food: str, more: Label) -> None:
    """What was said of a food before still holds."""
    labels = home.drawer.shelf(LABELS)
    labels[food] = together(labels.get(food, Label()), more)


async def erase(home: Home) -> None:
    for person in list(home.members):
        await leave(home, person)
    home.drawer.empty()
    home.work.queue(("DEL", home.ledger_key), ("SREM", HOMES, home.id))
