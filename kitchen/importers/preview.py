"""Lines that a machine read, waiting for a person to fix, drop and confirm them."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import date
from enum import StrEnum
from itertools import product
from typing import Self

from kitchen.food import OWN, FoodId, Label
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.dates import read_date
from kitchen.importers import spreadsheet, till
from kitchen.importers.lists import read_typed
from kitchen.importers.reading import HARMLESS, Bill, Cause, Headings, ImportLine, Reading, Unread
from kitchen.importers.receipt import Lesson
from kitchen.importers.stamps import Stamp
from kitchen.lot import Item, Lot
from kitchen.pantry import MOST_LOTS, Pantry
from kitchen.quantity import SOME
from kitchen.value import Refusal, Value, new_id

_DOUBTFUL, _UNREAD, _SURE, _LEFT_OUT = range(4)  # the order of the rows


class Source(StrEnum):
    FILE = "file"
    RECEIPT = "receipt"
    SHOPPING = "shopping"  # a photo of it, or its barcodes
    FRIDGE = "fridge"


class Preview(Value):
    """A row keeps its place whatever is done to it, so that a button or a number always means the same one."""

    source: Source
    rows: tuple[ImportLine | Unread, ...]
    fingerprint: str  # the same for the same content; empty where a repeat is no mistake
    bill: Bill | None = None
    sections: str = ""
    history: str = ""
    stamp: Stamp | None = None
    times_back: int | None = None  # of the household's own spreadsheet, once the rows are its edits
    met: frozenset[str] = frozenset()  # the lots of an export that the household has, or has had
    is_wanted_again: bool = False
    dropped: frozenset[int] = frozenset()
    lessons: tuple[tuple[str, Lesson], ...] = ()
    overlap: int = 0  # how many of a file's foods the pantry had when it was shown
    is_a_recount: bool = False  # the file's amounts take the place of the pantry's
    headings: Headings = Headings()
    otherwise: "Preview | None" = None  # with the other column that could be the amount
    ticks: tuple[FoodId, ...] = ()  # what a receipt has of the shopping list's things that are not food

    @classmethod
    def of(cls, reading: Reading, source: Source) -> Self:
        """What needs a look comes first."""
        rows, otherwise = sorted(reading.rows, key=_urgency), reading.otherwise and cls.of(reading.otherwise, source)
        fingerprint = _fingerprint(reading) if source in (Source.FILE, Source.RECEIPT) else ""
        kept = {field: getattr(reading, field) for field in ("bill", "sections", "history", "stamp", "headings")}
        return cls(source=source, rows=tuple(rows), fingerprint=fingerprint, otherwise=otherwise, **kept)

    def against(self, wanted: Iterable[FoodId]) -> Self:
        """With a receipt's rows that are these things of the shopping list, none of which is food."""
        rows, ticks = list(self.rows), {}
        for food, (at, row) in product(wanted, enumerate(self.rows)):
            may_be = row.cause is Cause.NOT_FOOD if isinstance(row, Unread) else row.item.food.startswith(OWN)
            if may_be and at not in self.dropped and till.is_short_for(row.source, food.removeprefix(OWN)):
                rows[at] = ticks[food] = Unread(source=row.source, cause=Cause.NOT_FOOD)
        return self.but(rows=tuple(rows), ticks=tuple(ticks))

    def of_edits(self, sent: Mapping[str, Lot], times_back: int, pantry: Pantry, today: date) -> Self:
        """Only what was edited, in the household's own spreadsheet that held the lots `sent`."""
        rows = sorted(spreadsheet.edits(self.rows, sent, pantry, today), key=_urgency)
        return self.but(rows=tuple(rows), times_back=times_back, fingerprint="")

    @property
    def is_of_edits(self) -> bool:
        return self.times_back is not None

    def is_met(self, line: ImportLine) -> bool:
        return line.lot is not None and line.lot.id in self.met

    @property
    def lines(self) -> list[ImportLine]:
        """What a yes would book."""
        lines = [row for at, row in enumerate(self.rows) if isinstance(row, ImportLine) and at not in self.dropped]
        return [line for line in lines if self.is_a_recount or not self.is_met(line)]

    @property
    def has_something(self) -> bool:
        return bool(self.lines or self.sections or self.history or self.ticks)

    def needs_a_look(self, at: int) -> bool:
        return at not in self.dropped and _urgency(self.rows[at]) < _SURE

    def labels(self, known: Mapping[FoodId, Label]) -> dict[str, Label]:
        """What the packs say, on top of what is known."""
        labels: dict[str, Label] = {}
        for line in self.lines:
            if line.label:
                food = line.item.food
                labels[food] = (labels.get(food) or known.get(food, Label())) | line.label
        return labels

    def settled(self, at: int, item: Item) -> Self:
        """A person has said what this row is."""
        row = self.rows[at]
        was = row if isinstance(row, ImportLine) else ImportLine(item=item, source=row.source)
        label = was.label if was.item.food == item.food else None
        lot = was.lot
        if item != was.item and (before := was.lot or was.was):
            is_the_same_lot = was.was or before.food == item.food
            lot = spreadsheet.edited(before, item, None, before.bought) if is_the_same_lot else None
        line = was.but(item=item, doubts=(), choices=(), label=label, lot=lot)
        is_resized = was.packs and item.quantity not in (was.item.quantity, SOME)
        each = item.quantity.times(1 / was.packs) if was.packs and is_resized else None
        return self._with(at, line, Lesson(food=item.food, each=each))

    def not_food(self, at: int) -> Self:
        return self._with(at, Unread(source=self.rows[at].source, cause=Cause.NOT_FOOD), Lesson())

    def corrected(self, at: int, text: str, language: str, today: date) -> Self | None:
        """A correction names a food, an amount or a date, and what it leaves out stays. None where it is none."""
        row = self.rows[at]
        was = row.item if isinstance(row, ImportLine) else None
        if was and (quantity := read_quantity(text, language)):
            return self.settled(at, was.but(quantity=quantity))
        if was and (day := read_date(text, language, today)):
            return self.settled(at, was.but(expires=day))
        typed = read_typed(text, language, today)
        if len(typed.lines) != 1 or typed.unread:
            return None
        line = typed.lines[0]
        said = {field: value for field, value in line.item if value not in (None, False, SOME, "") or field == "name"}
        fixed = self.settled(at, item := was.but(**said) if was else line.item)
        if not line.doubts:
            return fixed
        choices = tuple(
            item.but(food=it.food, name=it.name, quantity=it.quantity if it.quantity != SOME else item.quantity)
            for it in line.choices
        )
        return fixed._with(at, fixed.rows[at].but(doubts=line.doubts, choices=choices), None)

    def book(self, pantry: Pantry, today: date) -> None:
        """A refusal leaves it half done, for the turn to discard. A lot from an export keeps its own dates."""
        lines = self.lines
        if self.is_a_recount:
            spreadsheet.recount(lines, pantry, today)
        else:
            pantry.add([line.item for line in lines if not (line.lot or line.was)], today)
            for line in lines:
                if self.is_of_edits:
                    spreadsheet.apply(pantry, line, today)
                elif line.lot:
                    pantry.replace(None, line.lot.but(id=new_id()) if line.lot.id in pantry.lots else line.lot)
        if len(pantry.lots) > MOST_LOTS:
            raise Refusal("pantry.full", most=MOST_LOTS)

    def _with(self, at: int, row: ImportLine | Unread, lesson: Lesson | None) -> Self:
        lessons = dict(self.lessons)
        if lesson and self.source is Source.RECEIPT and (key := till.key_of(row.source)):
            lessons[key] = lesson.after(lessons.get(key))
        rows = (*self.rows[:at], row, *self.rows[at + 1 :])
        return self.but(rows=rows, dropped=self.dropped - {at}, lessons=tuple(lessons.items()))


def beyond_the_stock(reading: Reading, pantry: Pantry) -> Reading:
    """A photo of the fridge shows what is already booked too, and must neither double it nor lower it."""
    there = [line for line in reading.lines if pantry.kinds_of(line.item.food)]
    known = tuple(Unread(source=line.source, cause=Cause.IN_STOCK) for line in there)
    return reading.but(lines=tuple(line for line in reading.lines if line not in there), unread=reading.unread + known)


def _urgency(row: ImportLine | Unread) -> int:
    if isinstance(row, ImportLine):
        return _DOUBTFUL if row.doubts else _SURE
    return _LEFT_OUT if row.cause in HARMLESS else _UNREAD


def _fingerprint(reading: Reading) -> str:
    """Two photos of one receipt may be read in other words, but not with other prices."""
    facts: Iterable[object]
    if bill := reading.bill:
        facts = [bill.total or bill.added, bill.printed_on or sorted(line.item.price or 0 for line in reading.lines)]
    else:
        facts = [
            *(
                (it.item.food, str(it.item.quantity.amount), it.item.quantity.unit, it.item.expires)
                for it in reading.lines
            ),
            reading.sections,
        ]
    return hashlib.blake2s("\n".join(sorted(map(ascii, facts))).encode(), digest_size=12).hexdigest()
