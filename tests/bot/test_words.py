"""Amounts as a cook says them."""

from datetime import date
from fractions import Fraction

import pytest

from bot.rendering.words import Words
from kitchen.lot import Item
from kitchen.quantity import Quantity, Unit


@pytest.mark.parametrize(
    ("language", "food", "amount", "unit", "said"),
    [
        ("it", "egg", "3/2", Unit.PIECE, "1 uovo e ½"),
        ("it", "egg", "5/2", Unit.PIECE, "2 uova e ½"),
        ("en", "egg", "3/2", Unit.PIECE, "1½ eggs"),
        ("en", "egg", "1/2", Unit.PIECE, "½ egg"),
        ("en", "chickpea", "2", Unit.CONTAINER, "2 tins of chickpeas"),
        ("en", "flour", "1/8", Unit.CUP, "⅛ cup of flour"),
        ("en", "sugar", "7/10", Unit.TBSP, "¾ tbsp of sugar"),
        ("en", "salt", "41/20", Unit.G, "2 g of salt"),
        ("it", "salt", "5/2", Unit.G, "2,5 g di sale"),
        ("en", "salt", "3/10", Unit.G, "0.3 g of salt"),
    ],
)
def test_a_portion(language, food, amount, unit, said):
    assert Words(language).of(Item(food=food, quantity=Quantity.of(Fraction(amount), unit))) == said


def test_a_day_has_no_zero_before_a_month_in_letters():
    assert [Words(language).of(date(2026, 4, 7)) for language in ("en", "it")] == ["7 Apr 2026", "07/04/2026"]
