"""No cell of a sheet is passed over in silence."""

import io
from datetime import date

import openpyxl
import pytest

from kitchen.importers.files import File, read_files
from kitchen.value import Refusal


def read(content):
    return read_files([File("pantry", content)], "en", date(2026, 3, 10), {})


def workbook(**cells):
    book = openpyxl.Workbook()
    for place, value in ({"A1": "Name", "B1": "Amount", "A2": "eggs", "B2": 6} | cells).items():
        book.active[place] = value
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_a_row_far_below_the_others_is_read():
    assert [line.item.food for line in read(workbook(A30000="lemons", B30000=2)).lines] == ["egg", "lemon"]


@pytest.mark.parametrize("content", [workbook(ZZ2="rice"), b"Name,Amount\neggs,6" + b"," * 300 + b"rice\n"])
def test_a_cell_past_the_last_column_is_refused(content):
    with pytest.raises(Refusal, match="too_many_columns"):
        read(content)
