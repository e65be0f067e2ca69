"""Amounts as a cook says them."""

import re
from datetime import date, time
from fractions import Fraction

import pytest

from bot.rendering.words import Words, messages
from kitchen import catalogue
from kitchen.lot import Item
from kitchen.quantity import Quantity, Unit
from kitchen.region import Dialect, Region, in_american

AMERICAN = Words("en", Dialect(Region.of("US")))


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


@pytest.mark.parametrize(
    ("language", "food", "amount", "name", "said"),
    [
        ("it", "cod", 8, "filetti di merluzzo", "8 filetti di merluzzo"),
        ("it", "fresh_tuna", 1, "tranci di tonno", "1 trancio di tonno"),
        ("en", "tea", 20, "tea bags", "20 tea bags"),
        ("en", "cod", 2, "", "2 fillets of cod"),
        ("it", "egg", 6, "eggs", "6 uova"),
        ("it", "aubergine", 1, "eggplants", "1 melanzana"),
        ("en", "courgette", 2, "zucchine", "2 courgettes"),
        ("it", "salmon", 3, "salmon fillets", "3 salmon fillets"),
        ("en", "cod", 1, "filetti di merluzzo", "1 filetto di merluzzo"),
        ("it", "courgette", 1, "zucchini", "1 zucchino"),
        ("it", "passata", 3, "passate", "3 bottiglie di passata"),
        ("it", "onion", 2, "Vidalia onions", "2 Vidalia onions"),
    ],
)
def test_a_given_name_is_counted_by_its_own_piece_and_the_catalogues_is_translated(language, food, amount, name, said):
    assert Words(language).of(Item(food=food, quantity=Quantity.of(amount), name=name)) == said


@pytest.mark.parametrize(
    ("british", "american"),
    [
        ("Eggy bread", "Savory French toast"),
        ("Chicken and prawn traybake", "Chicken and shrimp sheet-pan dinner"),
        (
            "Line a 20 cm tin, and cut the mince 2 cm thick.",
            "Line an 8-inch pan, and cut the ground meat ¾ inch thick.",
        ),
        ("Biscuits in mustard cream", "Biscuits in mustard cream"),
    ],
)
def test_the_cookbook_is_retold_for_an_american(british, american):
    assert AMERICAN.retold(british, []) == american


def test_an_american_reads_a_twelve_hour_clock():
    assert [words.of(time(18, 30)) for words in (AMERICAN, Words("en"))] == ["6:30 PM", "18:30"]


def test_no_message_or_food_reaches_an_american_in_british():
    british = re.compile(
        r"\b(\w+(avour|olour|litre)\w*|tin(s|ned)?|trolley|hob|mince|bin(ned)?|tick|courgettes?)\b", re.I
    )
    said = [in_american(str(message), "messages") for message in messages("en").values()]
    said += [AMERICAN.name(food) for food in catalogue.foods()]
    assert [text for text in said if british.search(re.sub(r"/\w+|\{\w+\}", "", text))] == []
