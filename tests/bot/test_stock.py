from datetime import date
from fractions import Fraction

import pytest

from tests.rig.model import call


async def test_a_booking_is_echoed_and_its_button_undoes_it_once(anna):
    await anna.say("/add 4 uova")
    (echo,) = await anna.say("ho comprato 6 uova e un litro di latte")
    assert "6 uova (ora 10)" in echo.text
    assert "1 l di latte" in echo.text
    undo = echo.button("Annulla")
    await anna.tap(echo, undo)
    await anna.tap(echo, undo)
    assert await anna.stock() == {"egg": 4}
    assert "Annullato da Anna" in echo.text


async def test_saying_again_what_is_there_does_not_double_it(anna):
    await anna.say("ho 6 uova")
    assert "non cambia niente" in (await anna.say("ho 6 uova")).text
    await anna.say("sono rimaste 2 uova")
    assert await anna.stock() == {"egg": 2}


async def test_what_is_short_is_named_and_nothing_is_taken(anna):
    await anna.say("/add 2 uova, 1 l di latte")
    assert "3 uova: in casa solo 2" in (await anna.say("/usa 200 ml di latte, 3 uova")).text
    assert "quel numero" in (await anna.say("/usa 200 ml di latte, 1/0 uova")).text
    assert await anna.stock() == {"egg": 2, "milk": 1000}


async def test_pieces_stay_pieces_when_a_weight_is_taken(anna):
    await anna.say("/add 2 zucchine")
    await anna.say("/use 100 g di zucchine")
    (row,) = (await anna.export())["pantry"]
    assert row["unit"] == "piece"
    assert 1 < Fraction(str(row["amount"])) < 2


async def test_a_typo_is_asked_about_and_the_rest_is_booked(anna):
    question = (await anna.say("/add 6 uova, 2 zuchine"))[-1]
    assert await anna.stock() == {"egg": 6}
    await anna.tap(question, "2 zucchine")
    assert await anna.stock() == {"egg": 6, "courgette": 2}
    assert question.labels == ["↩️ Annulla"]


async def test_a_food_that_is_asked_about_does_not_hold_up_the_others(anna):
    await anna.say("/add 6 uova, 500 g di spaghetti, 500 g di penne")
    (question,) = await anna.say("ho usato 2 uova e 100 g di pasta")
    assert await anna.stock() == {"egg": 4, "spaghetti": 500, "penne": 500}
    await anna.tap(question, "penne")
    assert await anna.stock() == {"egg": 4, "spaghetti": 500, "penne": 400}
    await anna.say("/undo")
    assert await anna.stock() == {"egg": 6, "spaghetti": 500, "penne": 500}


async def test_a_yes_to_the_model_takes_what_is_sure_even_if_the_next_question_is_ignored(anna, model):
    await anna.say("/add 1 l di latte, 4 yogurt, 300 g di fette biscottate")
    foods = ["200 ml di latte", "2 yogurt", "un po' di fette biscottate"]
    before = await anna.stock()
    model.will("ubaldo", call("record_stock", what="used", foods=foods))
    await anna.say("Stamattina i ragazzi hanno fatto razzia")
    assert await anna.stock() == before
    assert "che quantità" in (await anna.say("sì")).text
    assert await anna.stock() == before | {"milk": 800, "yogurt": 2}


async def test_the_model_notes_a_new_food_at_once_and_recounts_only_after_a_yes(anna, model):
    await anna.say("/add 6 uova")
    model.will("ubaldo", call("record_stock", what="have", foods=["2 uova", "3 mele"]))
    await anna.say("Ho dato una sbirciata")
    assert await anna.stock() == {"egg": 6, "apple": 3}
    await anna.say("sì")
    assert await anna.stock() == {"egg": 2, "apple": 3}


@pytest.mark.parametrize(
    "words", ["/add 2 uova", "ho 3 uova", "sono rimaste 2 uova", "/use 2 uova", "ho finito le uova", "/waste 2 uova"]
)
async def test_every_change_to_the_stock_is_undone(anna, words):
    await anna.say("/add 6 uova")
    await anna.say(words)
    assert await anna.stock() != {"egg": 6}
    await anna.say("/undo")
    assert await anna.stock() == {"egg": 6}


async def test_the_history_takes_no_grams_from_tins(anna):
    await anna.say("/add 240 g di ceci")
    await anna.say("ho 3 barattoli di ceci")
    assert "segnato\n+3 barattoli di ceci\n−240 g di ceci" in (await anna.say("/history")).text


async def test_used_with_no_amount_is_a_question(anna):
    await anna.say("/add 1 l di latte")
    (question,) = await anna.say("ho usato il latte")
    assert await anna.stock() == {"milk": 1000}
    await anna.tap(question, "Finito")
    assert await anna.stock() == {}


async def test_a_bare_command_asks_and_takes_the_answer(anna):
    await anna.say("/add")
    await anna.say("6 uova")
    await anna.say("/use")
    await anna.say("2 uova")
    assert await anna.stock() == {"egg": 4}


@pytest.mark.parametrize("words", ["ho fame da lupi", "non ho comprato 6 uova", "magari le uova", "cosa c'è in frigo?"])
async def test_after_a_bare_command_other_talk_is_not_groceries(anna, words):
    await anna.say("/add")
    await anna.say(words)
    assert await anna.stock() == {}


async def test_undo_walks_back_and_says_where_a_later_change_is_in_the_way(trattoria):
    anna, marco = await trattoria.group(trattoria.person(), trattoria.person("Marco"))
    await anna.say("/add 6 uova")
    await anna.say("/add 3 mele")
    await marco.say("/use 1 uovo")
    await anna.say("/undo")
    assert "Non posso annullare" in (await anna.say("/undo")).text
    assert await anna.stock() == {"egg": 5}
    history = (await anna.say("/storico")).text
    assert "Marco · usato\n−1 uovo" in history
    assert "Anna · annullato\n−3 mele" in history


async def test_a_question_about_one_food_is_answered_from_the_stock(anna):
    await anna.say("/add 6 uova, 500 g di spaghetti")
    assert (await anna.say("quante uova ho?")).text == "• 6 uova"
    assert "spaghetti" in (await anna.say("abbiamo della pasta?")).text
    assert "niente" in (await anna.say("c'è il latte?")).text


async def test_a_long_pantry_is_paged_in_place(anna):
    await anna.say("/add " + "\n".join(f"1 vasetto di salsa della zia {a}{b}ina" for a in "bcdfglm" for b in "aeiou"))
    (page,) = await anna.say("/pantry")
    first = page.text
    await anna.tap(page, "2/2")
    assert (first.count("•"), page.text.count("•")) == (23, 12)


async def test_peoples_text_stays_text(anna):
    assert "<b>a&b" in (await anna.say("/add 1 vasetto di salsa <b>a&b della zia")).text


async def test_a_third_is_exported_exactly(anna):
    await anna.say("/add 1/3 di zucchina, 0,25 g di zafferano")
    assert [row["amount"] for row in (await anna.export())["pantry"]] == ["1/3", 0.25]


async def test_the_model_may_add_but_needs_a_tap_to_take(anna, model):
    model.will("ubaldo", call("record_stock", what="bought", foods=["6 uova"]))
    await anna.say("Il contadino è stato generoso")
    for what in ("have", "used", "finished", "wasted"):
        model.will("ubaldo", call("record_stock", what=what, foods=["2 uova"]))
        card = (await anna.say("Il gatto ne ha combinata una")).card
        assert await anna.stock() == {"egg": 6}
    await anna.tap(card)
    assert await anna.stock() == {"egg": 4}


async def test_a_button_works_only_in_its_own_chat(trattoria, anna):
    eve = trattoria.person("Eve")
    (hers,), (decoy,) = await anna.say("/add 6 uova"), await eve.say("/add 6 uova")
    for data in (hers.button("danger"), {"callback_data": "é:undo:0"}):
        assert "non è per te" in (await eve.tap(decoy, data)).text
    assert await anna.stock() == await eve.stock() == {"egg": 6}


@pytest.mark.parametrize("words", ["ho usato metà del latte", "we drank half of the milk"])
async def test_half_of_a_food_is_half_of_what_is_there(anna, words):
    await anna.say("/add 1,5 l di latte")
    await anna.say(words)
    assert await anna.stock() == {"milk": 750}


@pytest.mark.parametrize(
    ("first", "then", "left"),
    [
        ("ho comprato 6 mele", "no, erano 8", {"apple": 8}),
        ("got 6 apples", "actually make that 8", {"apple": 8}),
        ("/add 6 apples", "sorry, I meant pears", {"pear": 6}),
        ("/add 6 mele, 1 kg di riso", "no, erano 500 g di riso", {"apple": 6, "rice": 500}),
        ("/add 6 mele, 2 pere", "no, erano 8", {"apple": 6, "pear": 2}),
        ("/add 1 kg di riso", "no, erano 2", {"rice": 1000}),
        ("/add 6 mele", "no, era uno scherzo", {"apple": 6}),
    ],
)
async def test_the_last_booking_is_put_right_only_where_it_is_clear_how(anna, first, then, left):
    await anna.say(first)
    await anna.say(then)
    assert await anna.stock() == left


async def test_a_correction_comes_too_late_after_a_while(trattoria, anna):
    await anna.say("/add 6 mele")
    await trattoria.wait(minutes=6)
    await anna.say("no, erano 8")
    assert await anna.stock() == {"apple": 6}


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("oops, undo that", None),
        ("annulla, ho sbagliato", None),
        ("picked up 2 apples on the way home", 8),
        ("ho dovuto buttare due mele, erano marce", 4),
        ("i bambini si sono mangiati due mele", 4),
        ("comprate altre 6 mele", 12),
        ("scusa, ho comprato 2 mele?", 6),
        ("ricordati che forse ho usato 2 mele", 6),
    ],
)
async def test_an_aside_changes_nothing_in_a_sentence(anna, words, left):
    await anna.say("/add 6 mele")
    await anna.say(words)
    assert (await anna.stock()).get("apple") == left


@pytest.mark.parametrize(
    "words",
    [
        "ho altre 2 uova",
        "i have 2 extra eggs",
        "2 uova",
        "ho 2 uova sode",
        "ho 2 uova che scadono domani",
        "sono avanzate 2 uova",
    ],
)
async def test_a_count_that_may_be_of_only_some_is_asked_about(anna, words):
    await anna.say("/add 12 uova")
    (question,) = await anna.say(words)
    assert await anna.stock() == {"egg": 12}
    await anna.tap(question, question.buttons[1])
    assert await anna.stock() == {"egg": 14}


async def test_a_recount_says_what_there_was(anna):
    await anna.say("/add 12 uova")
    assert "2 uova (prima 12)" in (await anna.say("ho 2 uova")).text


@pytest.mark.parametrize("answer", ["2", "2 uova", "due"])
async def test_the_answer_to_how_much_is_what_was_used(anna, answer):
    await anna.say("/add 12 uova")
    await anna.say("ho usato delle uova")
    await anna.say(answer)
    assert await anna.stock() == {"egg": 10}


async def test_yes_to_a_typo_answers_the_typo_and_cooks_nothing(anna):
    await anna.say("/add 6 uova")
    await anna.say("/cook")
    await anna.say("ho comprato 3 zuchine")
    await anna.say("sì")
    assert await anna.stock() == {"egg": 6, "courgette": 3}


@pytest.mark.parametrize("words", ["used all but 2 eggs", "ho comprato uova 2,50", "used 2 eggs or so I think"])
async def test_what_only_looks_like_a_booking_books_nothing(anna, words):
    await anna.say("/add 12 uova")
    await anna.say(words)
    assert await anna.stock() == {"egg": 12}


async def test_pounds_after_for_are_money(trattoria):
    tom = trattoria.person("Tom", "en")
    await tom.say("bought chicken for 5 pounds and 1 pound of rice")
    assert await tom.stock() == {"chicken": None, "rice": Fraction("453.59237")}


async def test_what_was_bought_yesterday_keeps_a_day_less(anna):
    await anna.say("ieri ho comprato 300 g di macinato")
    await anna.say("ho comprato 300 g di macinato")
    first, second = (date.fromisoformat(row["expires"]) for row in (await anna.export())["pantry"])
    assert (second - first).days == 1


async def test_a_food_that_is_there_under_a_longer_name_is_asked_about(anna):
    await anna.say("/add 200 g di salmone affumicato")
    await anna.tap((await anna.say("è finito il salmone"))[0], "affumicato")
    assert await anna.stock() == {}


async def test_a_count_in_two_places_counts_each(anna):
    await anna.say("/add 500 g di pollo in freezer")
    await anna.say("abbiamo 200 g di pollo in frigo e 500 g di pollo in freezer")
    assert await anna.stock() == {"chicken": 700}


@pytest.mark.parametrize(
    ("had", "counted", "food"),
    [
        ("3 lb green onions", "1 bunch green onions", "spring_onion"),
        ("30 oz pinto beans", "1 can pinto beans", "pinto_beans"),
    ],
)
async def test_a_count_in_another_unit_leaves_just_that(trattoria, had, counted, food):
    bob = trattoria.person("Bob", "en")
    await bob.say(f"/add {had}")
    assert "(was " in (await bob.say(f"I have {counted}")).text
    assert food in await bob.stock()
