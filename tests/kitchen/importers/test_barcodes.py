import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from kitchen.food import Allergen, Origin
from kitchen.grammar.labelling import wants_a_label
from kitchen.importers.barcodes import FIELDS, barcodes_in, product_of
from kitchen.importers.products import ONE_PACK, barcode
from kitchen.quantity import Quantity
from kitchen.restrictions import Restrictions
from tests.rig.packs import photo

PASTA, JAM = "8001234567897", "96385074"


def seen(*codes, tilt=0):
    return barcodes_in(Image.open(io.BytesIO(photo(*codes, tilt=tilt))))


@pytest.mark.parametrize("tilt", [0, 20, 45, 70, 90, 135, 180])
def test_a_barcode_is_read_however_the_pack_is_held(tilt):
    assert seen(PASTA, tilt=tilt) == [PASTA]


def test_every_pack_in_a_photo_is_read_and_a_upc_is_its_ean():
    assert sorted(seen(JAM, "036000291452")) == ["0036000291452", JAM]


def test_the_codes_on_receipts_and_books_are_not_products():
    assert seen("2001234567893", "9780306406157") == seen() == []


def test_a_wrong_check_digit_is_no_barcode():
    assert [barcode(digits) for digits in (PASTA, "0" + PASTA, "8001234567890", "00000000", "12")] == [
        PASTA,
        PASTA,
        *[None] * 3,
    ]


def test_a_product_that_the_catalogue_knows_is_that_food_with_the_pack_s_label():
    facts = {"product_name": "Rossi Spaghetti", "brands": "Rossi, Gruppo Rossi", "quantity": "0,5 kg ℮"}
    facts |= {
        "allergens_tags": ["en:gluten"],
        "traces_tags": ["en:soybeans"],
        "ingredients_analysis_tags": ["en:vegan"],
    }
    product = product_of(facts, "it")
    assert (product.food, product.name, product.pack) == ("spaghetti", "Rossi Spaghetti", Quantity.of(500, "g"))
    assert (product.label.allergens, product.label.origin) == ({Allergen.GLUTEN, Allergen.SOY}, Origin.PLANT)


@pytest.mark.parametrize(
    ("facts", "pack"),
    [
        ({"product_quantity": "750", "quantity": "75 cl"}, Quantity.of(750, "ml")),
        ({"product_quantity": 240, "product_quantity_unit": "g"}, Quantity.of(240, "g")),
        ({"quantity": "3 x 80 g"}, Quantity.of(240, "g")),
        ({"quantity": "6 pezzi"}, Quantity.of(6)),
        ({"quantity": "500"}, ONE_PACK),
        ({"quantity": "grande", "product_quantity": 0}, ONE_PACK),
    ],
)
def test_a_pack_has_its_size_or_is_one_of_unknown_size(facts, pack):
    assert product_of({"product_name": "Zuppotto"} | facts, "it").pack == pack


def test_no_allergens_is_believed_only_where_every_ingredient_was_recognised():
    facts = {"product_name": "Zuppotto", "allergens_tags": [], "traces_tags": ["en:nuts"]}
    assert product_of(facts, "it").label.allergens is None
    assert product_of(facts | {"ingredients_text": "x", "unknown_ingredients_n": 1}, "it").label.allergens is None
    assert product_of(facts | {"ingredients_text": "riso", "unknown_ingredients_n": 0}, "it").label.allergens == {
        "nuts"
    }


@pytest.mark.parametrize("field", ["allergens_tags", "traces_tags"])
@pytest.mark.parametrize("name", ["Zuppotto", "Spaghetti"])
def test_an_allergen_tag_that_cannot_be_read_makes_the_contents_unknown(name, field):
    facts = {"product_name": name, "brands": "Rossi", "ingredients_text": "x", "unknown_ingredients_n": 0}
    product = product_of(facts | {field: ["en:gluten", "de:Milch"]}, "it")
    assert wants_a_label(product.food, Restrictions(allergens={Allergen.MILK}), {product.food: product.label})


def test_traces_add_to_what_the_catalogue_knows():
    product = product_of({"product_name": "Spaghetti", "allergens_tags": ["en:none"], "traces_tags": ["en:nuts"]}, "it")
    assert (product.food, product.label.allergens) == ("spaghetti", {Allergen.NUTS})


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.dictionaries(
        st.sampled_from(FIELDS),
        st.integers() | st.text() | st.decimals(-9, 10**6, places=2) | st.lists(st.text() | st.just({})),
    )
)
def test_any_entry_gives_a_pack_that_can_be_booked_or_nothing(facts):
    product = product_of({"product_name": "Zuppotto"} | facts, "en")
    assert product is None or product.pack.amount > 0
