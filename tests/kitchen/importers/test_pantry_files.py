"""Pantry files as people and their programs save them."""

import io
import json
import zipfile
from datetime import date
from fractions import Fraction

import openpyxl
import pytest

from kitchen.food import Place
from kitchen.importers.files import File, read_files
from kitchen.importers.reading import Cause, Doubt
from kitchen.value import Refusal

TODAY = date(2027, 1, 10)
PANTRY = [("coffee", 250, "g"), ("potato", 1500, "g"), ("egg", 6, "piece")]
ITALIAN = "Nome;Quantità;Unità\r\nCaffè;0,25;Kg\r\nPATATE;1,5;kg\r\nuova;6;\r\n"


def read(*contents, name="pantry.csv", language="it"):
    files = [File(name, content.encode() if isinstance(content, str) else content) for content in contents]
    return read_files(files, language, TODAY, {})


def stock(reading):
    return [(line.item.food, line.item.quantity.amount, line.item.quantity.unit) for line in reading.lines]


def refusal(content, name="pantry.csv"):
    with pytest.raises(Refusal) as refused:
        read(content, name=name)
    return refused.value.reason


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "name,amount,unit\ncoffee,0.25,kg\npotatoes,1.5,kg\neggs,6,\n",
        *(ITALIAN.encode(page) for page in ("cp1252", "mac_roman", "utf-8-sig", "utf-16", "utf-16-be")),
        "sep=;\n" + ITALIAN,
        "La dispensa di casa;;\nAggiornata il 3/1;;\n;;\n" + ITALIAN + ";;\nTotale;7,75;\n",
        ITALIAN.replace(";", "\t"),
        'Unit, Qty, Notes, Item\nkg, "0,25", "for guests, only", coffee\nkg, "1,5", , potatoes\npcs, 6, , eggs',
        "Prodotto;Q.tà\ncaffè;250g\npatate;circa 1,5 kg\nuova;mezza dozzina",
        "Prodotto;Quantità minima;Quantità;U.M.\ncaffè;1;250;gr.\npatate;1;1.500;g\nuova;2;6;pz",
        "Food,Weight (g),Count\ncoffee,250,\npotatoes,\"1,500\",\neggs,,6",
        "Articolo;Quantità;Formato\ncaffè;2;125 g\npatate;1;1,5 kg\nuova;6;grandi",
        "Articolo;Quantità;Formato\ncaffè;250;g\npatate;1,5;kg\nuova;0,5;dozzina",
        "Articolo;Quantità\nCaffè 125 g;2\nPatate 1,5 kg;1\nuova;6",
        "| food | amount |\n|---|---|\n| **coffee** | 250 g |\n| potatoes | 1\u202f500 g |\n| eggs | ６ |",
        "caffè;250;g\npatate;1,5;kg\nuova;6;",
        "250 g,coffee\n1.5 kg,potatoes\n6,eggs",
        "caffè 0,25 kg\npatate 1,5 kg\nuova 6",
        "Dispensa\n\n1. 250 g di caffè\n2. un chilo e mezzo di patate\n3. 6 uova\n",
        '{"caffè": "250 g", "patate": [1.5, "kg"], "uova": 6}',
        '// mine\n{"dispensa": {"caffè": {"quantità": 0.25, "unità": "kg"}, "patate": "1,5 kg", "uova": "6",}}',
        '```json\n[{"name": "coffee", "qty": 250, "unit": "g"}, "1.5 kg potatoes", {"eggs": 6}]\n```',
        json.dumps({"\x1b[32mcaffè\x1b[0m": "250 g", "patate\0": "1,5 kg", "uova": 6}),
        "{“caffè”: “250 g”, “patate”: “1,5 kg”, “uova”: 6}",
        workbook(Foglio1=[["Casa"], [], [None, "Nome", "Quantità", "Unità"], [None, "caffè", 0.25, "kg"],
                          [None, "patate", "1,5", "kg"], [None, "uova", 6.0]]),
        zipped({"__MACOSX/._a.csv": b"\0\5\26\7", "a.csv": ITALIAN}),
    ],
    ids=lambda content: None if isinstance(content, bytes) else ascii(content[:30]),
)  # fmt: skip
def test_however_it_was_saved_it_reads_like_a_clean_file(content):
    reading = read(content)
    assert stock(reading) == PANTRY
    assert not reading.unread
    assert not any(line.doubts for line in reading.lines)


@pytest.mark.parametrize(
    ("rows", "grams", "doubtful"),
    [
        ("riso;1.500;g", 1500, False),
        ("riso;1.500;kg", 1500, True),
        ("riso;1,500;kg\nsale;0,5;kg", 1500, False),
        ("riso;1.500 kg;\nsale;0.5;kg", 1500, False),
        ("riso;1.234,5;g", Fraction("1234.5"), False),
        ("riso;1.500;g\nsale;0.5;kg", Fraction("1.5"), True),
        ("riso;1,5E+03;g", 1500, False),
        ("riso;500;", 500, True),
        ("riso;1,5;", 1500, True),
        ("riso;2-3 etti;", 200, True),
        ("riso;2-3;kg", 2000, True),
    ],
)
def test_an_amount_that_reads_two_ways_follows_the_rest_of_the_file_or_is_marked(rows, grams, doubtful):
    rice = read("nome;quantità;unità\n" + rows).lines[0]
    assert (rice.item.quantity.amount, Doubt.AMOUNT in rice.doubts) == (grams, doubtful)


@pytest.mark.parametrize(
    ("header", "dates", "first", "doubtful"),
    [
        ("nome;scadenza", ["03/04/2027"], date(2027, 4, 3), False),
        ("name;expires", ["03/04/2027"], date(2027, 4, 3), True),
        ("name;expires", ["03/04/27", "1/31/27"], date(2027, 3, 4), False),
        ("name;expires", ["03.04.2027", "31.01.2027"], date(2027, 4, 3), False),
        ("name;expires", ["46480"], date(2027, 4, 3), False),
        ("name;expires", ["2027-04-03 00:00:00"], date(2027, 4, 3), False),
        ("nome;scadenza", ["3 apr 2027"], date(2027, 4, 3), False),
        ("nome;scadenza", ["dic-27"], date(2027, 12, 31), False),
        ("nome;scadenza", ["2999-12-31"], None, False),
        ("nome;scadenza", ["31/02/2027"], None, True),
    ],
)
def test_day_and_month_follow_the_rest_of_the_file_or_are_marked(header, dates, first, doubtful):
    line = read("\n".join([header, *(f"riso;{day}" for day in dates)])).lines[0]
    assert (line.item.expires, Doubt.DATE in line.doubts) == (first, doubtful)


def test_a_row_that_cannot_be_read_is_named_with_its_cause():
    reading = read(
        "name,amount,unit\nrice,1,kg\neggs,#REF!,\nmilk,200,furlongs\n,3,g\nsalt,0,g\nflour,1,5,kg\noil,-1,l"
    )
    assert stock(reading) == [("rice", 1000, "g")]
    causes = [Cause.AMOUNT, Cause.UNIT, Cause.NAME, Cause.NONE_LEFT, Cause.UNIT, Cause.AMOUNT]
    assert [(unread.row, unread.cause) for unread in reading.unread] == list(enumerate(causes, 3))


def test_a_decimal_comma_that_split_a_cell_is_not_read_as_a_whole_number():
    assert [unread.cause for unread in read("name,kg\nrice,1\npotatoes,1,5").unread] == [Cause.COLUMNS]


def test_a_typo_is_marked_and_not_guessed():
    (line,) = read("nome;quantità\nzuchine;2").lines
    assert (line.item.food, line.doubts) == ("own:zuchine", (Doubt.FOOD,))
    assert line.choices[0].quantity.amount == 2


def test_headings_and_sheets_say_where_food_is_kept():
    table = [["Nome", "Quantità"], ["uova", 2]]
    for content in (
        "Freezer:\n2 uova",
        "nome;quantità\nFREEZER;\nuova;2",
        '{"freezer": {"uova": 2}}',
        workbook(Freezer=table),
    ):
        assert [line.item.place for line in read(content).lines] == [Place.FREEZER]


def test_notes_and_a_shopping_list_beside_the_pantry_are_left_out_by_name():
    table = [["Nome", "Quantità"], ["uova", 2]]
    reading = read(workbook(Note=[["Aggiornare ogni sabato"]], Casa=table, Spesa=table))
    assert stock(reading) == [("egg", 2, "piece")]
    assert [unread.source for unread in reading.unread] == ["Note", "Spesa"]


def test_a_workbooks_floats_are_exact_and_a_formula_with_no_result_is_not_some():
    reading = read(workbook(A=[["name", "kg"], ["rice", 0.1 + 0.2], ["salt", 1 / 3], ["flour", "=B2*2"]]))
    assert [line.item.quantity.amount for line in reading.lines] == [300, Fraction(1000, 3)]
    assert [unread.cause for unread in reading.unread] == [Cause.AMOUNT]


def test_a_key_that_is_repeated_loses_nothing():
    assert stock(read('{"uova": 2, "uova": 3}')) == [("egg", 2, "piece"), ("egg", 3, "piece")]


GROCY = {
    "stock": [
        {"product_id": "1", "amount": "1.500", "best_before_date": "2999-12-31", "price": "2", "location_id": "4"},
        {"product_id": 2, "amount": 6, "best_before_date": "2027-02-01", "open": 1},
    ],
    "products": [
        {"id": "1", "name": "Rice", "qu_id_stock": "7"},
        {"id": 2, "name": "Eggs", "qu_id_stock": 2, "due_type": 1},
    ],
    "quantity_units": [
        {"id": "7", "name": "Kilogram", "name_plural": ""},
        {"id": 2, "name": "Piece", "name_plural": ""},
    ],
    "locations": [{"id": "4", "name": "Garage", "is_freezer": "1"}],
}


@pytest.mark.parametrize(
    "contents",
    [
        [json.dumps(GROCY)],
        [json.dumps(table) for table in GROCY.values()],
        [zipped({f"{number}.json": json.dumps(table) for number, table in enumerate(GROCY.values())})],
    ],
    ids=["gathered", "apart", "zipped"],
)
def test_grocys_tables_are_joined(contents):
    reading = read(*contents)
    rice, eggs = (line.item for line in reading.lines)
    assert stock(reading) == [("rice", 1500, "g"), ("egg", 6, "piece")]
    assert (rice.expires, rice.price, rice.place) == (None, 3, Place.FREEZER)
    assert (eggs.expires, eggs.use_by, eggs.opened) == (date(2027, 2, 1), False, True)


def test_grocys_stock_alone_asks_for_the_other_tables():
    with pytest.raises(Refusal) as refused:
        read(json.dumps(GROCY["stock"]))
    assert refused.value.details == {"tables": "products, quantity_units"}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b'{"uova": ', "bad_json"),
        (b"[" * 100_000, "too_complex"),
        (bytes(range(256)) * 4, "not_text"),
        (b"\xd0\xcf\x11\xe0old", "save_as_xlsx"),
        (b"PK\x03\x04cut short", "bad_archive"),
        (zipped({"xl/workbook.xml": "<a"}), "bad_workbook"),
        ('name,amount\n"rice,1\neggs,2', "bad_quotes"),
        ("name,amount\n" + "rice,1\n" * 10_001, "too_many_rows"),
        ("name,amount\n" + "a," * 60_000, "too_wide"),
        (b" " * (20 * 2**20 + 1), "too_big"),
        ("Dear Sir\nplease find the contract enclosed\nKind regards", "no_food"),
        ('{"private": true, "scripts": {"build": "tsc"}, "version": "1.0"}', "no_food"),
        ('{"format": 2, "pantry": []}', "newer_format"),
    ],
    ids=lambda value: None if isinstance(value, bytes) else ascii(value[:20]),
)
def test_a_file_that_is_no_pantry_is_refused_with_its_cause(content, reason):
    assert refusal(content) == f"file.{reason}"


def test_an_archive_is_refused_before_it_unpacks_past_the_limit():
    bomb = bytearray(zipped({"a.csv": "rice"}))
    size = bomb.rindex(b"PK\x01\x02") + 24
    bomb[size : size + 4] = (2**31).to_bytes(4, "little")
    assert refusal(bytes(bomb)) == "file.unpacks_too_big"


@pytest.mark.parametrize(
    "table",
    [
        "Item,Qty,,Item,Qty\neggs,6,,rice,500 g\nmilk,1 l,,,",
        "Item,Qty,Item,Qty\neggs,6,rice,500 g\nmilk,1 l",
        "eggs,6,,rice,500 g\nmilk,1 l,,,",
        "Item,Qty\neggs,6\nmilk,1 l\n\nAmount,Food\n500 g,rice",
        "Fridge,Cupboard\n6 eggs,500 g rice\n1 l milk,",
    ],
)
def test_tables_beside_and_under_each_other_are_all_read(table):
    book = workbook(Sheet=[row.split(",") for row in table.splitlines()])
    for content in (table, book):
        assert stock(read(content, language="en")) == [("egg", 6, "piece"), ("milk", 1000, "ml"), ("rice", 500, "g")]


@pytest.mark.parametrize(
    ("name", "note", "food", "doubts"),
    [
        ("milk", "almond", "almond_milk", ()),
        ("milk", "Dairy", "milk", ()),
        ("eggs", "for the cake", "egg", ()),
        ("chicken", "for the curry", "chicken", ()),
        ("rice", "in stock", "rice", ()),
        ("rice", "almost finished", "rice", ()),
        ("pasta", "gluten free", "gluten_free_pasta", ()),
        ("yogurt", "with walnuts", "own:yogurt (with walnuts)", (Doubt.FOOD,)),
    ],
)
def test_a_type_or_a_note_changes_the_food_only_where_it_is_another(name, note, food, doubts):
    (line,) = read(f"Item,Qty,Notes\n{name},2,{note}", language="en").lines
    assert (line.item.food, line.doubts) == (food, doubts)


@pytest.mark.parametrize(
    "text", ["6 eggs\nrice - finished", "6 eggs\nrice (none left)", "Item,Qty,Status\neggs,6,ok\nrice,1 kg,used up"]
)
def test_what_is_finished_is_named_and_not_stocked(text):
    reading = read(text, language="en")
    assert (stock(reading), [row.cause for row in reading.unread]) == ([("egg", 6, "piece")], [Cause.NONE_LEFT])


def test_a_date_is_read_from_a_note_or_under_any_usual_heading():
    for table in ("Name,Good until\nchicken,2027-02-01", "Name,Notes\nchicken,use by 1 February"):
        assert read(table, language="en").lines[0].item.expires == date(2027, 2, 1)


def test_with_no_headings_a_price_is_told_from_an_amount():
    reading = read("Rice\t2\t1.50\nMilk\t3\t3.75\nTotal\t\t5.25", language="en")
    assert [(line.item.quantity.amount, line.item.price) for line in reading.lines] == [(2, 1.5), (3, 3.75)]
    assert read("Rice,2,5\nMilk,3,6", language="en").otherwise.lines[0].item.quantity.amount == 5


def test_foods_need_not_be_in_the_language_of_the_headings():
    assert stock(read("name,quantity\nSale,500 g\nRiso,1 kg", language="en")) == [
        ("salt", 500, "g"),
        ("rice", 1000, "g"),
    ]


def test_a_column_or_a_key_that_is_not_read_is_named():
    assert read("Item,Qty,Allergens\neggs,6,egg,spare").headings.left == ("Allergens", "D")
    assert read('[{"name": "eggs", "qty": 6, "brand": "Aia"}]').headings.left == ("brand",)


def test_recipes_in_a_workbook_are_not_taken_for_stock():
    book = workbook(
        Sheet=[["Title", "Servings", "Ingredients", "Directions"], ["Toast", 1, "2 slices bread", "Toast."]]
    )
    assert refusal(book) == "recipes.in_a_sheet"


def test_an_object_with_no_name_is_named_as_unread():
    reading = read('[{"name": "eggs", "qty": 6}, {"qty": 2}]')
    assert (stock(reading), reading.unread[0].cause) == ([("egg", 6, "piece")], Cause.NAME)
