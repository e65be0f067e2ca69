"""A household's life: who belongs to it, which chats are linked to it, and its merging and its end."""

from dataclasses import dataclass

from kitchen.food import Label
from kitchen.ledger import Reason
from kitchen.people.diner import Diner
from storage import scopes
from storage.home import ADDRESS, LABELS, Home, Member
from storage.records.admissions import amend_pass, pass_of
from storage.records.link import LINK, Link
from storage.records.table import DINERS, FAMILY_SIZE, bring_diners
from storage.redis.keys import key
from storage.redis.versioned_hash import ValueField
from storage.redis.work import Work
from storage.request_context import ACCOUNT, CHAT, RequestContext

HOMES = key("homes")  # a set: every household


@dataclass(frozen=True, slots=True)
class Joined:
    """Notice: someone has become a member of the request's household."""

    person: str


AWAY = ValueField("away", False)  # of a group that Ubaldo has been removed from


async def join(request: RequestContext, person: str, name: str) -> None:
    """Make someone a member of this household, which is a group's."""
    held = await pass_of(request.work, person)
    if held.barred or (person in request.home.members and request.home.id in held.groups):
        return
    request.home.members.setdefault(person, Member(name=name))
    await amend_pass(request.work, person, groups=held.groups | {request.home.id})
    profile = await request.work.hash(scopes.profile(person))
    account = profile[ACCOUNT]
    profile[ACCOUNT] = account.but(name=account.name or name, chats=account.chats | {request.home.state[ADDRESS].chat})
    await request.announce(Joined(person))


async def leave(home: Home, person: str) -> None:
    """Their private chat finds out at its next turn.

    Who quits the chat may still eat at home, so an allergy that was said aloud keeps their place.
    """
    member, diner = home.members.pop(person, None), home.state.map(DINERS).pop(person, None)
    if diner and (said := diner.said_aloud).allergens | said.foods:
        name = member.name if member else diner.name
        home.state.map(DINERS)[person] = Diner(id=person, name=name, restrictions=said, said_aloud=said)
    if home.id in (groups := (await pass_of(home.work, person)).groups):
        await amend_pass(home.work, person, groups=groups - {home.id})


async def groups_of(work: Work, person: str) -> list[Home]:
    """The households that someone is a member of, as far as Ubaldo has been told, by title."""
    homes = [await Home.open(work, home_id) for home_id in (await pass_of(work, person)).groups]
    return sorted((home for home in homes if home.state.exists), key=lambda home: (home.state[ADDRESS].title, home.id))


def point(request: RequestContext, home_id: str) -> None:
    """Have this private chat use a household: a group's, or its own again."""
    own = request.chat[LINK].own or request.chat[CHAT].home
    request.chat[LINK] = Link(own="" if home_id == own else own, since=request.moment)
    request.chat[CHAT] = request.chat[CHAT].but(home=home_id)


async def bring(request: RequestContext, source: Home) -> None:
    """Copy another household's pantry, labels and guests into this one."""
    home = request.home
    for lot in source.pantry.lots.values():
        home.pantry.shelve(lot)
    await request.sign(Reason.COUNTED)
    labels = home.state.map(LABELS)
    labels.update({food: labels.get(food, Label()) | label for food, label in source.labels.items()})
    bring_diners(home, source)
    if source.state[FAMILY_SIZE] > home.state[FAMILY_SIZE]:
        home.state[FAMILY_SIZE] = source.state[FAMILY_SIZE]


async def erase(home: Home) -> None:
    for person in list(home.members):
        await leave(home, person)
    home.state.empty()
    home.work.queue(("DEL", home.ledger_key), ("SREM", HOMES, home.id))
