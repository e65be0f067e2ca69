"""Receipts: the till's shorthand and its arithmetic."""

import cmath
import math
from fractions import Fraction

import pytest

from kitchen.importers import ocr, till
from kitchen.importers.reading import Cause, Doubt
from kitchen.importers.receipt import Lesson, printed_rows, read_receipt
from kitchen.importers.tally import Printed
from kitchen.quantity import Quantity


def read(text, language="it", lessons=None):
    return read_receipt(printed_rows(text), lessons or {}, language)


def bought(reading):
    items = [line.item for line in reading.lines]
    return [(item.food, item.quantity.amount, item.quantity.unit, str(float(item.price))) for item in items]


def test_a_receipt_gives_foods_amounts_and_what_was_paid():
    reading = read("""SUPERMERCATO DA GINO
        DOCUMENTO COMMERCIALE
        2 x 1,29
        SPAGH. N.5 G500      4%    2,58
        BANANE               4%    1,36
        0,456 kg x 2,99 €/kg
        MOZZ. G125X3         4%    3,49
        SCONTO SOCI               -0,50
        UOVA X6             10%    1,99
        DETERS.PIATTI 1L    22%    1,50
        BURRO 250G                 2,80
        STORNO                     2,80-
        TOTALE COMPLESSIVO        10,42
        CONTANTI                  20,00
        RESTO                      9,58""")
    assert bought(reading) == [
        ("spaghetti", 1000, "g", "2.58"),
        ("banana", 456, "g", "1.36"),
        ("mozzarella", 375, "g", "2.99"),
        ("egg", 6, "piece", "1.99"),
    ]
    assert [(unread.source, unread.cause) for unread in reading.unread] == [("DETERS.PIATTI 1L", Cause.NOT_FOOD)]
    assert reading.bill.total == reading.bill.added == Fraction("10.42")
    assert [line.item.food for line in reading.lines if line.doubts] == ["spaghetti"]  # cut short, so a guess


def test_a_multiple_goes_to_the_article_whose_price_it_explains():
    reading = read("RICE 1KG  £2.20\n2 @ £1.10\nWHL MLK 1L  £1.10\nTOTAL  £3.30", "en")
    assert [line.item.quantity.amount for line in reading.lines] == [2000, 1000]


def test_a_multiple_that_explains_no_price_is_marked():
    assert read("3 x 1,00\nRISO 1KG  2,00\nTOTALE  2,00").lines[0].doubts == (Doubt.AMOUNT,)


def test_a_discount_on_the_whole_basket_is_shared_by_price():
    reading = read("RISO 1KG  3,00\nBURRO 250G  1,00\nSUBTOTALE  4,00\nBUONO SPESA  -1,00\nTOTALE  3,00")
    assert [line.item.price for line in reading.lines] == [Fraction("2.25"), Fraction("0.75")]


def test_no_price_is_ever_negative():
    assert read("RISO 1KG  3,00\nSUBTOTALE  3,00\nBUONO  -5,00\nTOTALE  0,00").lines[0].item.price is None


def test_a_missed_row_shows_against_the_total():
    bill = read("RISO 1KG  3,00\nTOTALE  4,20").bill
    assert bill.total - bill.added == Fraction("1.20")


@pytest.mark.parametrize(
    ("text", "amount", "unit", "count"),
    [
        ("ACQUA NAT.6X1,5L", 1500, "ml", 6),
        ("LATTE PS LT.1", 1000, "ml", None),
        ("FARINA 00 KG 1", 1000, "g", None),
        ("PATATE KG1,500", 1500, "g", None),
        ("RISO GR.1.000", 1000, "g", None),
        ("TONNO 3X80GR", 80, "g", 3),
        ("BIRRA CL33 X 3", 330, "ml", 3),
        ("YOG.0,1% 2X125 G", 125, "g", 2),
        ("SPAGHETTI N.5 G 500", 500, "g", None),
    ],
)
def test_a_packs_size_is_read_on_either_side_of_its_unit(text, amount, unit, count):
    pack = till.pack_of(text)
    assert (pack.size, pack.count) == (Quantity.of(amount, unit), count)


def test_a_food_whose_name_has_a_word_for_something_else_is_asked_about():
    (line,) = read("LATTE DETERGENTE  3,20\nTOTALE  3,20").lines
    assert line.doubts == (Doubt.FOOD,)


def test_shorthand_that_fits_two_foods_is_asked_about():
    (line,) = read("ZUCCH. 1KG  1,20\nTOTALE  1,20").lines
    assert line.doubts == (Doubt.FOOD,)
    assert "sugar" in [choice.food for choice in line.choices]


@pytest.mark.parametrize(
    ("printed", "said", "food", "doubts"),
    [("XQ ORO 1KG", "riso", "rice", ()), ("RISO 1KG", "", "rice", ()), ("MIELE 1KG", "mele", "apple", (Doubt.FOOD,))],
)
def test_the_models_reading_and_the_catalogues_check_each_other(printed, said, food, doubts):
    (line,) = read_receipt([Printed(text=printed, price="2,00", kind="food", food=said, legible=True)], {}, "it").lines
    assert (line.item.food, line.doubts) == (food, doubts)


def test_what_a_household_has_taught_comes_first():
    lessons = {till.key_of("Xq oro"): Lesson(food="rice", each=Quantity.of(750, "g")), till.key_of("SALE"): Lesson()}
    reading = read("2 x 1,00\nXQ.ORO  2,00\nSALE  1,00\nTOTALE  3,00", lessons=lessons)
    assert bought(reading) == [("rice", 1500, "g", "2.0")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("MILK 2L\n£1.50\nRICE 1KG\n£2.50\nClub Price\n-£0.50\n2 BALANCE DUE\n£3.50", [(2000, 1.5), (1000, 2)]),
        (
            "3 QTY LEMONS 1.50\nRegPrice 2.10\nSavings .60-\nFEE .05\n** TAX .00 BAL 1.55\nVISA 1.55\nTotal 0.60",
            [(3, 1.5)],
        ),
        ("ORANGES 4.33\n1. 320 kg @ $3.28/kg\nRICE 1KG 2 . 00\nTOTAL 6.33", [(1320, 4.33), (1000, 2)]),
        ("PRODUCE\n4011 BANANA MRJ\n0.940 kg 8 $1.73/kg 1.63\nTOTAL 1.63", [(940, 1.63)]),
        ("(3) 4225 AVOCADO R 3.00\n3 @ $1.00\n55555 1.5 DZ EGGS 4.00\nTOTAL 7.00", [(3, 3), (18, 4)]),
        ("4 @ 2/$1.00\nLIMES $2.00\nMarkdown: $0.40\nSUBTOTAL $2.00\nGST 5% $0.10\nTOTAL $2.10", [(4, 2)]),
        ("RICE 1KG 2.00\nSUBTOTAL 2.00\nMILK 1L 1.00\nTOTAL 3.00", [(1000, 2), (1000, 1)]),
        ("RICE 1KG 2 49\nMILK 1L 1.O5\nT0TAL 3.54", [(1000, 2.49), (1000, 1.05)]),
        (
            "3 Baked Beans 415g £4.20\n£1.40 each\n6 EGGS 1.35\n2 KG RICE 3.00\nTOTAL £8.55",
            [(1245, 4.2), (6, 1.35), (2000, 3)],
        ),
        ("3 @ 2 FOR 5.00\nRICE 1KG 7.50 F\nMILK 1L VI* 2,58\nN.2 x 1,29\nBALANCE 10.08", [(3000, 7.5), (2000, 2.58)]),
        ("RISO 1KG 2,00\ndi cui IVA 0,08\nTOTALE EURO 2,00", [(1000, 2)]),
    ],
)
def test_tills_print_prices_counts_savings_and_taxes_in_many_ways(text, expected):
    reading = read(text, "en")
    assert [(line.item.quantity.amount, float(line.item.price)) for line in reading.lines] == expected
    assert reading.bill.total == reading.bill.added


def test_where_only_the_total_is_misread_the_subtotal_is_checked():
    bill = read("RICE 1KG 2.00\nSUBTOTAL 2.00\nTOTAL 52.00", "en").bill
    assert (bill.is_subtotal, bill.total, bill.added) == (True, 2, 2)


@pytest.mark.parametrize(
    ("printed", "food", "is_marked"),
    [
        ("4082 ONION RED R", "red_onion", False),
        ("CHKN BRST", "chicken_breast", False),
        ("RASP 1/2 PINT", "raspberry", True),
        ("DANONE STRAWBERRY", "strawberry", True),
        ("ROOSTER GARLIC", "garlic", True),
        ("RICE SNAPPERS", "own:rice snappers", True),
    ],
)
def test_a_guess_at_a_name_is_marked(printed, food, is_marked):
    (line,) = read(f"{printed} 1.00\nTOTAL 1.00", "en").lines
    assert (line.item.food, Doubt.FOOD in line.doubts) == (food, is_marked)


@pytest.mark.parametrize("degrees", [0, 9, -9])
def test_ocr_keeps_a_price_with_its_name_on_a_slope(degrees):
    def box(text, left, top):
        corners = [complex(left + across, top + down) for across, down in ((0, 0), (90, 0), (90, 20), (0, 20))]
        return text, [corner * cmath.rect(1, math.radians(degrees)) for corner in corners]

    boxes = [box("1.10", 400, 30), box("RICE", 0, 0), box("2.20", 400, 0), box("MILK", 0, 30)]
    assert ocr.rows_of(boxes) == ["RICE 2.20", "MILK 1.10"]
    # A fold has lifted the prices nearer to the row above.
    names = [box(text, 0, 30 * at) for at, text in enumerate(["SHOP", "RICE", "MILK", "TOTAL"])]
    prices = [box(text, 400, 8 + 30 * at) for at, text in enumerate(["2.20", "1.10", "3.30"])]
    assert ocr.rows_of(names + prices) == ["SHOP", "RICE 2.20", "MILK 1.10", "TOTAL 3.30"]
