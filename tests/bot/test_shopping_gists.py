"""Sentences that fit no template. Today is Tuesday 10 March 2026."""

import pytest


@pytest.fixture
async def anna(trattoria, anna):
    await anna.say("/add 1 l di latte, 500 g di macinato, 6 uova, 1 kg di riso")
    await anna.say("/buy burro")
    await trattoria.wait(hours=1)
    return anna


async def kitchen_of(person):
    export = await person.export()
    lots = {row["food"]: (row["place"], row["expires"]) for row in export["pantry"]}
    return lots, {row["food"] for row in export["shopping"]}, export["plan"]


@pytest.mark.parametrize(
    ("sentence", "listed"),
    [
        ("I should probably get some lemons", {"butter", "lemon"}),
        ("not much coffee left", {"butter", "coffee"}),
        ("domani devo comprare il caffè", {"butter", "coffee"}),
        ("mi segni l'aglio?", {"butter", "garlic"}),
        ("il burro toglilo dalla lista", set()),
        ("butter isn't needed any more", set()),
    ],
)
async def test_cues_in_any_order_change_the_list(anna, sentence, listed):
    lots, _, plan = await kitchen_of(anna)
    await anna.say(sentence)
    assert await kitchen_of(anna) == (lots, listed, plan)


@pytest.mark.parametrize(
    ("sentence", "milk"),
    [
        ("il latte lo congelo", ("freezer", "2026-06-08")),
        ("bunged the milk in the freezer", ("freezer", "2026-06-08")),
        ("latte aperto ieri", ("fridge", "2026-03-13")),
        ("il latte è da finire entro giovedì", ("fridge", "2026-03-12")),
        ("the milk is dated 20 March", ("fridge", "2026-03-20")),
    ],
)
async def test_cues_in_any_order_change_a_lot(anna, sentence, milk):
    await anna.say(sentence)
    assert (await kitchen_of(anna))[0]["milk"] == milk


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("do I need anything from the shop?", "☐"),
        ("il burro è in lista?", "☐"),
        ("che roba scade prima?", "Da usare presto"),
        ("quando mi scade il latte?", "17/03"),
        ("mi organizzi le cene?", "La settimana"),
    ],
)
async def test_a_question_gets_its_screen(anna, sentence, answer):
    assert answer in (await anna.say(sentence)).text


@pytest.mark.parametrize(
    "sentence",
    [
        "don't put milk on the list",
        "never buy garlic",
        "should I buy milk",
        "maybe get some lemons",
        "Dave needs eggs",
        "did I open the milk",
        "I didn't freeze the mince",
        "I need to freeze the mince",
        "keep the eggs for Friday",
        "take the butter out",
        "I should get some sleep",
        "I have a plan",
        "ci vuole troppo sale",
        "cena veloce per 3",
        "devo congelare il macinato",
        "devo comprare il latte?",
        "non comprare mai l'aglio",
        "ci vuole pazienza",
        "puoi aggiungere il sale?",
        "è avanzato del tempo",
    ],
)
async def test_a_denial_a_doubt_or_an_intention_changes_nothing(anna, sentence):
    before = await kitchen_of(anna)
    await anna.say(sentence)
    assert await kitchen_of(anna) == before
