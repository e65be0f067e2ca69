"""CSV and TSV, with whichever separator the spreadsheet's country uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from kitchen.importers import words
from kitchen.importers.cells import cell, shown
from kitchen.importers.columns import Field, by_content
from kitchen.importers.limits import MOST_COLUMNS, check_columns, check_rows
from kitchen.importers.stamps import find_stamp
from kitchen.importers.tables import Sheet, find_header
from kitchen.value import Refusal

_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?[;,]*\n', re.IGNORECASE)
_RULE = re.compile(r"[-:=| ]*")  # under the header of a Markdown table
_LONGEST_ROW = 100_000  # characters
_OWN_SHEET = 1000  # beats any header's score
_SAMPLE = 100
_SAMPLE_CHARACTERS = 50_000


def read_delimited(text: str) -> Sheet | None:
    """None where the text is a list and not a table."""
    if declared := _DECLARED.match(text):
        return _sheet("\n" + text[declared.end() :], declared[1])
    start = text[:_SAMPLE_CHARACTERS]
    scores = {separator: _score(_sheet(start, separator, _SAMPLE), separator) for separator in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return _sheet(text, best) if scores[best] else None


def _score(sample: Sheet, separator: str) -> int:
    split = [cells for cells in sample.rows.values() if len(cells) > 1]
    if find_stamp(split):
        return _OWN_SHEET
    if header := find_header(sample):
        is_split = len(sample.rows[header[0]]) > 1
        return 10 * len(header[1]) if is_split else 0
    if split and all(words.place(shown(cell)) for cell in split[0]):  # a list under each
        return len(split[0])
    columns = by_content(split)
    if 2 * len(split) < len(sample.rows) or Field.NAME not in columns or len(columns) < 2:
        return 0
    # "patate 1,5 kg" is a line of a list.
    names = (str(cells[columns[Field.NAME].index]) for cells in split if columns[Field.NAME].index < len(cells))
    return 0 if separator == "," and any(re.search(r"(?<!0)\d$", name) for name in names) else len(columns)


def _lines(text: str) -> Iterator[str]:
    for line in io.StringIO(text):
        if len(line) > _LONGEST_ROW:
            raise Refusal("file.too_wide", most=_LONGEST_ROW)
        yield line


def _sheet(text: str, separator: str, most: int | None = None) -> Sheet:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=most is None)
    rows = {}
    try:
        for number, values in enumerate(islice(reader, most), 1):
            if not _RULE.fullmatch("".join(values)) and not values[0].startswith("# "):
                if most is None and any(map(str.strip, values[MOST_COLUMNS:])):
                    check_columns(len(values))
                rows[number] = [cell(value) for value in values[:MOST_COLUMNS]]
                check_rows(len(rows), slack=True)
    except (csv.Error, ValueError):
        if most is None:
            raise Refusal("file.bad_quotes", line=max(rows, default=0) + 1) from None
    return Sheet("", {number: cells for number, cells in rows.items() if any(value != "" for value in cells)})
