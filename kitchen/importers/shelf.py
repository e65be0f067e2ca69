"""What a model made of a photo of food, or of the rows that code could not read."""

from collections.abc import Iterable, Sequence
from datetime import date

from kitchen import catalogue
from kitchen.food import OWN
from kitchen.importers.cells import cell
from kitchen.importers.reading import HARMLESS, Cause, Doubt, ImportLine, Reading, Unread
from kitchen.importers.rows import Row, read_rows
from kitchen.value import Value


class Seen(Value):
    """One food in the picture."""

    name: str
    amount: str
    sure: bool


class Reread(Seen):
    """What one of the rows says."""

    row: int
    is_food: bool


def read_shelf(foods: Sequence[Seen], language: str, today: date) -> Reading:
    return Reading.of(_read(seen, language, today) for seen in foods)


def unclear(reading: Reading) -> dict[int, str]:
    """The rows that a model may read better, by their place. Of a file, a food that is only unknown is not one."""
    return {
        at: row.source
        for at, row in enumerate(reading.rows)
        if (row.cause not in HARMLESS if isinstance(row, Unread) else reading.bill and Doubt.FOOD in row.doubts)
    }


def with_second_opinions(reading: Reading, opinions: Iterable[Reread], language: str, today: date) -> Reading:
    """What only the model has read is marked. A guess of the code's that it confirms is no longer."""
    rows, asked = reading.rows, unclear(reading)
    for opinion in (opinion for opinion in opinions if asked.pop(opinion.row, None)):
        row, line = rows[opinion.row], _read(opinion, language, today)
        if not opinion.is_food and opinion.sure and reading.bill:
            rows[opinion.row] = Unread(source=row.source, cause=Cause.NOT_FOOD)
        elif opinion.is_food and isinstance(line, ImportLine) and isinstance(row, Unread):
            rows[opinion.row] = line.of(line.item, row.source, [Doubt.PRICE if reading.bill else Doubt.READING])
        elif isinstance(line, ImportLine) and isinstance(row, ImportLine) and not line.doubts:
            agrees = not row.item.food.startswith(OWN) and catalogue.is_a(line.item.food, row.item.food)
            doubts = tuple(doubt for doubt in row.doubts if not (agrees and doubt is Doubt.FOOD))
            choices = () if agrees else tuple(it for it in (row.item, *row.choices) if it.food != line.item.food)
            rows[opinion.row] = row.but(item=row.item.but(food=line.item.food), doubts=doubts, choices=choices)
    return reading.but(lines=(read := Reading.of(rows)).lines, unread=read.unread)


def _read(seen: Seen, language: str, today: date) -> ImportLine | Unread:
    """What the model is unsure of is marked, and so is a name that the catalogue lacks."""
    (row,), doubts = read_rows([Row(name=cell(seen.name), amount=cell(seen.amount))], language, today).rows, []
    if isinstance(row, Unread):  # "half a tray" is still some
        (row,), doubts = read_rows([Row(name=cell(seen.name))], language, today).rows, [Doubt.AMOUNT]
    if isinstance(row, Unread):
        return row
    return row.of(row.item, row.source, doubts + [Doubt.FOOD] * (not seen.sure or row.item.food.startswith(OWN)))
