"""From a sheet of cells to rows of food: past titles, group headings, totals and blank lines."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import pairwise

from kitchen.food import Place
from kitchen.importers import words
from kitchen.importers.cells import Cell, shown
from kitchen.importers.columns import Column, Columns, Field, by_content, by_heading, heading_of, kinds_in
from kitchen.importers.limits import MOST_COLUMNS
from kitchen.importers.lists import read_list
from kitchen.importers.measures import unit_of
from kitchen.importers.reading import Cause, Headings, Reading, Unread, quoted
from kitchen.importers.rows import Row, read_rows
from kitchen.importers.stamps import Stamp, find_stamp, lot_coded
from kitchen.lexicon.names import exact
from kitchen.value import Refusal

_HEADER_WITHIN = 30  # rows that hold something


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    rows: Mapping[int, Sequence[Cell]]  # by their number in the file, without the empty ones
    is_hidden: bool = False


def find_header(sheet: Sheet) -> tuple[int, Columns] | None:
    """The row near the top that names the most columns. One that names no food's column is not a header."""
    best: tuple[int, Columns] | None = None
    for _, (number, cells) in zip(range(_HEADER_WITHIN), sheet.rows.items(), strict=False):
        columns = _as_a_header(cells)
        if len(columns) > (len(best[1]) if best else 0) and not (best and len(best[1]) > 1 and number > best[0] + 2):
            best = number, columns
    return best


def _as_a_header(cells: Sequence[Cell]) -> Columns:
    if any(shown(cell)[:1].isdigit() for cell in cells[:3]):
        return {}
    columns = by_heading(cells)
    if Field.NAME not in columns and len(columns) > 1 and cells[0] == "":
        columns[Field.NAME] = Column(0)  # the corner of a table is often left empty
    return columns if Field.NAME in columns else {}


def read_sheet(sheet: Sheet, language: str, today: date) -> Reading:
    if stamped := find_stamp(sheet.rows.values()):
        return _read_table(_with_its_header_first(sheet, stamped[1]), language, today, stamped)
    return sum((_read_table(table, language, today) for table in _side_by_side(sheet)), Reading())


def row_of(cells: Sequence[Cell], columns: Columns, header: Sequence[Cell], number: int | None = None) -> Row:
    values = {field.value: cells[it.index] for field, it in columns.items() if it.index < len(cells)}
    units = {field: column.unit for field, column in columns.items() if column.unit}
    notes = tuple(shown(cells[at]) for at in _notes_in(tuple(header)) if at < len(cells) and cells[at] != "")
    return Row(number, **values, notes=notes, units=units)


def accounted(header: Sequence[Cell], columns: Columns, filled: Iterable[int]) -> Headings:
    """The columns that hold something, as used or left. One with no heading goes by its letter."""
    used = {column.index for column in columns.values()} | {*_notes_in(tuple(header))}
    names = {at: _called(header, at) for at in sorted(filled)}
    return Headings(
        used=tuple(name for at, name in names.items() if at in used),
        left=tuple(name for at, name in names.items() if at not in used),
    )


def _read_table(
    sheet: Sheet, language: str, today: date, stamped: tuple[Stamp, int] | None = None, without: int | None = None
) -> Reading:
    """`without` is a column to pass over: where another could be the amount, the table is read both ways."""
    start, columns = find_header(sheet) or (0, {})
    header = sheet.rows.get(start, ())
    if sum(words.means("of_recipes", shown(heading)) for heading in header) > 1:
        raise Refusal("recipes.in_a_sheet")
    if stamped and not columns:  # a guess at the columns would pass for edits
        raise Refusal("file.no_header")
    body = {number: cells for number, cells in sheet.rows.items() if number > start or stamped}
    above = {number: " ".join(map(shown, cells)) for number, cells in sheet.rows.items() if number < start}
    place = next(filter(None, map(words.heading_place, (*above.values(), sheet.title))), None)

    def found(without: int | None) -> Columns:
        guessed = by_content(body.values(), without) if len(columns) < 2 else {}
        return guessed | ({Field.NAME: columns[Field.NAME]} if columns else {}) | by_heading(header, without)

    if not columns and (set(found(None)) == {Field.NAME} or all(len(cells) == 1 for cells in body.values())):
        lines = {number: ", ".join(shown(it) for it in cells if it != "") for number, cells in body.items()}
        return read_list(lines, language, today, place)
    if Field.NAME not in (taken := found(without)):
        raise Refusal("file.no_header")
    if stamped:
        taken[Field.CODE] = Column(stamped[1])
    rows, left_out = _rows(body, taken, header, place)
    own = frozenset(taken) if stamped or Field.ESTIMATE in taken else frozenset()
    reading = read_rows(rows, taken[Field.NAME].language or language, today, own)
    if own:
        added = accounted(header, taken, (at for at, heading in enumerate(header) if heading != "")).left
        left_out += [Unread(source=heading, cause=Cause.NOT_KEPT) for heading in added]
        return reading + Reading(unread=tuple(left_out), stamp=stamped[0] if stamped else None)
    left_out += (
        Unread(source=quoted(text), cause=Cause.UNCLEAR, row=number)
        for number, text in above.items()
        if len(sheet.rows[number]) > 1 and any(exact(shown(it), language) for it in sheet.rows[number])
    )
    headings = accounted(header, taken, {at for cells in body.values() for at, it in enumerate(cells) if it != ""})
    reading += Reading(unread=tuple(left_out), headings=headings)
    if not (amount := taken.get(Field.AMOUNT)) or (without is None and Field.AMOUNT not in found(amount.index)):
        return reading
    other = _read_table(sheet, language, today, without=amount.index) if without is None else None
    return reading.but(headings=headings.but(amount=_called(header, amount.index)), otherwise=other)


def _side_by_side(sheet: Sheet) -> list[Sheet]:
    """A table starts again with the same headings, under another place, or with names and amounts once more."""
    first = next(iter(sheet.rows.values()), ())
    if header := find_header(sheet):
        cells, name = sheet.rows[header[0]], header[1][Field.NAME].index
        cuts = [at - name for at, cell in enumerate(cells) if at >= name and cell == cells[name] != ""]
    elif all(words.place(shown(cell)) for cell in first if cell != ""):
        cuts = [at for at, cell in enumerate(first) if cell != ""]
    else:
        kinds = kinds_in(sheet.rows.values())
        cuts = [at for at, kind in kinds.items() if kind is Field.NAME and kinds.get(at + 1) is Field.AMOUNT]
    tables = []
    for start, end in pairwise([0, *cuts[1:], MOST_COLUMNS]):
        rows = {number: cells[start:end] for number, cells in sheet.rows.items()}
        tables.append(Sheet(sheet.title, {at: cells for at, cells in rows.items() if any(it != "" for it in cells)}))
    return tables


def _called(header: Sequence[Cell], at: int) -> str:
    from openpyxl.utils import get_column_letter

    return quoted(*map(shown, header[at : at + 1])) or get_column_letter(at + 1)


@lru_cache(maxsize=16)
def _notes_in(header: tuple[Cell, ...]) -> list[int]:
    return [at for at, text in enumerate(header) if (known := heading_of(text)) and known[1] is Field.NOTE]


def _with_its_header_first(sheet: Sheet, codes: int) -> Sheet:
    """Ubaldo's own sheet, whose header may have been sorted in among the rows. A title above the header is dropped."""
    for start, header in sheet.rows.items():
        code = shown(header[codes]) if codes < len(header) else ""
        if not lot_coded(code) and len(by_heading(header)) > 1:
            above = [cells for number, cells in sheet.rows.items() if number < start]
            is_sorted_in = any(lot_coded(shown(cell)) for cells in above for cell in cells[codes : codes + 1])
            rows = {number: cells for number, cells in sheet.rows.items() if number > start or is_sorted_in}
            return Sheet(sheet.title, {start: header} | rows)
    return sheet


def _rows(
    body: Mapping[int, Sequence[Cell]], columns: Columns, header: Sequence[Cell], place: Place | None
) -> tuple[list[Row], list[Unread]]:
    rows: list[Row] = []
    misfits = []
    for number, cells in body.items():
        filled = [shown(cell) for cell in cells if cell != ""]
        row = row_of(cells, columns, header, number)
        if lot_coded(shown(row.code)):
            rows.append(row)
            continue
        if len(again := _as_a_header(cells)) > 1 or cells == header:  # another table, under the first
            header, columns = cells, columns if cells == header else again
            continue
        if words.means("totals", filled[0]) or words.means("totals", shown(row.name)):
            continue
        if len(filled) == 1 and (words.place(filled[0]) or filled[0].endswith(":")):
            place = words.place(filled[0])
        elif not rows and _is_row_of_units(row, filled):
            columns = _with_units(columns, cells)
        elif header and len(cells) > len(header) and shown(cells[len(header)])[:1].isdigit():
            misfits.append(Unread(source=quoted(*filled), cause=Cause.COLUMNS, row=number))
        else:
            rows.append(row if row.place or not place else row._replace(place=place))
    return rows, misfits


def _is_row_of_units(row: Row, filled: Sequence[str]) -> bool:
    return all(cell[0] in "([" for cell in filled) or (row.name == "" and not any(map(str.isdigit, "".join(filled))))


def _with_units(columns: Columns, cells: Sequence[Cell]) -> Columns:
    units = {index: shown(cell).strip("()[]") for index, cell in enumerate(cells)}
    return {
        field: Column(column.index, unit, column.language) if unit_of(unit := units.get(column.index, "")) else column
        for field, column in columns.items()
    }
