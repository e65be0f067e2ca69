"""The foods that a model saw in a photo of a fridge or of the shopping."""

from collections.abc import Sequence
from datetime import date

from kitchen.food import OWN
from kitchen.importers.cells import cell
from kitchen.importers.reading import Doubt, ImportLine, Reading, Unread
from kitchen.importers.rows import Row, read_rows
from kitchen.value import Value


class Seen(Value):
    """One food in the picture."""

    name: str
    amount: str
    sure: bool


def read_shelf(foods: Sequence[Seen], language: str, today: date) -> Reading:
    """What the model is unsure of is marked, and so is a name that the catalogue lacks."""
    lines: list[ImportLine] = []
    unread: list[Unread] = []
    for seen in foods:
        reading = read_rows([Row(name=cell(seen.name), amount=cell(seen.amount))], language, today)
        doubts = []
        if not reading.lines:  # "half a tray" is still some
            reading, doubts = read_rows([Row(name=cell(seen.name))], language, today), [Doubt.AMOUNT]
        for line in reading.lines:
            is_unsure = not seen.sure or line.item.food.startswith(OWN)
            lines.append(line.of(line.item, line.source, doubts + [Doubt.FOOD] * is_unsure))
        unread += reading.unread
    return Reading(lines=tuple(lines), unread=tuple(unread))
