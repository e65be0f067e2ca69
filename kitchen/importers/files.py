"""Any pantry file, known by what is in it and not by its name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from kitchen.food import OWN
from kitchen.importers import words
from kitchen.importers.archive import Archive, is_zip
from kitchen.importers.cells import cell, shown
from kitchen.importers.columns import Field, by_content
from kitchen.importers.decoding import decode
from kitchen.importers.delimited import read_delimited
from kitchen.importers.grocy import Tables, grocy_tables, read_grocy
from kitchen.importers.limits import MOST_ROWS, check_rows, check_size
from kitchen.importers.lists import LONGEST_LINE, read_list
from kitchen.importers.own_export import is_own_export, read_own_export
from kitchen.importers.plain_json import Pairs, read_plain_json
from kitchen.importers.reading import HARMLESS, Cause, Reading, Unread, quoted
from kitchen.importers.receipt import Lesson, printed_rows, read_receipt
from kitchen.importers.safe_json import read_json
from kitchen.importers.tables import Sheet, find_header, read_sheet
from kitchen.importers.workbook import is_workbook, read_workbook
from kitchen.value import Refusal

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password
_JSON = re.compile(r'(?:\s*+//[^\n]*+)*+\s*+(?:\{|/\*|\[\s*+(?:[\[{"\d]|\]\s*+\Z))')
_LINE = re.compile(r"\S[^\n]*")
_LOOSE_FILES = (".json", ".csv", ".tsv", ".txt")
_MOST_LINES = 2**20 + 1  # a spreadsheet may save all its rows, however empty
_MOST_LOOSE_FILES = 50


class File(NamedTuple):
    name: str
    content: bytes


def read_files(files: Sequence[File], language: str, today: date, lessons: Mapping[str, Lesson]) -> Reading:
    """Several files make one reading, since Grocy's tables mean something only together."""
    reading = Reading()
    grocy: Tables = {}
    for file in files:
        for part in _parts(file):
            if isinstance(part, Unread):
                reading += Reading(unread=(part,))
            elif isinstance(part, list):
                reading += _read_sheets(part, language, today)
            elif not _JSON.match(part):
                reading += _read_text(part, language, today, lessons)
            elif tables := grocy_tables(document := read_json(part, Pairs)):
                grocy |= tables
            elif is_own_export(document):
                reading += read_own_export(document, language, today)
            else:
                reading += _checked(read_plain_json(document, language, today))
            check_rows(len(reading.lines) + len(reading.unread))
    return reading + read_grocy(grocy, language, today) if grocy else reading


def _parts(file: File) -> Iterator[str | list[Sheet] | Unread]:
    check_size(len(file.content))
    if file.content.startswith(_OLD_OFFICE):
        raise Refusal("file.save_as_xlsx")
    if not is_zip(file.content):
        if file.content and file.name.lower().endswith(".xlsx"):
            raise Refusal("file.bad_workbook")
        yield decode(file.content)
    elif is_workbook(archive := Archive(file.content)):
        yield read_workbook(file.content, archive)
    else:
        names = [name for name in archive.names() if name.lower().endswith(_LOOSE_FILES)]
        if not names:
            is_a_spreadsheet = file.name.lower().endswith((".ods", ".numbers", ".xlsb"))
            raise Refusal("file.save_as_xlsx" if is_a_spreadsheet else "file.not_text")
        if len(names) > _MOST_LOOSE_FILES:
            raise Refusal("file.too_many_members", most=_MOST_LOOSE_FILES)
        yield from (decode(archive.read(name)) for name in names)
        yield from (Unread(source=quoted(name), cause=Cause.NOT_STOCK) for name in archive.names() if name not in names)


def _read_text(text: str, language: str, today: date, lessons: Mapping[str, Lesson]) -> Reading:
    if text.count("\n") > _MOST_LINES:
        raise Refusal("file.too_many_rows", most=MOST_ROWS)
    sheet = read_delimited(text)
    is_a_table = sheet and (find_header(sheet) or Field.PRICE in by_content(sheet.rows.values()))
    if not is_a_table and (rows := printed_rows(text)):
        return read_receipt(rows, lessons, language)
    if sheet:
        return _checked(read_sheet(sheet, language, today))
    lines, number, end = {}, 1, 0
    for line in _LINE.finditer(text):
        number, end = number + text.count("\n", end, line.start()), line.end()
        lines[number] = shown(cell(line[0], longest=LONGEST_LINE + 1))
        check_rows(len(lines), slack=True)
    return _checked(read_list(lines, language, today))


def _read_sheets(sheets: Sequence[Sheet], language: str, today: date) -> Reading:
    """A sheet of notes beside the pantry is named and left out, and so is a hidden one."""
    sheets = [sheet for sheet in sheets if sheet.rows]
    if len(sheets) < 2:
        return _checked(read_sheet(sheets[0], language, today) if sheets else Reading())
    reading = Reading()
    for sheet in sheets:
        left_out = Reading(unread=(Unread(source=quoted(sheet.title), cause=Cause.NOT_STOCK),))
        try:
            is_aside = sheet.is_hidden or words.means("shopping", sheet.title)
            reading += left_out if is_aside else _checked(read_sheet(sheet, language, today))
        except Refusal:
            reading += left_out
    return reading


def _checked(reading: Reading) -> Reading:
    """Any word can be a food of one's own, so a file must show some known foods, or amounts nearly throughout."""
    rows = len(reading.lines) + sum(unread.cause not in HARMLESS for unread in reading.unread)
    named = len(reading.lines) + sum(unread.cause in (Cause.NAME, Cause.UNCLEAR) for unread in reading.unread)
    known = sum(not line.item.food.startswith(OWN) for line in reading.lines)
    measured = sum(line.item.quantity.amount is not None for line in reading.lines)
    if not reading.lines or reading.lines[0].written or 4 * known >= named or 5 * measured >= 4 * rows:
        return reading
    raise Refusal("file.no_food")
