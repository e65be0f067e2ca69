from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen.food import Place
from kitchen.ledger import Entry, Reason, replay
from kitchen.pantry import Pantry, Short
from kitchen.quantity import SOME, Quantity
from kitchen.value import Refusal
from tests.kitchen.stocking import BUNS, JAM, TODAY, drained, item, stocked


def test_several_foods_are_taken_all_or_nothing():
    pantry = stocked(item(JAM, 500, "g"), item(BUNS, 2))
    with pytest.raises(Short) as short:
        pantry.take([item(JAM, 100, "g"), item(BUNS, 2), item(BUNS, 1)])
    assert [(s.food, s.missing) for s in short.value.shortages] == [(BUNS, Quantity.of(1))]
    assert pantry.held(JAM) == (Quantity.of(500, "g"),)
    assert not pantry.moves


def test_two_milks_are_two_cartons():
    pantry = stocked(item("milk", 2))
    pantry.take([item("milk", 500, "ml")])
    assert pantry.held("milk") == (Quantity.of("3/2"),)


def test_three_thirds_leave_nothing():
    pantry = stocked(item(BUNS, 1))
    for _ in range(3):
        pantry.take([item(BUNS, "1/3")])
    assert not pantry.lots


def test_the_lot_that_expires_first_is_taken_first():
    late = TODAY + timedelta(days=9)
    pantry = stocked(item(BUNS, 6, expires=late), item(BUNS, 2, expires=TODAY))
    pantry.take([item(BUNS, 3)])
    assert [(lot.quantity.amount, lot.expires) for lot in pantry.lots.values()] == [(5, late)]


def test_a_cook_does_not_get_what_is_past_its_use_by_date():
    pantry = stocked(item(BUNS, 2, expires=TODAY, use_by=True))
    assert not pantry.shortages([item(BUNS, 2)], TODAY)
    assert pantry.shortages([item(BUNS, 2)], TODAY + timedelta(days=1))


def test_some_covers_an_ordinary_amount_and_stays_some():
    pantry = stocked(item(JAM))
    pantry.take([item(JAM, 50, "g")])
    assert pantry.held(JAM) == (SOME,)
    assert pantry.shortages([item(JAM, 5000, "g")])


@pytest.mark.parametrize("amount", [0, -2])
def test_only_positive_amounts_move(amount):
    pantry = stocked(item(BUNS, 2))
    with pytest.raises(Refusal, match="not_positive"):
        pantry.take([item(BUNS, amount)])
    with pytest.raises(Refusal, match="not_positive"):
        pantry.add([item(BUNS, amount)], TODAY)


@pytest.mark.parametrize("said", [2, 6, 9])
def test_counting_makes_the_stock_what_was_said(said):
    pantry = stocked(item(BUNS, 6))
    pantry.count(item(BUNS, said), TODAY)
    assert pantry.held(BUNS) == (Quantity.of(said),)


def test_a_count_of_the_fridge_leaves_the_freezer_alone_and_some_forgets_no_amount():
    pantry = stocked(item(BUNS, 6, place=Place.FREEZER), item(BUNS, 4))
    pantry.count(item(BUNS, place=Place.FRIDGE), TODAY)
    assert pantry.held(BUNS) == (Quantity.of(10),)
    pantry.count(item(BUNS, 1, place=Place.FRIDGE), TODAY)
    assert pantry.held(BUNS) == (Quantity.of(7),)


def test_an_earlier_change_is_undone_around_a_later_one():
    pantry = stocked(item(BUNS, 6))
    pantry.take([item(BUNS, 2)])
    first = drained(pantry)
    pantry.take([item(BUNS, 4)])
    pantry.undo(first)
    assert pantry.held(BUNS) == (Quantity.of(2),)


def test_a_purchase_that_was_eaten_cannot_be_undone():
    pantry = Pantry.of([item(JAM, 1), item(BUNS, 6)], TODAY)
    bought = drained(pantry)
    pantry.take([item(BUNS, 1)])
    with pytest.raises(Refusal, match="undo_blocked"):
        pantry.undo(bought)
    assert JAM in pantry


amounts = st.none() | st.fractions(Fraction(1, 4), 9, max_denominator=4)
items = st.builds(item, st.sampled_from([JAM, BUNS]), amounts, st.sampled_from(["piece", "g"]))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["add", "take", "count", "undo"]), items, st.integers(0, 99)), max_size=25))
def test_the_ledger_replays_to_the_stock_and_nothing_is_negative(steps):
    pantry, ledger = Pantry(), []
    for verb, what, pick in steps:
        try:
            if verb == "add":
                pantry.add([what], TODAY)
            elif verb == "take":
                pantry.take([what])
            elif verb == "count":
                pantry.count(what, TODAY)
            elif ledger:
                pantry.undo(ledger[pick % len(ledger)].moves)
        except Refusal:
            assert not pantry.moves
        at = datetime(2026, 3, 10, tzinfo=UTC)
        ledger.append(Entry(id="e", at=at, person="1", name="A", reason=Reason.USED, moves=drained(pantry)))
    assert replay(ledger) == pantry.lots
    assert all(lot.quantity.amount is None or lot.quantity.amount > 0 for lot in pantry.lots.values())
