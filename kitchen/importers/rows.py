"""From a row of any table or JSON file to a line of a preview."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple

from kitchen import catalogue
from kitchen.data import languages_from
from kitchen.food import own_food
from kitchen.grammar.groceries import LONGEST_NAME
from kitchen.grammar.units import weighed
from kitchen.importers import words
from kitchen.importers.cells import Cell, shown
from kitchen.importers.columns import Field
from kitchen.importers.expiry import Dates
from kitchen.importers.limits import check_rows
from kitchen.importers.lists import read_name
from kitchen.importers.measures import Amounts, Unreadable, unit_of
from kitchen.importers.reading import Cause, Doubt, ImportLine, Reading, Unread, Written, quoted
from kitchen.importers.stamps import lot_coded
from kitchen.lexicon.food_words import food_words
from kitchen.lot import Item, Lot
from kitchen.quantity import Quantity, Unit

_TOO_MANY_TO_COUNT = 50
_SAMPLE = 200
_FIGURE = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_COUNTED = (Unit.PIECE, Unit.CONTAINER)


class Row(NamedTuple):
    number: int | None = None
    name: Cell = ""
    amount: Cell = ""
    unit: Cell = ""
    size: Cell = ""  # of each piece or pack
    weight: Cell = ""  # of each, or of all of them: the file does not say
    expires: Cell = ""
    best_before: Cell = ""
    estimate: Cell = ""
    place: Cell = ""
    opened: Cell = ""
    price: Cell = ""
    code: Cell = ""
    notes: tuple[str, ...] = ()  # its type, status and remarks
    units: Mapping[Field, str] = MappingProxyType({})  # that the headings name

    @property
    def source(self) -> str:
        return quoted(*map(shown, (self.name, self.amount, self.unit, self.size, self.weight, self.day)), *self.notes)

    @property
    def day(self) -> Cell:
        return self.expires or self.best_before or self.estimate


def read_rows(rows: Sequence[Row], language: str, today: date, own: frozenset[str] = frozenset()) -> Reading:
    """`own` are the columns of a spreadsheet that Ubaldo wrote."""
    check_rows(len(rows))
    measures = Amounts((cell for row in rows for cell in (row.amount, row.size, row.weight, row.price)), language)
    dates = Dates((row.day for row in rows), language, today)
    names = {(row.name, row.notes): None for row in rows}
    spoken = _language_of([shown(name) for name, _ in islice(names, _SAMPLE)], language)
    named = {(name, notes): read_name(name, spoken, today, notes) for name, notes in names if isinstance(name, str)}
    read: list[ImportLine | Unread] = []
    for row in rows:
        code = lot_coded(shown(row.code))
        try:
            line = named[row.name, row.notes] if isinstance(row.name, str) else None
            if any(words.is_gone(text) for text in (shown(row.name), *row.notes)):
                raise Unreadable(Cause.NONE_LEFT)
            if any(words.means("shopping", note) for note in row.notes):
                raise Unreadable(Cause.NOT_STOCK)
            if code:
                if row.name == row.amount == "":  # its cells were cleared
                    raise Unreadable(Cause.NONE_LEFT)
                line = _named_alone(line, shown(row.name))
            if not line:
                raise Unreadable(Cause.NAME)
            line = _filled(line, row, measures, dates, language)
            read.append(_as_written(line, row, code, own, dates, today) if own else line)
        except Unreadable as problem:
            read.append(Unread(source=row.source, cause=problem.cause, row=row.number, code=code))
    return Reading.of(read)


def _language_of(names: Sequence[str], likely: str) -> str:
    """The foods need not be in the language of the headings: "Sale" beside "Riso" is salt."""
    lexicons = {language: food_words(language) for language in languages_from(likely)}
    return max(lexicons, key=lambda it: sum(lexicons[it].split(name) in lexicons[it].names for name in names))


def _filled(line: ImportLine, row: Row, measures: Amounts, dates: Dates, language: str) -> ImportLine:
    quantity, doubtful_amount = _quantity(row, line.item.quantity, measures)
    expires, doubtful_date = dates.read(row.expires or row.best_before)
    item = Item(
        food=line.item.food,
        name=line.item.name,
        quantity=quantity if row.code else weighed(quantity, line.item.food, language),
        place=words.place(shown(row.place)) or line.item.place,
        expires=expires or line.item.expires,
        use_by=False if expires and not row.expires else line.item.use_by,
        opened=words.means("yes", shown(row.opened)) or line.item.opened,
        price=measures.price(row.price) if row.price != "" else line.item.price,
    )
    measured = None if row.unit or row.code else _with_its_likely_unit(item)
    doubts = {Doubt.AMOUNT: doubtful_amount or measured, Doubt.DATE: doubtful_date}
    line = line.of(measured or item, row.source, filter(doubts.get, doubts))
    return line.but(choices=(item,)) if measured else line


def _named_alone(line: ImportLine | None, name: str) -> ImportLine | None:
    """Ubaldo writes the amount beside a name, so a size in the name is part of the name."""
    if not line:
        return ImportLine(item=Item(food=own_food(name[:LONGEST_NAME]))) if name else None
    return line.but(item=Item(food=line.item.food, use_by=line.item.use_by))


def _as_written(
    line: ImportLine, row: Row, code: str, columns: frozenset[str], dates: Dates, today: date
) -> ImportLine:
    """A cell that cannot be read is marked, and is not taken for an empty one."""
    item, opened = line.item, shown(row.opened)
    estimate, doubtful = (None, False) if item.expires or Doubt.DATE in line.doubts else dates.read(row.estimate)
    day = item.expires or estimate
    unread = {
        Field.EXPIRES: Doubt.DATE if not item.expires and Doubt.DATE in line.doubts else None,
        Field.ESTIMATE: Doubt.DATE if doubtful else None,
        Field.PLACE: Doubt.PLACE if row.place != "" and not words.place(shown(row.place)) else None,
        Field.PRICE: Doubt.PRICE if row.price != "" and item.price is None else None,
        Field.OPENED: Doubt.OPENED if opened and not item.opened and not words.means("none_left", opened) else None,
    }
    days = {day} if day else set()
    if day and day.day <= 12 and isinstance(row.day, str) and not row.day[:4].isdigit():
        days.add(date(day.year, day.day, day.month))
    figure = shown(row.amount).replace(",", ".")
    written = Written(
        code=code,
        name=shown(row.name),
        columns=columns - {field for field, doubt in unread.items() if doubt},
        figure=Fraction(figure) if _FIGURE.fullmatch(figure) and _is_stored_unit(row.unit) else None,
        estimate=estimate,
        days=frozenset(days),
    )
    lot = Lot.of(item, today).but(expires=estimate, estimated=True) if estimate else None
    doubts = tuple(dict.fromkeys((*line.doubts, *filter(None, unread.values()))))
    return line.but(written=written, lot=lot, doubts=doubts)


def _is_stored_unit(unit: Cell) -> bool:
    """Grams and not kilos."""
    return unit == "" or ((one := unit_of(shown(unit))) is not None and one.amount == 1)


def _with_its_likely_unit(item: Item) -> Item | None:
    """Sugar is not counted, so "500" of it is grams and "1,5" is kilos."""
    food, amount = catalogue.food(item.food), item.quantity.amount
    if not amount or item.quantity.unit is not Unit.PIECE or food.is_own or Unit.PIECE in food.grams:
        return None
    if amount < _TOO_MANY_TO_COUNT and amount.denominator == 1:
        return None
    unit = Unit.ML if food.pack and food.pack.unit is Unit.ML else Unit.G
    return item.but(quantity=Quantity.of(amount * (1000 if amount < _TOO_MANY_TO_COUNT else 1), unit))


def _quantity(row: Row, in_the_name: Quantity, measures: Amounts) -> tuple[Quantity, bool]:
    """A count and a size are multiplied, wherever the size stands: "Pelati 400 g; 3" is 1200 g."""
    unit = shown(row.unit)
    field, sized = (Field.SIZE, row.size) if row.size != "" else (Field.WEIGHT, row.weight)
    if not unit and isinstance(sized, str) and sized[:1].isalpha() and unit_of(sized):
        unit, sized = sized, ""
    # Beside a bare size, the unit's column is the size's.
    sizes_unit = unit if shown(sized)[-1:].isdigit() and field not in row.units else ""
    counted, doubtful = measures.quantity(row.amount, ("" if sizes_unit else unit) or row.units.get(Field.AMOUNT, ""))
    if counted.amount is not None and counted.unit not in _COUNTED:
        return counted, doubtful
    try:
        size, doubtful_size = measures.quantity(sized, row.units.get(field, sizes_unit))
    except Unreadable:
        if counted.amount is None:
            raise
        return counted, doubtful  # "large", "jar"
    if size.amount is None:
        size = in_the_name
    elif size.unit in _COUNTED and field is Field.WEIGHT:
        raise Unreadable(Cause.UNIT)
    if counted.amount is None or size.amount is None:
        return size if counted.amount is None else counted, doubtful or doubtful_size
    each_or_all = counted.amount != 1 and (row.weight != "" or size.unit in _COUNTED)
    return size.times(counted.amount), doubtful or doubtful_size or each_or_all
