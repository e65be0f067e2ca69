"""The pantry at its edges: what a lot is given, which one goes first, what a count keeps and what can be undone."""

from datetime import UTC, date, datetime, timedelta
from fractions import Fraction

import pytest

from kitchen import catalogue
from kitchen import pantry as pantry_rules
from kitchen.food import Place
from kitchen.ledger import Entry, Move, Reason, replay
from kitchen.lot import Lot
from kitchen.pantry import Short, summed
from kitchen.quantity import SOME, Quantity
from kitchen.value import Refusal
from tests.kitchen.stocking import BUNS, JAM, TODAY, drained, item, stocked


def day(offset):
    return TODAY + timedelta(days=offset)


def lot(*what, **more):
    return Lot.of(item(*what, **more), TODAY)


def left(pantry, food):
    return [(one.quantity.amount, one.expires) for one in pantry.lots_of(food)]


@pytest.mark.parametrize(
    ("place", "keeps_as_in"), [(None, Place.FRIDGE), (Place.FREEZER, Place.FREEZER), (Place.CUPBOARD, Place.FRIDGE)]
)
def test_a_date_is_estimated_for_where_the_food_is_put_or_else_for_its_usual_place(place, keeps_as_in):
    chicken = lot("chicken_breast", 1, place=place)
    assert (chicken.expires, chicken.estimated) == (day(catalogue.food("chicken_breast").keeps[keeps_as_in]), True)


def test_a_date_from_the_pack_or_no_date_at_all_is_no_estimate():
    assert (lot("milk", 1, expires=day(3)).expires, lot("milk", 1, expires=day(3)).estimated) == (day(3), False)
    assert (lot(JAM, 1).expires, lot(JAM, 1).estimated) == (None, False)


def test_an_open_pack_keeps_for_less_unless_it_is_frozen():
    milk = catalogue.food("milk")
    assert lot("milk", 1).expires == day(milk.keeps[Place.FRIDGE])
    assert lot("milk", 1, opened=True).expires == day(milk.keeps_opened)
    assert lot("milk", 1, opened=True, place=Place.FREEZER).expires == day(milk.keeps[Place.FREEZER])


def test_opening_never_makes_a_food_keep_longer():
    opened = [lot(food, 1, opened=True) for food in catalogue.foods()]
    assert [one.food for one in opened if (one.expires or date.max) > (lot(one.food, 1).expires or date.max)] == []


def test_a_lot_knows_when_it_was_opened_and_when_it_was_frozen():
    lots = lot(JAM, 1), lot(JAM, 1, opened=True), lot(JAM, 1, place=Place.FREEZER)
    assert [(one.opened, one.frozen) for one in lots] == [(None, None), (TODAY, None), (None, TODAY)]


def test_a_price_is_kept_for_each_unit_and_some_has_none():
    assert lot(BUNS, 6, price=Fraction(3)).unit_price == Fraction(1, 2)
    assert lot(BUNS, price=Fraction(3)).unit_price is None
    assert lot(BUNS, 6).unit_price is None


@pytest.mark.parametrize(
    ("told", "is_safe"),
    [
        ({"use_by": True, "expires": day(-1)}, False),
        ({"use_by": True, "expires": day(0)}, True),
        ({"use_by": True}, True),
        ({"use_by": False, "expires": day(-100)}, True),
        ({"use_by": True, "expires": day(-1), "place": Place.FREEZER}, True),
    ],
)
def test_only_a_use_by_date_that_has_passed_outside_the_freezer_is_unsafe(told, is_safe):
    pantry = stocked(item(BUNS, 2, **told))
    assert (BUNS in pantry.safe(TODAY)) == is_safe
    assert BUNS in pantry


def test_a_cook_takes_around_what_is_past_its_date():
    pantry = stocked(item(BUNS, 2, expires=day(-1), use_by=True), item(BUNS, 3, expires=day(5)))
    with pytest.raises(Short):
        pantry.take([item(BUNS, 4)], TODAY)
    pantry.take([item(BUNS, 1)], TODAY)
    assert left(pantry, BUNS) == [(2, day(-1)), (2, day(5))]


def test_the_same_purchase_twice_is_one_lot_and_another_date_or_place_is_another():
    assert left(stocked(item(BUNS, 2), item(BUNS, 3)), BUNS) == [(5, None)]
    assert left(stocked(item(BUNS), item(BUNS)), BUNS) == [(None, None)]
    assert len(stocked(item(BUNS, 2), item(BUNS), item(BUNS, 3, expires=day(1))).lots) == 3
    assert len(stocked(item(BUNS, 2), item(BUNS, 3, place=Place.FRIDGE)).lots) == 2


def test_lots_go_by_date_then_the_open_one_then_the_oldest_and_the_undated_last():
    told = [
        {"expires": day(1)},
        {"expires": day(2), "opened": True},
        {"expires": day(2), "bought": day(-3)},
        {"expires": day(2)},
        {"bought": day(-9)},
    ]
    pantry = stocked(*reversed([item(BUNS, turn, **one) for turn, one in enumerate(told, 1)]))
    assert [amount for amount, _ in left(pantry, BUNS)] == [1, 2, 3, 4, 5]


def test_of_a_family_the_food_itself_comes_first_and_then_what_expires_first():
    dates = {"fusilli": 7, "egg": 1, "spaghetti": 5, "pasta": 9}
    pantry = stocked(*(item(food, 1, expires=day(days)) for food, days in dates.items()))
    assert pantry.kinds_of("pasta") == ["pasta", "spaghetti", "fusilli"]


def test_a_food_is_unmeasured_while_any_of_it_is_only_some():
    pantry = stocked(item(JAM), item(JAM, 100, "g"), item(BUNS, 2))
    assert [pantry.is_unmeasured(food) for food in (JAM, BUNS, "egg")] == [True, False, False]


def test_amounts_are_summed_by_unit_and_some_is_kept_apart():
    amounts = [Quantity.of(2), SOME, Quantity.of(100, "g"), Quantity.of(3), Quantity(unit="g")]
    assert [one.amount for one in summed(amounts)] == [5, None, 100]


def test_a_full_pantry_takes_none_of_a_purchase_that_does_not_fit(monkeypatch):
    monkeypatch.setattr(pantry_rules, "MOST_LOTS", 3)
    pantry = stocked(item(BUNS, 1), item(JAM, 1))
    with pytest.raises(Refusal) as refused:
        pantry.add([item("egg", 1), item("milk", 1)], TODAY)
    assert (refused.value.reason, refused.value.details, pantry.moves) == ("pantry.full", {"most": 3}, [])
    pantry.add([item("egg", 1)], TODAY)
    assert "egg" in pantry


def test_one_lot_cannot_be_counted_on_twice_under_two_units():
    pantry = stocked(item("milk", 1000, "ml"))
    (shortage,) = pantry.shortages([item("milk", 900, "ml"), item("milk", 1, "glass")])
    assert (shortage.needed, shortage.missing) == (Quantity.of(1, "glass"), Quantity.of("1/2", "glass"))
    assert shortage.held == (Quantity.of(1000, "ml"),)


@pytest.mark.parametrize(("food", "most", "unit"), [("milk", 1000, "ml"), (JAM, 500, "g"), (BUNS, 2, "piece")])
def test_some_covers_one_usual_pack_and_no_more(food, most, unit):
    pantry = stocked(item(food))
    assert not pantry.shortages([item(food, most, unit)])
    assert pantry.shortages([item(food, most + 1, unit)])


def test_some_covers_a_measure_that_cannot_be_weighed():
    assert not stocked(item(JAM)).shortages([item(JAM, 3, "slice")])


def test_a_date_with_no_amount_dates_the_stock_and_changes_nothing_else():
    pantry = stocked(item("milk", 500, "ml"))
    (before,) = pantry.lots.values()
    pantry.count(item("milk"), TODAY)
    assert not pantry.moves
    pantry.count(item("milk", expires=day(2), use_by=False), TODAY)
    assert pantry.moves == [Move(before=before, after=before.but(expires=day(2), estimated=False, use_by=False))]
    pantry.count(item("milk", expires=day(3)), TODAY)
    assert pantry.lots_of("milk") == [before.but(expires=day(3), estimated=False, use_by=True)]


@pytest.mark.parametrize("said", [item(BUNS, 300, "g"), item(BUNS, 4, expires=day(4))], ids=["unit", "date"])
def test_a_count_in_another_unit_or_with_a_date_replaces_the_stock(said):
    pantry = stocked(item(BUNS, 6, expires=day(1)))
    pantry.count(said, TODAY)
    assert [(one.quantity, one.expires) for one in pantry.lots_of(BUNS)] == [(said.quantity, said.expires)]


def test_a_lower_count_takes_from_the_oldest_lot_and_can_be_undone():
    pantry = stocked(item(BUNS, 2, expires=day(1)), item(BUNS, 6, expires=day(5)))
    pantry.count(item(BUNS, 5), TODAY)
    assert left(pantry, BUNS) == [(5, day(5))]
    assert [move.change.quantity.amount for move in pantry.moves] == [-2, -1]
    pantry.undo(drained(pantry))
    assert left(pantry, BUNS) == [(2, day(1)), (6, day(5))]


def test_a_higher_count_keeps_the_dates_of_what_was_there():
    pantry = stocked(item(BUNS, 2, expires=day(1)))
    pantry.count(item(BUNS, 5), TODAY)
    assert left(pantry, BUNS) == [(2, day(1)), (3, None)]


def test_two_changes_to_one_lot_are_undone_together():
    pantry = stocked(item(BUNS, 6))
    pantry.take([item(BUNS, 1)])
    pantry.take([item(BUNS, 2)])
    pantry.undo(drained(pantry))
    assert left(pantry, BUNS) == [(6, None)]


def test_undoing_a_use_adds_it_to_what_is_there_now():
    pantry = stocked(item(BUNS, 6))
    pantry.take([item(BUNS, 2)])
    used = drained(pantry)
    pantry.take([item(BUNS, 1)])
    pantry.undo(used)
    assert left(pantry, BUNS) == [(5, None)]


def test_undoing_a_purchase_of_just_what_is_left_leaves_no_empty_lot():
    pantry = stocked(item(BUNS, 2))
    pantry.add([item(BUNS, 4)], TODAY)
    bought = drained(pantry)
    pantry.take([item(BUNS, 2)])
    pantry.undo(bought)
    assert not pantry.lots


def test_a_new_date_is_not_undone_over_a_later_use():
    pantry = stocked(item(BUNS, 6))
    pantry.count(item(BUNS, expires=day(2)), TODAY)
    dated = drained(pantry)
    pantry.take([item(BUNS, 1)])
    with pytest.raises(Refusal) as refused:
        pantry.undo(dated)
    assert (refused.value.reason, refused.value.details["food"].id) == ("pantry.undo_blocked", BUNS)


def test_a_use_is_not_undone_into_a_lot_that_has_become_some():
    pantry = stocked(item(BUNS, 6))
    pantry.take([item(BUNS, 2)])
    (used,) = drained(pantry)
    pantry.replace(used.after, used.after.but(quantity=SOME))
    with pytest.raises(Refusal, match="undo_blocked"):
        pantry.undo([used])


def test_a_move_to_or_from_some_changes_by_some():
    some, two = lot(BUNS), lot(BUNS, 2)
    moves = Move(before=some), Move(after=some), Move(before=some, after=two), Move(before=two, after=some)
    assert {move.change for move in moves} == {item(BUNS)}


def test_a_ledger_that_begins_after_a_purchase_still_replays():
    at = datetime(2026, 3, 10, tzinfo=UTC)
    eaten = Entry(id="e", at=at, person="1", name="A", reason=Reason.USED, moves=(Move(before=lot(BUNS, 2)),))
    assert replay([eaten]) == {}
