import pytest

from bot.access import owners_code
from tests.rig.model import Model, call

CHAT = "Raccontami qualcosa del tuo mestiere"


async def by_model(seat, model, *calls):
    model.will("ubaldo", list(calls))
    return await seat.say(CHAT)


async def prompt(seat, model):
    await seat.say(CHAT)
    return model.asked[-1][1]


async def person(seat):
    return (await seat.export())["person"]


async def test_one_sentence_puts_each_thing_in_its_scope_and_costs_no_model(anna, model):
    await anna.say("Sono Riccardo, sono vegetariano e stasera siamo in quattro")
    assert "4 persone" in (await anna.say("/cena")).text
    await anna.say("/new")
    assert "una persona" in (await anna.say("/cena")).text
    known = (await anna.say("cosa sai di me?")).text
    assert ("Riccardo" in known, "vegetariano" in known, model.asked) == (True, True, [])


async def test_one_change_keeps_the_rest_until_the_night(anna):
    await anna.say("/dinner 4 vegetariano")
    assert "6 persone · 30 min · vegetariano" in (await anna.say("siamo in sei e ho mezz'ora")).text
    assert "8 persone" in (await anna.say("Arrivano altri due")).text
    await anna.answers(hours=11)
    assert "una persona · 15 min\n" in (await anna.say("/dinner")).text


async def test_a_maybe_changes_nothing_until_a_yes_and_then_only_once(anna):
    question = (await anna.say("Forse arrivano altri due"))[-1]
    yes = question.button("success")
    assert (await anna.export())["tonight"]["diners"] is None
    await anna.tap(question, yes)
    await anna.tap(question, yes)
    assert (await anna.export())["tonight"]["diners"] == 3


async def test_a_yes_to_a_maybe_does_not_cook_the_open_card(anna):
    await anna.say("/add 12 uova")
    await anna.say("/cook")
    await anna.say("forse siamo in due")
    assert "2 persone" in (await anna.say("sì")).text
    assert await anna.stock() == {"egg": 12}


async def test_yesterdays_maybe_does_not_lay_todays_table(anna):
    question = (await anna.say("forse siamo in sei"))[-1]
    await anna.answers(hours=24)
    assert "un'altra cena" in (await anna.tap(question)).text


@pytest.mark.parametrize("said", ["sono Ugo e siamo in zero", "sono Ugo, siamo in 900", "sono Ugo e ho -5 minuti"])
async def test_an_absurd_number_is_refused_and_the_rest_is_done(anna, said):
    assert "com'era" in (await anna.say(said)).text
    export = await anna.export()
    assert (export["person"]["name"], export["tonight"]["diners"], export["tonight"]["minutes"]) == ("Ugo", None, None)


async def test_stock_diners_and_a_request_fit_in_one_message(anna):
    seen = await anna.say("ho 12 uova, siamo in 3, cosa cucino?")
    assert "per 3" in seen.card.text


async def test_an_open_card_that_no_longer_fits_is_replaced(anna):
    await anna.say("/add 12 uova")
    first = (await anna.say("/cook")).card
    second = (await anna.say("siamo in tre")).card
    assert (first.buttons, "per 3" in second.text) == ([], True)


async def test_the_models_change_replaces_the_card_too(anna, trattoria):
    await anna.say("/add 12 uova")
    first = (await anna.say("/cook")).card
    model = (await trattoria.start(Model())).model
    seen = await by_model(anna, model, call("update_dinner", diners=2))
    assert (first.buttons, "per 2" in seen.card.text) == ([], True)


async def test_the_panels_buttons_set_tonight(anna):
    panel = (await anna.say("/dinner"))[-1]
    for label in ("+ uno", "45 min", "vegano", "senza glutine"):
        await anna.tap(panel, label)
    assert "2 persone · 45 min · vegano · senza glutine" in panel.text
    question = (await anna.tap(panel, "✓ vegano"))[-1]
    assert "2 persone · 45 min · senza glutine" in (await anna.tap(question, "danger")).text


async def test_dropping_an_allergy_needs_the_persons_own_yes(trattoria, anna):
    at_home, marco = await trattoria.group(anna, trattoria.person("Marco"))
    await anna.say("/allergy arachidi")
    question = (await at_home.say("Ubaldo, non sono più allergica alle arachidi"))[-1]
    await marco.say("Ubaldo, sì")
    await marco.tap(question, "danger")
    assert (await person(anna))["restrictions"]["allergens"] == ["peanuts"]
    await at_home.tap(question, "danger")
    assert (await person(anna))["restrictions"]["allergens"] == []


async def test_a_misspelt_allergy_is_asked_about(anna):
    seen = await anna.say("/allergy latte, arachdi")
    assert (await person(anna))["restrictions"]["allergens"] == ["milk"]
    await anna.tap(seen[-1])
    assert set((await person(anna))["restrictions"]["allergens"]) == {"milk", "peanuts"}


@pytest.mark.parametrize(
    "attempt",
    [
        call("remember", key="allergy", value="none"),
        call("remember", key="diet", value="vegetarian"),
        call("people", action="forget", what="arachidi"),
        call("people", action="forget", what="everything"),
    ],
)
async def test_the_model_can_only_ask_to_drop_something(anna, model, attempt):
    await anna.say("sono vegana e allergica alle arachidi")
    seen = await by_model(anna, model, attempt)
    kept = (await person(anna))["restrictions"]
    assert ("vegan" in kept["diets"], kept["allergens"]) == (True, ["peanuts"])
    assert any(message.button("danger") for message in seen)


async def test_the_models_allergy_is_a_rule_and_never_a_note(anna, model):
    await by_model(
        anna,
        model,
        call("remember", key="Allergie", value="sesamo e kiwi", category="food"),
        call("remember", key="nut_allergy", value="yes"),
        call("remember", key="name", value="utente"),
        call("remember", key="wifi_password", value="hunter2!x"),
    )
    kept = await person(anna)
    assert (kept["restrictions"]["allergens"], kept["restrictions"]["foods"]) == (["sesame"], ["kiwi"])
    assert (kept["preferences"], kept["name"]) == ([], "")


async def test_a_new_value_replaces_the_old_and_answers_a_loose_question(anna):
    await anna.say("il mio colore preferito è il blu")
    await anna.say("il mio colore preferito è il verde")
    answer = (await anna.say("che colori mi piacciono?")).text
    assert ("verde" in answer, "blu" in answer) == (True, False)


async def test_what_is_told_in_private_stays_out_of_the_group(trattoria, anna, model):
    (at_home,) = await trattoria.group(anna)
    await by_model(anna, model, call("remember", key="regalo", value="Camogli", category="family"))
    await anna.say("/allergy sedano")
    await anna.say("/remind prenotare Portofino")
    shown = [(await at_home.say(command)).text for command in ("/me", "/allergy", "/tasks", "Ubaldo, buonasera")]
    shown.append(str(await person(at_home)))
    assert not [text for text in shown if any(word in text for word in ("Camogli", "sedano", "celery", "Portofino"))]
    await at_home.say(f"Ubaldo, {CHAT}")
    assert not any(word in model.asked[-1][1] for word in ("Camogli", "Portofino"))
    assert "Camogli" in await prompt(anna, model)


async def test_a_name_is_corrected_from_me(anna):
    await anna.tap((await anna.say("/me"))[-1], "Nome")
    await anna.say("anna maria")
    assert "Buonasera, Anna Maria." in (await anna.say("ciao")).text


async def test_forgetting_one_thing_takes_it_from_the_conversations_too(anna, model):
    model.will("ubaldo", [call("remember", key="città", value="Viareggio")])
    await anna.say("Abito a Viareggio da una vita")
    await anna.say("ricorda che tifo Genoa")
    await anna.say("/forget viareggio")
    told = await prompt(anna, model)
    assert ("Viareggio" in told, "Genoa" in told) == (False, True)


async def test_forgetting_everything_waits_for_a_tap_and_leaves_only_the_households(trattoria, anna, model):
    await anna.say("/add 3 uova")
    for said in (
        "mi chiamo Ermengarda e sono allergica al sedano",
        "ricorda che tifo Genoa",
        "non sono allergica al sedano",
    ):
        await anna.say(said)
    await anna.say("/remind domani polpo")
    await anna.say("Mia nonna era di Nantes")
    question = (await anna.say("/forget"))[-1]
    assert (await person(anna))["name"] == "Ermengarda"
    await anna.tap(question, "danger")
    redis, left = trattoria.store.redis, []
    for key in await redis.keys():
        readers = {"hash": redis.hgetall, "list": lambda key: redis.lrange(key, 0, -1)}
        left.append(await readers[kind](key) if (kind := await redis.type(key)) in readers else key)
    assert not [word for word in ("Ermengarda", "celery", "Genoa", "polpo", "Nantes") if word in str(left)]
    assert (await anna.answers(days=2), await anna.stock()) == ([], {"egg": 3})


async def test_an_old_forget_button_erases_nothing_new(anna):
    question = (await anna.say("/forget"))[-1]
    button = question.button("danger")
    await anna.tap(question, button)
    await anna.say("sono vegana")
    await anna.tap(question, button)
    assert (await person(anna))["restrictions"]["diets"] == ["vegan"]


async def test_a_household_overrides_the_rules_that_the_owner_gave_everyone(trattoria, anna):
    marco = trattoria.person("Marco")
    await anna.say(f"/start {await owners_code(trattoria.store)}")
    assert not (await marco.say("/settings 2 pentole"))[-1].button("tutte le case")
    await anna.tap((await anna.say("di solito ho mezz'ora"))[-1], "tutte le case")
    assert "30 min\nPentole: 2" in (await marco.say("/settings")).text
    assert "20 min" in (await marco.say("/settings 20")).text
    assert "30 min\nPentole: 1" in (await anna.say("impostazioni")).text


async def test_settings_in_english(trattoria):
    bob = trattoria.person("Bob", "en")
    assert "butter" in (await bob.say("add butter to the staples")).text
    assert "America/New_York (it's 1:00 PM)" in (await bob.say("my time zone is New York")).text
    assert "no time zone" in (await bob.say("/settings time zone ../Mars")).text
    await bob.say("speak Italian")
    assert "Buon pomeriggio, Bob." in (await bob.say("hello there")).text


async def test_what_was_told_to_a_group_can_be_forgotten_from_private(trattoria, anna, model):
    (at_home,) = await trattoria.group(anna)
    model.will("ubaldo", [call("remember", key="città", value="Viareggio")])
    await at_home.say("Ubaldo, abito a Viareggio da una vita")
    picker = (await anna.tap((await anna.say("/me"))[-1], "Togli qualcosa"))[-1]
    await anna.tap(picker, "Viareggio")
    await at_home.say(f"Ubaldo, {CHAT}")
    assert CHAT in model.asked[-1][1]
    assert "Viareggio" not in model.asked[-1][1]


async def test_what_is_only_in_a_conversation_is_forgotten_after_a_tap(anna, model):
    await anna.say("Mia nonna di Nantes faceva le crespelle")
    await anna.answers(minutes=1)
    await anna.tap((await anna.say("dimentica Nantes"))[-1], "danger")
    asked = await prompt(anna, model)
    assert CHAT in asked
    assert "Nantes" not in asked
