"""A household: one drawer for all that it shares, and its ledger."""

import re
from datetime import datetime
from functools import cached_property

from kitchen.food import FoodId, Label
from kitchen.ledger import Entry, Reason
from kitchen.lot import Lot
from kitchen.pantry import Pantry
from kitchen.value import Value
from storage.drawer import Drawer, LongShelf, Shelf, Slot
from storage.keys import key
from storage.work import Work


class Address(Value):
    chat: int = 0  # where the household is written to: its group, or the private chat of a person alone
    title: str = ""
    timezone: str = "UTC"
    language: str = "en"  # for what is said to nobody in particular


class Member(Value):
    name: str


ADDRESS = Slot("address", Address())
MEMBERS = Shelf("members", Member)  # by person
LOTS = LongShelf("lots", Lot)
LABELS = Shelf("labels", Label)  # by food
_ENTRIES = Slot("entries", 0)
_FOOD = re.compile(r'"food":"([^"\\]+)"')  # in a stored lot, where it needs no unescaping


class Home:
    def __init__(self, work: Work, home_id: str, drawer: Drawer) -> None:
        self.work, self.id, self.drawer = work, home_id, drawer
        self.ledger_key = key("ledger", home_id)
        self._stored = drawer[_ENTRIES]
        self._signed: list[Entry] = []

    @classmethod
    async def open(cls, work: Work, home_id: str) -> "Home":
        return cls(work, home_id, await work.drawer(key("home", home_id)))

    @cached_property
    def pantry(self) -> Pantry:
        lots = self.drawer.shelf(LOTS)
        foods = {
            name: FoodId(found[1]) if isinstance(held, str) and (found := _FOOD.search(held)) else lots[name].food
            for name, held in lots.held.items()
        }
        return Pantry(lots, foods)

    @property
    def members(self) -> dict[str, Member]:
        return self.drawer.shelf(MEMBERS)

    @property
    def labels(self) -> dict[FoodId, Label]:
        return {FoodId(food): label for food, label in self.drawer.shelf(LABELS).items()}

    @property
    def has_unsigned_moves(self) -> bool:
        return "pantry" in self.__dict__ and bool(self.pantry.moves)

    def sign(self, at: datetime, person: str, name: str, reason: Reason, **more: str | None) -> Entry | None:
        """Make one ledger entry of the pantry's moves since the last, if there are any."""
        if not self.pantry.moves:
            return None
        place = self.drawer[_ENTRIES]
        moves = tuple(self.pantry.moves)
        entry = Entry(id=str(place), at=at, person=person, name=name, reason=reason, moves=moves, **more)
        self.pantry.moves.clear()
        self.drawer[_ENTRIES] = place + 1
        self._signed.append(entry)
        self.work.queue(("RPUSH", self.ledger_key, entry.model_dump_json(exclude_defaults=True)))
        return entry

    async def ledger(self, start: int = 0) -> list[Entry]:
        """The entries from `start` on, oldest first; a negative one counts from the end. An id is a place."""
        start = max(0, start + self.drawer[_ENTRIES] if start < 0 else start)
        stored = await self.work.store.ask("LRANGE", self.ledger_key, start, self._stored - 1) if self._stored else []
        return [*map(Entry.model_validate_json, stored), *self._signed[max(0, start - self._stored) :]]

    async def unless_undone(self, entry_id: str) -> Entry | None:
        entry, *later = await self.ledger(int(entry_id))
        return None if any(other.undoes == entry.id for other in later) else entry
