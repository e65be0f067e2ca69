"""Buttons on a phone: no label is cut, and none is lost."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.buttons import Button, Link, Seal
from bot.rendering import fitting
from bot.rendering.markup import Html


def laid_out(*row):
    buttons = [Button(one, "a") if isinstance(one, str) else one for one in row]
    return [[one["text"] for one in row] for row in Seal("secret", "home", "1").markup([buttons])["inline_keyboard"]]


@pytest.mark.parametrize(
    ("label", "drawn"),
    [("What's for dinner?", 120.5), ("Qualcos'altro", 87.5), ("Altre quantità", 91.0), ("👎 Never again", 102.4)],
)
def test_a_width_is_that_of_the_font_or_a_little_more(label, drawn):
    assert drawn <= fitting.width(label) <= drawn * 1.06


def test_a_row_that_fits_stays_whole():
    assert laid_out("Yes", "No", "Maybe") == [["Yes", "No", "Maybe"]]


def test_a_long_label_takes_a_row_and_leaves_the_short_ones_together():
    long = "Put what's missing on the list"
    assert laid_out("Yes", "No", Link(long, "https://t.me")) == [["Yes", "No"], [long]]


def test_rows_are_even():
    assert laid_out(*["90 minutes"] * 4) == [["90 minutes"] * 2] * 2


def test_a_label_too_long_for_any_row_keeps_its_last_word():
    dish = "Spaghetti with garlic, oil, chilli, anchovies and {}"
    (first,), (second,) = laid_out(dish.format("capers"), dish.format("olives"))
    assert first.startswith("Spaghetti with garlic")
    assert (first[-8:], second[-8:]) == ("… capers", "… olives")


def test_a_clipped_label_keeps_its_place():
    (row,) = laid_out(Button("1. petto di tacchino", "a", clipped=True), "Meno", "Finito")
    assert row == ["1. petto di tacchino", "Meno", "Finito"]


def test_markup_takes_no_room():
    assert laid_out(Html("<b>Fish &amp; chips</b>"), "No") == [["Fish & chips", "No"]]


@given(st.lists(st.text(max_size=60), max_size=12))
def test_every_button_is_kept_in_order_and_fits(labels):
    row = [Button(label, "a", at) for at, label in enumerate(labels)]
    keyboard = (seal := Seal("secret", "home", "1")).markup([row])["inline_keyboard"]
    assert [seal.read(one["callback_data"])[1] for row in keyboard for one in row] == [*map(str, range(len(row)))]
    assert all(
        fitting.width(one["text"]) <= fitting.room(len(row)) and len(row) <= 6 for row in keyboard for one in row
    )
