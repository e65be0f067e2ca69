import pytest

from tests.rig import groups
from tests.rig.model import call


async def written(seat, text):
    message = seat.message(text, date=int(seat.place.now.timestamp()))
    await seat.place.push(message=message)
    await seat.answers()
    return message


@pytest.mark.parametrize(
    ("first", "edited", "stock"),
    [
        ("/add 6 uova", "/add 4 uova", {"egg": 14}),
        ("ho comprato 6 uova", "ho comprato 6 mele", {"egg": 10, "apple": 6}),
        ("I used 2 eggs", "I used 9 eggs", {"egg": 1}),
        ("/add 2 uova", "/use 2 uova", {"egg": 8}),
        ("sono rimaste 3 uova", "sono rimaste 10 uova", {"egg": 10}),
        ("/use 20 uova", "/use 2 uova", {"egg": 8}),
        ("/use 2 uova", "/use 20 uova", {"egg": 8}),
        ("/add 2 uova", "/add -2 uova", {"egg": 12}),
        ("ho comprato 2 uova", "boh, vedremo", {"egg": 12}),
        ("/add 2 uova", "/cook", {"egg": 10}),
        ("ho 4 mele, cosa cucino?", "ho 5 mele, cosa cucino?", {"egg": 10, "apple": 5}),
    ],
)
async def test_an_edit_corrects_its_booking_or_leaves_it_standing(anna, first, edited, stock):
    await anna.say("/add 10 uova")
    assert await groups.edit(anna, await written(anna, first), edited)
    assert await anna.stock() == stock


async def test_a_message_can_be_edited_again_and_then_undone(anna):
    message = await written(anna, "/add 6 uova")
    await groups.edit(anna, message, "/add 4 uova")
    await groups.edit(anna, message, "/add 5 uova")
    assert await anna.stock() == {"egg": 5}
    await anna.say("/undo")
    await groups.edit(anna, message, "/add 5 uova")
    assert await anna.stock() == {}


async def test_an_edit_that_changes_no_amount_is_passed_over(anna):
    assert not await groups.edit(anna, await written(anna, "ho comprato 6 uova"), "Ho comprato 6 uova!")
    assert len((await anna.export())["ledger"]) == 1


async def test_six_eggs_can_become_four_after_three_were_eaten_but_not_two(anna):
    message = await written(anna, "/add 6 uova")
    await anna.say("/use 3 uova")
    assert "Non posso annullare" in (await groups.edit(anna, message, "/add 2 uova")).text
    await groups.edit(anna, message, "/add 4 uova")
    assert await anna.stock() == {"egg": 1}


async def test_an_edited_answer_keeps_the_verb_of_its_question(anna):
    await anna.say("/add 10 uova")
    await anna.say("/use")
    await groups.edit(anna, await written(anna, "2 uova"), "3 uova")
    assert await anna.stock() == {"egg": 7}


async def test_what_the_model_booked_is_read_by_it_again(anna, model):
    model.will("ubaldo", [call("record_stock", what="bought", foods=["6 uova"])])
    message = await written(anna, "la vicina ci ha regalato sei delle sue uova")
    model.will("ubaldo", [call("record_stock", what="bought", foods=["4 uova"])])
    await groups.edit(anna, message, "la vicina ci ha regalato quattro delle sue uova")
    assert await anna.stock() == {"egg": 4}


async def test_what_was_booked_in_another_household_is_not_booked_again(trattoria, casa):
    message = await written(casa.marco_alone, "/add 6 uova")
    await trattoria.wait(minutes=1)
    await casa.marco_alone.tap((await groups.link(casa.marco_alone, casa.marco)).card)
    await groups.edit(casa.marco_alone, message, "/add 4 uova")
    assert await casa.anna.stock() == {"egg": 6}


@pytest.mark.parametrize("taps_first", [True, False])
async def test_a_slip_that_is_both_edited_and_answered_is_booked_once(anna, taps_first):
    message = await written(anna, "/add 6 zuchine")
    question = anna.shown[-1]
    choice = question.buttons[0]
    if taps_first:
        await anna.tap(question, choice)
    await groups.edit(anna, message, "/add 6 zucchine")
    await anna.tap(question, choice)
    assert await anna.stock() == {"courgette": 6}


async def test_an_edit_that_the_model_only_talks_about_leaves_the_booking_standing(anna, model):
    message = await written(anna, "ho comprato 6 uova")
    model.will("ubaldo", "Vedremo.")
    await groups.edit(anna, message, "chissà come andrà a finire")
    assert await anna.stock() == {"egg": 6}


async def test_an_edit_that_would_lift_an_allergy_waits_for_a_yes(anna):
    told = await written(anna, "/allergy sesamo")
    seen = await groups.edit(anna, told, "/add 6 uova")
    assert ((await anna.export())["person"]["restrictions"]["allergens"], await anna.stock()) == (["sesame"], {})
    await anna.tap(seen.card)
    assert ((await anna.export())["person"]["restrictions"]["allergens"], await anna.stock()) == ([], {"egg": 6})
