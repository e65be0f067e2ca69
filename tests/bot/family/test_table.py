import json

import pytest

from tests.rig import groups
from tests.rig.model import call, draft
from tests.rig.people import Seat

PESTO = draft("Uova al pesto", ("uova", 2, "piece"), ("pesto", 40, "g"))


async def offers(seat, model, recipe, servings):
    model.usual = model.usual | {"chef": recipe | {"servings": servings}}
    return any(
        message.text.startswith(f"🍳 {recipe['title']}") and message.buttons for message in await seat.say("/cook")
    )


@pytest.fixture
async def stocked(model, casa):
    await casa.anna.say("/add 12 uova, 200 g di pesto")
    return casa


async def test_an_allergy_protects_the_table_when_a_linked_chat_asks_and_is_not_named(model, stocked):
    await groups.link(stocked.anna_alone, stocked.anna)
    assert await offers(stocked.anna_alone, model, PESTO, 2)
    card = stocked.anna_alone.shown[-1]
    await stocked.marco_alone.say("/allergy latte")
    refusal = (await stocked.anna_alone.tap(card)).text
    assert "pesto" in refusal
    assert "Marco" not in refusal
    assert not await offers(stocked.anna_alone, model, PESTO, 2)


async def test_the_group_is_warned_once_when_a_private_allergy_spoils_its_open_card(model, stocked):
    assert await offers(stocked.anna, model, PESTO, 2)
    before = len(stocked.anna.shown)
    for text in ("/allergy sesamo", "/allergy latte", "/allergy noci"):
        await stocked.marco_alone.say(text)
    (warning,) = stocked.anna.shown[before:]
    assert warning.text.endswith("pesto: non va bene per chi è a tavola")


async def test_whoever_is_out_is_not_cooked_for_until_tomorrow(trattoria, model, stocked):
    await stocked.marco_alone.say("/allergy latte")
    panel = (await stocked.anna.say("/dinner"))[-1]
    await stocked.anna.tap(panel, "Marco")
    assert "Fuori stasera: Marco" in panel.text
    assert await offers(stocked.anna, model, PESTO, 1)
    assert "Senza contare Marco" in stocked.anna.shown[-1].text
    await trattoria.wait(days=1)
    assert not await offers(stocked.anna, model, PESTO, 2)


async def test_a_card_is_withdrawn_when_the_one_it_would_harm_is_back(model, stocked):
    await stocked.marco_alone.say("/allergy latte")
    await groups.link(stocked.marco_alone, stocked.marco)
    await stocked.marco_alone.say("stasera non ci sono")
    assert await offers(stocked.anna, model, PESTO, 1)
    card = stocked.anna.shown[-1]
    await stocked.anna.say("Ubaldo, Marco torna per cena")
    assert not card.buttons


async def test_the_last_diner_cannot_be_sent_out(casa):
    await casa.anna.say("Ubaldo, stasera Marco non c'è")
    assert "Almeno uno" in (await casa.anna.say("Ubaldo, ceno fuori")).text


@pytest.mark.parametrize(
    ("text", "name", "needs", "regular"),
    [
        ("mio figlio Luca è allergico alle uova e al sedano", "Luca", {"allergens": ["celery", "eggs"]}, True),
        ("stasera c'è anche Sara, che è vegana", "Sara", {"diets": ["vegan"]}, False),
        ("viene a cena la nonna ed è celiaca", "Nonna", {"diets": ["gluten_free"]}, False),
        ("Pietro non può mangiare kiwi", "Pietro", {"foods": ["kiwi"]}, True),
        ("/ospite gino vegetariano, sesamo", "Gino", {"diets": ["vegetarian"], "allergens": ["sesame"]}, True),
        ("mio figlio di 6 anni è allergico al latte", "Figlio di Anna", {"allergens": ["milk"]}, True),
        ("viene Giulia che è allergica alle uova", "Giulia", {"allergens": ["eggs"]}, False),
        ("ho un ospite allergico al pesce", "Ospite", {"allergens": ["fish"]}, False),
        ("siamo in 2, uno è celiaco", "Ospite", {"diets": ["gluten_free"]}, False),
        ("a vegan friend is coming tonight", "Guest", {"diets": ["vegan"]}, False),
        ("Mark is coeliac", "Mark", {"diets": ["gluten_free"]}, True),
        ("aggiungi mia figlia Emma", "Emma", {}, True),
        ("my daughter Ella has a peanut allergy", "Ella", {"allergens": ["peanuts"]}, True),
        ("Tom is coming for dinner and he's vegetarian", "Tom", {"diets": ["vegetarian"]}, False),
        ("/guest Mary Jane tonight, lactose intolerant", "Mary Jane", {"diets": ["lactose_free"]}, False),
    ],
)
async def test_children_and_guests_are_added_in_plain_words(anna, text, name, needs, regular):
    await anna.say(text)
    (guest,) = (await anna.export())["guests"]
    assert (guest["name"], guest["regular"]) == (name, regular)
    assert {kind: sorted(held) for kind, held in guest["restrictions"].items() if held} == needs
    assert " 2" in (await anna.say("/table")).text


@pytest.mark.parametrize(
    "text",
    [
        "il ristorante è vegano",
        "il pane è senza glutine",
        "arriva il corriere",
        "Luca è allergico?",
        "who is vegan",
        "viene bene",
        "occhio che sono allergica alle arachidi",
        "mamma, sono allergica alle noci",
        "Purtroppo è allergico alle noci",
        "Careful, allergic to nuts",
        "aggiungi 2 uova",
        "Luca non è allergico alle noci",
        "Winter is coming",
        "a friend is coming for dinner",
    ],
)
async def test_other_sentences_seat_nobody(anna, text):
    await anna.say(text)
    assert (await anna.export())["guests"] == []


async def test_an_unnamed_guest_is_one_of_those_counted_and_leaves_nothing_to_the_next(trattoria):
    tom = trattoria.person("Tom", "en")
    await tom.say("4 of us, one is vegan")
    assert "I cook for 4" in (await tom.say("/table")).text
    await trattoria.wait(days=1)
    await tom.say("we have a guest who is coeliac")
    assert [guest["restrictions"]["diets"] for guest in (await tom.export())["guests"]] == [["gluten_free"]]


async def test_what_is_said_again_of_my_daughter_is_said_of_the_same_child(anna):
    for text in ("mia figlia è vegetariana", "mia figlia è allergica al sesamo", "Anna è allergica al sedano"):
        await anna.say(text)
    (child,) = (await anna.export())["guests"]
    assert (child["restrictions"]["diets"], child["restrictions"]["allergens"]) == (["vegetarian"], ["sesame"])


async def test_several_may_share_a_diet(anna):
    await anna.say("Luca e Sara sono vegani")
    assert [guest["restrictions"]["diets"] for guest in (await anna.export())["guests"]] == [["vegan"], ["vegan"]]


async def test_a_guest_counts_tonight_and_is_remembered_for_the_next_time(trattoria, model, stocked):
    await stocked.anna.say("Ubaldo, stasera viene Sara, allergica al latte")
    assert not await offers(stocked.anna, model, PESTO, 3)
    await trattoria.wait(days=1)
    assert await offers(stocked.anna, model, PESTO, 2)
    await stocked.anna.say("Ubaldo, stasera c'è Sara")
    assert not await offers(stocked.anna, model, PESTO, 3)


async def test_what_is_told_of_a_member_holds_until_that_member_drops_it(model, stocked):
    card = (await stocked.anna.say("Ubaldo, Marco è allergico al latte"))[0]
    assert "solo Marco" in (await stocked.anna.tap(card, "danger")).text
    assert not await offers(stocked.anna, model, PESTO, 2)
    await stocked.marco.tap((await stocked.marco.tap(card, "danger"))[-1], "danger")
    assert await offers(stocked.anna, model, PESTO, 2)


async def test_a_childs_allergy_is_dropped_only_by_a_tap(model, stocked):
    await stocked.anna.say("/guest Leo, vegetariano, allergico al latte")
    await stocked.anna.say("Ubaldo, Leo non è più allergico al latte")
    assert not await offers(stocked.anna, model, PESTO, 3)
    question = next(message for message in stocked.anna.shown if "in sospeso" in message.text)
    leo = (await stocked.anna.tap(question, "danger"))[-1]
    assert "vegetariano" in leo.text
    assert "latte" not in leo.text


async def test_other_words_after_a_question_are_not_taken_for_its_answer(wary):
    await wary.say("/label bagnetto della nonna")
    await wary.say("Ho comprato latte")
    await wary.say("/guest")
    await wary.say("Grazie")
    export = await wary.export()
    assert (export["labels"], export["guests"]) == ({}, [])


async def test_the_model_can_lay_a_place(model, anna):
    model.will(
        "ubaldo",
        [call("table", action="add_diners", people=[{"name": "Pia"}], needs={"allergies": ["sesamo", "kiwi"]})],
    )
    assert "sesamo e kiwi" in (await anna.say("passa la Pia, sai, quella del sesamo e dei kiwi")).text


async def test_guests_come_back_with_an_export(trattoria, anna):
    await anna.say("/add 2 uova")
    await anna.say("/guest Luca, allergico al sesamo")
    export, other = await anna.export(), trattoria.person()
    await other.tap((await other.say(document=other.upload(json.dumps(export).encode(), file_name="u.json"))).card)
    assert (await other.export())["guests"] == export["guests"]


RELISH = draft("Uova al bagnetto", ("uova", 2, "piece"), ("bagnetto della nonna", 30, "g"))


@pytest.fixture
async def wary(model, anna):
    await anna.say("/add 6 uova, 200 g di bagnetto della nonna")
    await anna.say("/allergy latte")
    assert not await offers(anna, model, RELISH, 1)
    return anna


async def test_an_unknown_food_is_served_once_words_say_what_it_holds(model, wary):
    question = (await wary.say("il bagnetto della nonna contiene acciughe e prezzemolo"))[-1]
    assert "Allergeni: pesce" in (await wary.tap(question, "Sì")).text
    assert await offers(wary, model, RELISH, 1)
    await wary.say("nel bagnetto della nonna c'è anche il parmigiano")
    assert not await offers(wary, model, RELISH, 1)


async def test_the_card_that_left_a_food_out_asks_what_it_holds(model, wary):
    form = (await wary.tap(wary.shown[-1], "cosa contiene"))[-1]
    await wary.tap(form, "pesce")
    assert not await offers(wary, model, RELISH, 1)
    said = await wary.tap(form)
    assert await offers(wary, model, RELISH, 1)
    await wary.tap(said[-1], "danger")
    assert not await offers(wary, model, RELISH, 1)


async def test_a_list_with_an_unknown_ingredient_labels_nothing(wary):
    assert "a metà non segno" in (await wary.say("il bagnetto della nonna contiene acciughe e sbrinzolo")).text
    assert (await wary.export())["labels"] == {}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Giulia può mangiare la pasta?", "che va bene: pasta senza glutine"),
        ("Giulia la carbonara la può mangiare?", "no, non per Giulia.\nDieta: senza glutine"),
        ("chi non può mangiare il salame?", "no, non per Sara.\nDieta: per la gravidanza"),
    ],
)
async def test_he_says_who_cannot_eat_a_food_or_a_dish_and_why(anna, question, answer):
    await anna.say("/add 500 g di pasta senza glutine")
    await anna.say("Giulia è celiaca e Sara è incinta")
    (said,) = await anna.say(question)
    assert answer in said.text


@pytest.fixture
async def after_daves_visit(trattoria):
    tom = trattoria.person("Tom", "en")
    await tom.say("/add 500 g pasta, 200 g pesto, 6 eggs")
    await tom.say("Dave is coming for dinner, he's allergic to nuts")
    await trattoria.wait(days=1)
    return tom


@pytest.mark.parametrize("text", ["for 2, dave's coming", "dave might pop by"])
async def test_a_known_guest_who_is_named_is_offered_a_place(after_daves_visit, text):
    assert "Dave" in (await after_daves_visit.say(text)).text
    await after_daves_visit.say("yes")
    assert "Tom and Dave" in (await after_daves_visit.say("/table")).text


async def test_a_card_keeps_to_the_allergy_of_a_guest_whom_its_message_names(after_daves_visit):
    assert "g of pesto" in (await after_daves_visit.say("/cook pasta with pesto")).text
    seen = await after_daves_visit.say("/cook pasta with pesto for dave")
    assert "count Dave in" in seen.text
    cards = [one.text for one in seen if "serves" in one.text]
    assert "g of pasta" in cards[-1] or "eggs" in cards[-1]
    assert "g of pesto" not in cards[-1]


async def test_a_guest_who_is_named_for_another_reason_is_not_asked_about(after_daves_visit):
    assert (await after_daves_visit.say("dave gave us 6 eggs")).text.endswith("6 eggs (now 12)")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("my sister jess is coming thursday, shes veggie", ["Jess"]),
        ("my friend tom is vegan", ["Tom"]),
        ("domani a cena vengono i nonni, la nonna Franca è celiaca", ["Nonna Franca", "Nonno"]),
    ],
)
async def test_visitors_do_not_move_in(anna, text, names):
    await anna.say(text)
    guests = (await anna.export())["guests"]
    assert sorted((one["name"], one["regular"]) for one in guests) == [(name, False) for name in names]
    assert sum(bool(one["restrictions"]["diets"]) for one in guests) == 1


async def test_a_number_told_with_a_later_visit_is_that_days(anna):
    assert "(per 6)" in (await anna.say("sabato vengono i suoceri, siamo in 6")).text
    assert "6" not in (await anna.say("/table")).text


async def test_a_hold_is_claimed_in_words_and_does_not_grow(trattoria):
    tom = trattoria.person("Tom", "en")
    await tom.say("last time tree nuts meant the hospital")
    await tom.say("the nut allergy is mine")
    exported = await tom.export()
    assert "holds" not in exported
    assert "Allergies: tree nuts" in (await tom.say("/me")).text


async def test_one_of_a_later_party_has_a_diet_on_that_day_only(trattoria):
    tom = trattoria.person("Tom", "en")
    assert "(for 5)" in (await tom.say("friends over tomorrow, 4 extra, one is gluten free")).text
    assert "I cook for one" in (await tom.say("/table")).text
    await trattoria.wait(days=1)
    assert "not for Guest" in (await tom.say("can everyone eat spaghetti?")).text


async def test_a_child_who_speaks_in_the_parents_group_has_one_place(trattoria, casa):
    await casa.anna.say("Ubaldo, mia figlia Sofia è vegetariana")
    await Seat(trattoria, trattoria.person("Sofia").user, casa.anna.chat).say("/dispensa")
    assert "Cucino per 3" in (await casa.anna.say("/tavola")).text
