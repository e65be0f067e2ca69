"""The sheets of an XLSX file, as rows of cells."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from kitchen.importers.archive import Archive
from kitchen.importers.cells import cell
from kitchen.importers.limits import MOST_ROWS, check_columns, check_rows
from kitchen.importers.tables import Sheet
from kitchen.value import Refusal

# openpyxl builds an object for each XML element, and for most parts of a workbook keeps them all.
_MOST_CELL_ELEMENTS = 1_500_000
_MOST_OTHER_ELEMENTS = 200_000
_MOST_SHEETS = 100
_CELLS = re.compile(r"xl/(worksheets/[^/]+|sharedStrings)\.xml", re.IGNORECASE)
_NEVER_CALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def is_workbook(archive: Archive) -> bool:
    return "xl/workbook.xml" in archive.names()


def read_workbook(content: bytes, archive: Archive) -> list[Sheet]:
    has_bare_formulas = _inspect(archive)
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_sheets(content, has_bare_formulas))
    except Refusal:
        raise
    except Exception:  # openpyxl reports damage as whatever its parsers happened to raise
        raise Refusal("file.bad_workbook") from None


def _inspect(archive: Archive) -> bool:
    """Refuses what is too big to open, and tells whether a formula was saved without its result."""
    cells = others = 0
    has_bare_formulas = False
    for name in archive.names():
        part = archive.read(name)
        if _CELLS.fullmatch(name):
            cells += part.count(b"<") - part.count(b"</")
            has_bare_formulas |= bool(_NEVER_CALCULATED.search(part))
        elif part.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"<"):
            others += part.count(b"<")
        if cells > _MOST_CELL_ELEMENTS or others > _MOST_OTHER_ELEMENTS:
            raise Refusal("file.too_many_rows", most=MOST_ROWS)
    return has_bare_formulas


def _sheets(content: bytes, has_bare_formulas: bool) -> Iterator[Sheet]:
    import openpyxl

    def opened(*, results: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)

    book, formulas = opened(results=True), opened(results=False) if has_bare_formulas else None
    if len(book.worksheets) > _MOST_SHEETS:
        raise Refusal("file.too_many_members", most=_MOST_SHEETS)
    count = 0
    for sheet in book.worksheets:
        rows = {}
        written = _rows(formulas[sheet.title]) if formulas else repeat(())
        for number, (values, sources) in enumerate(zip(_rows(sheet), written, strict=False), 1):
            if sources:  # a formula with no result must not pass for an empty cell
                values = tuple(new if old is None else old for old, new in zip(values, sources, strict=True))
            if width := _width(values):
                check_columns(width)
                rows[number] = [cell(value) for value in values[:width]]
                check_rows(count := count + 1, slack=True)
        yield Sheet(sheet.title, rows, is_hidden=sheet.sheet_state != "visible")


def _rows(sheet: Any) -> Iterator[tuple[object, ...]]:
    sheet.reset_dimensions()  # some programs write a wrong size
    yield from sheet.iter_rows(values_only=True)


def _width(values: tuple[object, ...]) -> int:
    filled = len(values) - values.count(None)
    width = 0
    while filled:
        filled -= values[width] is not None
        width += 1
    return width
