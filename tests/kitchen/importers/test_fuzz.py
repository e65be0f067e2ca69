"""Whatever comes in, a reader answers or refuses, and what it answers can be booked.

`FUZZ_EXAMPLES=20000 pytest tests/kitchen/importers/test_fuzz.py` searches for longer.
"""

import io
import json
import os
import random
import zipfile
from contextlib import suppress
from datetime import date

import openpyxl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from kitchen.importers.files import File, read_files
from kitchen.importers.lists import read_typed
from kitchen.importers.pdf import read_pdf
from kitchen.importers.pictures import as_jpeg, open_picture
from kitchen.importers.preview import Preview, Source
from kitchen.importers.receipt import read_receipt
from kitchen.importers.shelf import Seen, read_shelf
from kitchen.importers.tally import Printed
from kitchen.pantry import Pantry
from kitchen.value import Refusal

TODAY = date(2027, 1, 10)
fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "40")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

KEYS = "name nome quantità unit expires price formato peso freezer spesa food amount bought place".split()  # noqa: SIM905
PIECES = [
    *KEYS,
    *"uova riso milk kg g x pz totale sconto storno subtotale mezzo scade di da e € @ - / , . ; : ( ) ' \"".split(),  # noqa: SIM905
    *"0 1 2 00 0,00 1,5 1.500 2,99 -0,50 1/0 1/3 ½ ² ٣ 1e99 1E5 NaN 31/02/27 2027-01-02 9999-12-31 46480".split(),  # noqa: SIM905
    *("9" * 40, "2 x 1,29", "0,456 kg x 2,99", "\t", "\n", "own:", "egg", "&#0;", "<b>"),
]
texts = st.one_of(
    st.sampled_from(PIECES),
    st.builds(str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(PIECES), max_size=6)),
    st.text(max_size=12),
)
scalars = st.one_of(texts, st.none(), st.booleans(), st.integers(), st.floats())
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4))
damage = st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 3), st.binary(max_size=3)), min_size=1, max_size=4)


def records(*keys, **always):
    fields = {key: st.just(value) | values for key, value in always.items()}
    return st.lists(st.fixed_dictionaries(fields, optional=dict.fromkeys(keys, values)), max_size=3)


def damaged(content, cuts):
    content = bytearray(content)
    for at, length, new in cuts:
        at %= len(content)
        content[at : at + length] = new
    return bytes(content)


def assert_bookable(reading):
    preview = Preview.of(reading, Source.FILE)
    pantry = Pantry()
    Preview.model_validate_json(preview.model_dump_json()).book(pantry, TODAY)
    assert bool(pantry.lots) == bool(reading.lines)
    assert all(lot.quantity.amount is None or lot.quantity.amount > 0 for lot in pantry.lots.values())
    assert all((lot.unit_price or 0) >= 0 for lot in pantry.lots.values())


def assert_read_or_refused(content):
    try:
        reading = read_files([File("a", content)], "it", TODAY, {})
    except Refusal:
        return
    assert_bookable(reading)


@fuzz
@given(st.sampled_from(",;\t "), st.lists(st.sampled_from(KEYS), max_size=4), st.lists(st.lists(texts, max_size=5)))
def test_any_table(separator, header, rows):
    rows = [["nome", *header], ["uova"], *(["riso", *row][len(row) % 2 :] for row in rows)]
    assert_read_or_refused("\n".join(map(separator.join, rows)).encode())


@fuzz
@given(
    values
    | st.fixed_dictionaries(
        {
            "format": st.just(1),
            "pantry": records("unit", "expires", "price", "opened", food="egg", amount=2, bought="2027-01-01"),
        }
    )
    | st.fixed_dictionaries(
        {
            "stock": records("price", "product", product_id=1, amount="2", best_before_date="2027-01-01"),
            "products": records("due_type", id=1, name="rice", qu_id_stock=2),
        }
    )
)
def test_any_json(document):
    assert_read_or_refused(json.dumps(document).encode())


def _workbook():
    book = openpyxl.Workbook()
    for row in (["name", "amount", "expires"], ["rice", 1.5, TODAY], ["eggs", "=B2"]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


WORKBOOK = _workbook()


@fuzz
@given(damage, st.sampled_from([None, "xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/styles.xml"]))
def test_a_damaged_workbook(cuts, part):
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as whole, zipfile.ZipFile(saved := io.BytesIO(), "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, damaged(whole.read(name), cuts) if name == part else whole.read(name))
    assert_read_or_refused(saved.getvalue() if part else damaged(WORKBOOK, cuts))


@fuzz
@given(damage, st.sampled_from(["JPEG", "PNG", "WEBP", "GIF", "PDF"]))
def test_a_damaged_picture_or_pdf(cuts, kind):
    Image.new("RGB", (40, 30), "red").save(saved := io.BytesIO(), kind)
    content = damaged(saved.getvalue(), cuts)
    with suppress(Refusal):
        pictures = read_pdf(content).pictures if kind == "PDF" else [as_jpeg(open_picture(content))]
        assert all(picture.startswith(b"\xff\xd8") for picture in pictures)


@fuzz
@given(
    st.lists(
        st.builds(
            Printed,
            text=texts,
            price=texts,
            food=texts,
            kind=st.sampled_from(["food", "not_food", "other"]),
            legible=st.booleans(),
        ),
        max_size=8,
    ),
    st.lists(st.builds(Seen, name=texts, amount=texts, sure=st.booleans()), max_size=3),
)
def test_whatever_a_model_says_it_saw(rows, foods):
    assert_bookable(read_receipt(rows, {}, "it") + read_shelf(foods, "it", TODAY))


@fuzz
@given(st.lists(texts, max_size=4).map(" ".join), st.sampled_from(["it", "en"]))
def test_any_typed_line_or_correction(text, language):
    assert_bookable(read_typed(text, language, TODAY))
    if preview := Preview.of(read_typed("2 uova", "it", TODAY), Source.RECEIPT).corrected(0, text, language, TODAY):
        preview.book(pantry := Pantry(), TODAY)
        assert len(pantry.lots) == 1


def test_noise_gives_nothing_to_book():
    noise, offered = random.Random(6), []
    for alphabet in (range(256), range(32, 127), b"abcdefghijklmnopqrstuvwxyz    \n"):
        for size in range(20, 1000, 20):
            with suppress(Refusal):
                offered += read_files([File("a.csv", bytes(noise.choices(alphabet, k=size)))], "it", TODAY, {}).lines
    assert offered == []
