"""From a sheet of cells to rows of food: past titles, group headings, totals and blank lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from kitchen.food import Place
from kitchen.importers import words
from kitchen.importers.cells import Cell, shown
from kitchen.importers.columns import Column, Columns, Field, by_content, by_heading
from kitchen.importers.lists import read_list
from kitchen.importers.measures import unit_of
from kitchen.importers.reading import Cause, Reading, Unread, quoted
from kitchen.importers.rows import Row, read_rows
from kitchen.importers.stamps import find_stamp, lot_coded
from kitchen.value import Refusal

_HEADER_WITHIN = 30  # rows that hold something


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    rows: Mapping[int, Sequence[Cell]]  # by their number in the file, without the empty ones


def find_header(sheet: Sheet) -> tuple[int, Columns] | None:
    """The row near the top that names the most columns. One that names no food's column is not a header."""
    best: tuple[int, Columns] | None = None
    for _, (number, cells) in zip(range(_HEADER_WITHIN), sheet.rows.items(), strict=False):
        columns = by_heading(cells)
        if Field.NAME not in columns and len(columns) > 1 and cells[0] == "":
            columns[Field.NAME] = Column(0)  # the corner of a table is often left empty
        is_header = Field.NAME in columns and not any(shown(cell)[:1].isdigit() for cell in cells[:3])
        if is_header and len(columns) > (len(best[1]) if best else 0):
            best = number, columns
    return best


def read_sheet(sheet: Sheet, language: str, today: date) -> Reading:
    if stamped := find_stamp(sheet.rows.values()):
        sheet = _with_its_header_first(sheet, stamped[1])
    start, columns = find_header(sheet) or (0, {})
    if stamped and not columns:  # a guess at the columns would pass for edits
        raise Refusal("file.no_header")
    body = {number: cells for number, cells in sheet.rows.items() if number > start or stamped}
    guessed = by_content(body.values()) if len(columns) < 2 else {}
    if not columns and set(guessed) == {Field.NAME}:
        lines = {number: " ".join(map(shown, cells)) for number, cells in body.items()}
        return read_list(lines, language, today, words.heading_place(sheet.title))
    columns = guessed | columns
    if Field.NAME not in columns:
        raise Refusal("file.no_header")
    header, stamp = sheet.rows.get(start, ()), None
    if stamped:
        stamp, columns[Field.CODE] = stamped[0], Column(stamped[1])
    rows, left_out = _rows(body, columns, header, words.heading_place(sheet.title))
    own = frozenset(columns) if stamp or Field.ESTIMATE in columns else frozenset()
    if own:
        used = {column.index for column in columns.values()}
        added = (shown(cell) for index, cell in enumerate(header) if cell != "" and index not in used)
        left_out += [Unread(source=quoted(heading), cause=Cause.NOT_KEPT) for heading in added]
    reading = read_rows(rows, columns[Field.NAME].language or language, today, own)
    return reading + Reading(unread=tuple(left_out), stamp=stamp)


def row_of(cells: Sequence[Cell], columns: Columns, number: int | None = None) -> Row:
    values = {field: cells[column.index] for field, column in columns.items() if column.index < len(cells)}
    units = {field: column.unit for field, column in columns.items() if column.unit}
    return Row(number, **{field.value: value for field, value in values.items()}, units=units)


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
        row = row_of(cells, columns, number)
        if lot_coded(shown(row.code)):
            rows.append(row)
            continue
        if cells == header or words.means("totals", filled[0]) or words.means("totals", shown(row.name)):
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
