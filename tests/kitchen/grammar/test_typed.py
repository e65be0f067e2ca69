"""What people type, and what it means. The cases are in `typed/`, one file a language.

A reading is written "500 g flour freezer 2027-01-03"; a doubt "?as typed (choice / choice)"; an unread line "!reason".
"""

import random
import string
import tomllib
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from kitchen.grammar.amounts import Reason, read_quantity
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.dates import read_date
from kitchen.grammar.groceries import LONGEST, read_items
from kitchen.grammar.lines import read_line
from kitchen.importers.recipes.remarks import read_whole_line
from kitchen.lexicon.numbers import read_number
from kitchen.quantity import Quantity

TODAY = date(2026, 12, 25)  # a Friday
CASES = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in Path(__file__).parent.glob("typed/*.toml")
}
each_language = pytest.mark.parametrize("language", sorted(CASES))


def amount(quantity):
    if quantity is None or quantity.amount is None:
        return ""
    return f"{float(quantity.amount):.8g} {quantity.unit}".removesuffix(" piece")


def item(it):
    kind = {True: "use-by", False: "best-before"}.get(it.use_by)
    price = it.price and f"paid {float(it.price):g}"
    said = amount(it.quantity), it.food, it.place, it.expires, kind, it.opened and "opened", price
    return " ".join(str(each) for each in said if each)


def groceries(read):
    doubts = [f"?{item(doubt.item)} ({' / '.join(map(item, doubt.choices))})" for doubt in read.doubts]
    return ", ".join([*map(item, read.items), *doubts, *(f"!{unread.reason}" for unread in read.unread)])


def bookings(text, language):
    return "; ".join(f"{each.verb}: {groceries(each.groceries)}" for each in read_booking(text, language, TODAY))


def ingredient(text, language):
    found = read_whole_line(text, language).foods
    return ", ".join(f"{amount(one.quantity)} {one.food} {'optional' * one.optional}".strip() for one in found)


def check(language, table, read):
    cases = CASES[language][table]
    assert {text: read(text) for text in cases} == cases


@each_language
def test_a_list_is_read_as_it_was_meant(language):
    check(language, "lists", lambda text: groceries(read_items(text, language, TODAY)))


@each_language
def test_what_is_unsure_in_a_list_is_asked_about_or_named(language):
    check(language, "unsure", lambda text: groceries(read_items(text, language, TODAY)))


@each_language
def test_a_plain_statement_books_its_groceries(language):
    check(language, "sentences", lambda text: bookings(text, language))


@each_language
def test_a_sentence_that_is_not_wholly_a_statement_about_groceries_books_nothing(language):
    assert {text: booked for text in CASES[language]["nothing"] if (booked := bookings(text, language))} == {}


@each_language
def test_dates_are_read_day_first_and_from_today(language):
    check(language, "dates", lambda text: str(read_date(text, language, TODAY) or ""))


@each_language
def test_numbers_are_read_in_digits_and_words(language):
    check(language, "numbers", lambda text: str(read_number(text, language) or ""))


@each_language
def test_a_cell_is_a_quantity_only_when_it_leaves_no_doubt(language):
    check(language, "quantities", lambda text: amount(read_quantity(text, language)))


@each_language
def test_an_ingredient_line_is_read_right_or_not_at_all(language):
    check(language, "lines", lambda text: ingredient(text, language))


def test_amounts_are_exact():
    [flour] = read_items("1/3 kg farina", "it", TODAY).items
    assert flour.quantity == Quantity.of(Fraction(1000, 3), "g")


def test_either_language_is_understood_from_any_speaker():
    assert bookings("I bought half a dozen uova", "it") == bookings("ho comprato sei eggs", "en") == "bought: 6 egg"


def test_a_line_that_is_not_read_is_quoted_and_the_others_are_kept():
    read = read_items("2 mele, 0 Uova, 1 l latte", "it", TODAY)
    assert [each.food for each in read.items] == ["apple", "milk"]
    assert [(each.text, each.reason) for each in read.unread] == [("0 Uova", Reason.NOT_POSITIVE)]


def test_a_long_list_is_read_whole():
    assert len(read_items("6 uova\n" * 2000, "it", TODAY).items) == 2000


@pytest.mark.parametrize("text", ["6 uova, " * (LONGEST // 8 + 1), "2 " + "z" * 200], ids=["text", "name"])
def test_past_a_limit_it_says_so(text):
    assert groceries(read_items(text, "it", TODAY)) == "!too_long"


@each_language
def test_no_jumble_of_words_crashes_a_reader_or_makes_an_impossible_amount(language):
    chance = random.Random(1)
    words = [word for table in CASES[language].values() for text in table for word in text.split()]
    words += list(",.()[]:\n-x/\r\0İ²\t½") * 30
    for _ in range(1000):
        text = chance.choice([" ", " ", ""]).join(chance.choices(words, k=chance.randint(0, 8)))
        read = [read_items(text, language, TODAY), *(each.groceries for each in read_booking(text, language, TODAY))]
        found = [each.quantity for one in read for each in one.items]
        found += [read_quantity(text, language), (line := read_line(text, language)) and line.quantity]
        assert all(0 < each.amount <= 10**6 for each in found if each and each.amount is not None), text
        assert abs((read_date(text, language, TODAY) or TODAY).year - TODAY.year) <= 30, text


@each_language
def test_garbage_books_nothing(language):
    chance = random.Random(2)
    for opening in ["", "ho ", "ho comprato 2 ", "I have ", "I used "] * 200:
        text = opening + "".join(chance.choices(string.printable + "èé½€🥚", k=chance.randint(1, 40)))
        assert not any(each.groceries.items for each in read_booking(text, language, TODAY)), text
