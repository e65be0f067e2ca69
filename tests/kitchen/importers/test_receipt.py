"""Receipts: the till's shorthand and its arithmetic."""

from fractions import Fraction

import pytest

from kitchen.importers import till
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
