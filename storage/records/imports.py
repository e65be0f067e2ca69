"""What a household has taught Ubaldo about its shops' receipts, and which files and receipts it has booked."""

from collections.abc import Iterable

from kitchen.importers.receipt import Lesson
from kitchen.ledger import Entry
from storage.home import Home
from storage.redis.versioned_hash import MapField

_MOST_LESSONS = 2000
_MOST_REMEMBERED = 200
_LESSONS = MapField("till_lessons", Lesson)  # by `till.key_of`
_BOOKED = MapField("imported", int)  # the ledger entry of each fingerprint


def lessons(home: Home) -> dict[str, Lesson]:
    return home.state.map(_LESSONS)


def learn(home: Home, more: Iterable[tuple[str, Lesson]]) -> None:
    known = lessons(home)
    for key, lesson in more:
        if key in known or len(known) < _MOST_LESSONS:
            known[key] = lesson.after(known.get(key))


def note_booked(home: Home, fingerprint: str, entry: Entry) -> None:
    booked = home.state.map(_BOOKED)
    booked[fingerprint] = int(entry.id)
    if len(booked) > _MOST_REMEMBERED:
        del booked[min(booked, key=booked.__getitem__)]


async def booked_as(home: Home, fingerprint: str) -> Entry | None:
    """The entry that booked the same content, unless it was undone."""
    place = home.state.map(_BOOKED).get(fingerprint)
    return None if place is None else await home.unless_undone(str(place))
