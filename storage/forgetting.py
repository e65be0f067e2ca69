"""Erasing a person's own state."""

from collections.abc import Iterable

from storage import scopes
from storage.home import Home
from storage.keys import key
from storage.person import delete_task
from storage.visit import ACCOUNT, CHAT, Visit


def chats_of(visit: Visit) -> frozenset[int]:
    person = visit.person
    told_in = [*(one.chat for one in person.preferences), *(task.chat for task in person.tasks)]
    return frozenset({visit.caller.chat, *visit.profile[ACCOUNT].chats, *told_in})


async def erase_person(visit: Visit, chats: Iterable[int]) -> None:
    """What belongs to a household stays, and they remain its member under their Telegram name."""
    for task in visit.person.tasks:
        delete_task(visit, task)
    for chat in chats:
        seat, room = await visit.work.drawers(scopes.seat(visit.person_id, chat), key("chat", chat))
        seat.empty()
        members = (await Home.open(visit.work, room[CHAT].home)).members if room[CHAT].home else {}
        if member := members.get(visit.person_id):
            members[visit.person_id] = member.but(name=visit.caller.name)
    visit.profile.empty()
