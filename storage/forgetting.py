"""Erasing a person's own state."""

from collections.abc import Iterable

from storage import scopes
from storage.home import Home
from storage.households import LINK
from storage.keys import key
from storage.person import delete_task
from storage.visit import ACCOUNT, CHAT, Visit


def chats_of(visit: Visit) -> frozenset[int]:
    person = visit.person
    told_in = [*(one.chat for one in person.preferences), *(task.chat for task in person.tasks)]
    return frozenset({visit.caller.chat, *visit.profile[ACCOUNT].chats, *told_in})


async def erase_person(visit: Visit, chats: Iterable[int]) -> None:
    """What belongs to a household stays, without their name on its history; they remain its member under their
    Telegram name."""
    for task in visit.person.tasks:
        delete_task(visit, task)
    homes: set[str] = set()
    for chat in chats:
        seat, room = await visit.work.drawers(scopes.seat(visit.person_id, chat), key("chat", chat))
        seat.empty()
        homes |= {room[CHAT].home, room[LINK].own}
    for home_id in sorted(homes - {""}):
        await _unname(visit, await Home.open(visit.work, home_id))
    visit.profile.empty()


async def _unname(visit: Visit, home: Home) -> None:
    if member := home.members.get(visit.person_id):
        home.members[visit.person_id] = member.but(name=visit.caller.name)
    for entry in await home.ledger():
        if entry.person == visit.person_id and entry.name:
            unsigned = entry.but(name="").model_dump_json(exclude_defaults=True)
            visit.work.queue(("LSET", home.ledger_key, entry.id, unsigned))
