"""Sentences whose meaning depends on the pantry, or on what was said before."""

from datetime import date

import pytest

STOCK = {"egg": 10, "milk": 1000, "apple": 6, "butter": 250}


@pytest.fixture
async def anna(trattoria):
    anna = trattoria.person()
    await anna.say("/add 10 uova, 1 l di latte, 6 mele, 250 g di burro")
    await trattoria.wait(minutes=10)
    return anna


def but(**changes):
    return {food: amount for food, amount in (STOCK | changes).items() if amount}


@pytest.mark.parametrize(
    ("said", "stock"),
    [
        (["ate the last 2 apples"], but(apple=0)),
        (["used a quarter of the milk"], but(milk=750)),
        (["ho usato metà burro"], but(butter=125)),
        (["il latte è a metà"], but(milk=500)),
        (["ho usato 600 ml di latte", "ho finito la bottiglia di latte"], but(milk=0)),
        (["ho preso 2 uova dal frigo"], but(egg=8)),
        (["metti le uova a 6"], but(egg=6)),
        (["quante uova ho?", "ne ho usate 2"], but(egg=8)),
        (["/add 2 uova", "ne ho usate 3"], but(egg=9)),
        (["any milk?", "just finished it"], but(milk=0)),
        (["how many eggs?", "no, there are 6"], but(egg=6)),
        (["ho comprato 6 uova", "le ho buttate", "sì"], but()),
        (["ho usato 2 uova", "anzi 3"], but(egg=7)),
        (["used 2 eggs", "3*", "sorry, 4"], but(egg=6)),
        (["used 2 eggs and 50 g of butter", "actually I used 3 eggs"], but(egg=7, butter=200)),
        (["used 2 eggs", "sorry, I used 2 more eggs"], but(egg=6)),
        (["bought 4 pears", "not pears, apples"], but(apple=10)),
        (["ho usato 2 uova", "e 100 g di burro"], but(egg=8, butter=150)),
        (["/add 1 kg di riso", "e 2 uova"], but(egg=12, rice=1000)),
        (["ho usato le uova", "2", "anzi 3"], but(egg=7)),
        (["bought 2 l of milk and used half the milk"], but(milk=1500)),
        (["bought 2 pears and used 2 eggs", "sorry, 3"], but(pear=2, egg=7)),
        (["ho usato le mele", "tutte"], but(apple=0)),
        (["ho usato il burro", "100"], but(butter=150)),
        (["ho usato 200 ml di latte", "ho usato il latte", "metà"], but(milk=400)),
        (["there's no milk", "yes"], but(milk=0)),
        (["butter's finished, tossed the apples", "wait no we still have the apples"], but(butter=0)),
        (["tossed the milk and bought a new litre"], but()),
        (["/add 1 pane di Giulia, 500 g di pane", "sì", "il pane di Giulia è finito"], but(bread=500)),
        (["/add 1 jar of zorblax", "zorblax is peanut butter", "finished the peanut butter"], but()),
        (["/add 1 vasetto di bagnetto", "ho finito il bagnetto"], but()),
    ],
)
async def test_a_sentence_is_read_against_the_pantry_and_the_last_message(anna, said, stock):
    for words in said:
        await anna.say(words)
    assert await anna.stock() == stock


@pytest.mark.parametrize(
    "said",
    [
        ["ne ho usate 2"],
        ["quanto latte c'è?", "ne ho usati 2"],
        ["abbiamo uova e mele?", "ne ho usate 2"],
        ["quante uova ho?", "abbiamo latte e burro?", "le ho finite"],
        ["there's no milk", "no"],
        ["Dunno used 2 eggs"],
        ["ho finito le uova sode"],
        ["put 3 apples in the bowl"],
        ["I have 2 eggs for breakfast"],
        ["aggiungi 2 uova all'impasto"],
        ["c'è del tonno"],
        ["any tuna?", "got it"],
        ["out of milk, allegedly"],
        ["got some apples to use up"],
    ],
)
async def test_what_could_mean_something_else_changes_nothing(anna, said):
    for words in said:
        await anna.say(words)
    assert await anna.stock() == STOCK


async def test_a_correction_of_something_long_ago_is_not_booked_on_top_of_it(trattoria, anna):
    await anna.say("ho usato 2 uova")
    await trattoria.wait(hours=1)
    await anna.say("in realtà ho usato 3 uova")
    assert await anna.stock() == but(egg=8)


async def test_a_food_that_was_asked_about_long_ago_is_no_longer_the_topic(trattoria, anna):
    await anna.say("quante uova ho?")
    await trattoria.wait(minutes=20)
    await anna.say("le ho finite")
    assert await anna.stock() == STOCK


async def test_words_that_may_be_about_an_open_question_correct_nothing(anna):
    await anna.say("ho usato 2 uova")
    await anna.say("there's no milk")
    await anna.say("sorry, 3")
    assert await anna.stock() == but(egg=8)


async def test_a_statement_that_may_be_a_question_is_answered_or_offered(anna):
    assert (await anna.say("c'è del latte")).text == "• 1 l di latte"
    await anna.tap((await anna.say("c'è del tonno")).card)
    assert "tuna" in await anna.stock()


@pytest.mark.parametrize("words", ["ho buttato delle mele", "chucked the rotten apples", "binned a few apples"])
async def test_throwing_some_away_asks_how_many(anna, words):
    (question,) = await anna.say(words)
    assert await anna.stock() == STOCK
    await anna.tap(question, "2 ")
    assert await anna.stock() == but(apple=4)


async def test_throwing_away_the_milk_spares_the_fresh_carton_unless_told(trattoria, anna):
    await trattoria.wait(days=5)
    await anna.say("ho comprato 2 l di latte")
    await anna.tap((await anna.say("ho buttato il latte"))[0], "1 l")
    assert await anna.stock() == but(milk=2000)
    await anna.say("/undo")
    await anna.tap((await anna.say("ho buttato il latte"))[0], "Tutto")
    assert await anna.stock() == but(milk=0)


async def test_what_is_finished_in_the_freezer_stays_in_the_fridge(anna):
    await anna.say("/add 100 g di burro in freezer")
    await anna.say("ho finito il burro in freezer")
    assert await anna.stock() == STOCK


@pytest.mark.parametrize(("button", "apples"), [("negozio", 7), ("dispensa", 5)])
async def test_one_apple_taken_may_be_from_the_shop_or_the_bowl(anna, button, apples):
    await anna.tap((await anna.say("ho preso una mela"))[0], button)
    assert await anna.stock() == but(apple=apples)


async def test_half_a_kilo_of_lentils_may_be_dried(anna):
    await anna.tap((await anna.say("/add 500 g di lenticchie"))[-1], "secche")
    assert await anna.stock() == but(dried_lentil=500)


async def test_two_amounts_are_two_plain_buttons(anna):
    assert (await anna.say("ho usato 2 o 3 uova"))[0].labels[:2] == ["2 uova", "3 uova"]


async def test_what_was_bought_on_saturday_is_three_days_old_on_tuesday(anna):
    await anna.say("sabato ho comprato 2 mozzarelle")
    await anna.say("ho comprato 1 mozzarella")
    older, newer = (row["expires"] for row in (await anna.export())["pantry"] if row["food"] == "mozzarella")
    assert (date.fromisoformat(newer) - date.fromisoformat(older)).days == 3


async def test_vegetables_are_whatever_is_neither_fruit_nor_herb(anna):
    await anna.say("/add 2 zucchine, basilico")
    assert (await anna.say("che verdure abbiamo?")).text == "• 2 zucchine"


async def test_an_echo_says_what_is_left_and_what_was_paid(anna):
    assert "2 uova (ora 8)" in (await anna.say("ho usato 2 uova")).text
    assert "pagato 2,50" in (await anna.say("ho comprato 6 uova a 2,5 €")).text


async def test_which_pasta_was_used_is_followed_by_how_much(anna):
    await anna.say("/add 500 g di spaghetti, 500 g di penne")
    await anna.tap((await anna.say("ho usato la pasta"))[0], "penne")
    await anna.say("200 g")
    assert await anna.stock() == but(spaghetti=500, penne=300)


async def test_a_slip_in_a_question_is_answered_but_a_name_is_no_food(anna):
    await anna.say("/add 2 zucchine, 500 g di pollo")
    assert "2 zucchine" in (await anna.say("abbiamo zuchine?")).text
    assert "pollo" not in (await anna.say("c'è Paolo?")).text


async def test_what_came_from_two_batches_is_undone_as_one_amount(trattoria, anna):
    await trattoria.wait(days=2)
    await anna.say("/add 6 uova")
    await anna.say("/use 12 uova")
    assert (await anna.say("/undo")).text.endswith(": +12 uova")


async def test_a_word_before_a_verb_is_a_name_where_someone_of_the_house_has_it(trattoria):
    priya = trattoria.person("Priya", "en")
    await priya.say("Priya bought 4 pears")
    question = await priya.say("Kinda bought 2 pears")
    assert await priya.stock() == {"pear": 4}
    await priya.tap(question.card)
    assert await priya.stock() == {"pear": 6}


@pytest.mark.parametrize(
    ("said", "lots"),
    [
        (["bought 2 kg of pork and froze half"], [("freezer", 1000), ("fridge", 1000)]),
        (["bought 2 kg of pork, it's in the freezer"], [("freezer", 2000)]),
        (["put 3 portions of dal in the freezer", "had one of the dal from the freezer"], [("freezer", 2)]),
        (["/add 1 kg of pork", "I threw the pork in the freezer", "yes"], [("freezer", 1000)]),
        (["/add 500 g di macinato in freezer", "ho tirato fuori il macinato"], [("fridge", 500)]),
        (["ho preso 8 salsicce, 3 le ho congelate"], [("freezer", 3), ("fridge", 5)]),
        (["/leftovers 8 portions of chili", "ate 2 servings and froze the other 6"], [("freezer", 6)]),
        (["4 servings of dal left, 1 in the fridge and 3 in the freezer"], [("freezer", 3), ("fridge", 1)]),
    ],
)
async def test_food_ends_up_where_it_was_said_to_go(anna, said, lots):
    for words in said:
        await anna.say(words)
    new = [lot for lot in (await anna.export())["pantry"] if lot["food"] not in STOCK]
    assert sorted((lot["place"], lot["amount"]) for lot in new) == lots


async def test_a_sum_after_a_shop_is_not_the_price_of_its_last_food(anna):
    assert "paid" not in (await anna.say("I just got 18 eggs, 2 lb of cheddar and 6 bagels. $142")).text
    assert "142" in (await anna.say("/report")).text
