"""A household: one hash for all that it shares, and its ledger."""

import re
from collections import ChainMap
from collections.abc import Iterable, MutableMapping
from datetime import datetime
from functools import cached_property

from kitchen.food import FoodId, Label, Place
from kitchen.ledger import Entry, Reason
from kitchen.lot import Keeping, Lot
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity
from kitchen.region import Dialect, Region, chilled_in_america
from kitchen.value import Value
from storage.packing import pack, unpack
from storage.redis.keys import key
from storage.redis.versioned_hash import LazyMapField, MapField, ValueField, VersionedHash
from storage.redis.work import Work


class Address(Value):
    chat: int = 0  # where the household is written to: its group, or the private chat of a person alone
    title: str = ""
    timezone: str = "UTC"
    language: str = "en"  # for what is said to nobody in particular


class Member(Value):
    name: str


ADDRESS = ValueField("address", Address())
MEMBERS = MapField("members", Member)  # by person
LOTS = LazyMapField("lots", Lot, journaled=False)  # the ledger undoes these
CURRENCY = ValueField("currency", "€")
REGION = ValueField("region", Region())
NAMES = MapField("names", str)
MEANINGS = MapField("meanings", FoodId)
NOT_FOOD = MapField("not_food", bool)  # by the `stems` of a name
PLACES = MapField("places", Place)
SHOPS = MapField("shops", str)
PACKS = MapField("packs", Quantity)
KEEPS = MapField("keeps", Keeping)  # by food
LABELS = MapField("labels", Label)  # by food
_ENTRIES = ValueField("entries", 0, journaled=False)
_PAST = LazyMapField("past", Entry)  # by number, in a hash of its own: the history that exports have brought
_PAST_ENTRIES = ValueField("past_entries", 0)
_FOOD = re.compile(r'"food":"([^"\\]+)"')  # in a stored lot, where it needs no unescaping


class Home:
    def __init__(self, work: Work, home_id: str, state: VersionedHash) -> None:
        self.work, self.id, self.state = work, home_id, state
        self.ledger_key = key("ledger", home_id)
        self._stored = state[_ENTRIES]
        self.signed: list[Entry] = []

    @classmethod
    async def open(cls, work: Work, home_id: str) -> "Home":
        return cls(work, home_id, await work.hash(key("home", home_id)))

    @cached_property
    def pantry(self) -> Pantry:
        lots = self.state.map(LOTS)
        foods = {
            name: FoodId(found[1]) if isinstance(held, str) and (found := _FOOD.search(held)) else lots[name].food
            for name, held in lots.held.items()
        }
        regional = chilled_in_america() if self.state[REGION].country == "US" else {}
        return Pantry(lots, foods, ChainMap(self.state.map(KEEPS), dict(regional)))

    def read_the_pantry_again(self) -> None:
        """After the hash was rolled back."""
        self.__dict__.pop("pantry", None)

    @property
    def members(self) -> dict[str, Member]:
        return self.state.map(MEMBERS)

    @property
    def labels(self) -> dict[FoodId, Label]:
        return {FoodId(food): label for food, label in self.state.copy_of(LABELS).items()}

    @property
    def dialect(self) -> Dialect:
        state = self.state
        return Dialect(
            region=state[REGION],
            currency=state[CURRENCY],
            names=state.copy_of(NAMES),
            meanings=state.copy_of(MEANINGS),
            not_food=state.copy_of(NOT_FOOD),
            places=state.copy_of(PLACES),
            packs=state.copy_of(PACKS),
            shops=state.copy_of(SHOPS),
        )

    def settle_in(self, region: Region) -> None:
        """Another country brings its money too."""
        if region.country != self.state[REGION].country and region.currency:
            self.state[CURRENCY] = region.currency
        self.state[REGION] = region

    @property
    def entry_count(self) -> int:
        return self.state[_ENTRIES]

    @property
    def has_unsigned_moves(self) -> bool:
        return "pantry" in self.__dict__ and bool(self.pantry.moves)

    def sign(self, at: datetime, person: str, name: str, reason: Reason, **more: str | None) -> Entry | None:
        """Make one ledger entry of the pantry's moves since the last, if there are any."""
        if not self.pantry.moves:
            return None
        place = self.state[_ENTRIES]
        moves = tuple(self.pantry.moves)
        entry = Entry(id=str(place), at=at, person=person, name=name, reason=reason, moves=moves, **more)
        self.pantry.moves.clear()
        self.state[_ENTRIES] = place + 1
        self.signed.append(entry)
        self.work.queue(("RPUSH", self.ledger_key, pack(entry)))
        return entry

    async def ledger(self, start: int = 0) -> list[Entry]:
        """The entries from `start` on, oldest first; a negative one counts from the end. An id is a place.

        Counting back goes on into the past that an export brought. Those entries have no place and no person, so
        nobody can undo or correct them.
        """
        if (start := start + self.entry_count if start < 0 else start) < 0:
            return [*(entry.but(person="") for entry in await self._past_entries(start)), *await self.ledger()]
        stored = await self.work.store.ask("LRANGE", self.ledger_key, start, self._stored - 1) if self._stored else []
        return [*(unpack(Entry, one) for one in stored), *self.signed[max(0, start - self._stored) :]]

    def rewrite(self, entry: Entry) -> None:
        """In place of the stored entry that has its id."""
        self.work.queue(("LSET", self.ledger_key, entry.id, pack(entry)))

    async def history(self) -> list[Entry]:
        """The past that exports brought, and then the ledger."""
        return [*await self._past_entries(0), *await self.ledger()]

    async def past(self) -> MutableMapping[str, Entry]:
        return (await self.work.hash(key("past", self.id))).map(_PAST)

    async def add_to_the_past(self, entries: Iterable[Entry]) -> None:
        past = await self.past()
        for entry in entries:
            past[str(self.state[_PAST_ENTRIES])] = entry
            self.state[_PAST_ENTRIES] += 1

    async def _past_entries(self, start: int) -> list[Entry]:
        past = await self.past() if self.state[_PAST_ENTRIES] else {}
        return sorted((past[number] for number in sorted(past, key=int)[start:]), key=lambda entry: entry.at)

    async def unless_undone(self, entry_id: str) -> Entry | None:
        entry, *later = await self.ledger(int(entry_id))
        return None if any(other.undoes == entry.id for other in later) else entry
