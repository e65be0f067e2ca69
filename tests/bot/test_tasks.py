"""Reminders and timers."""

import pytest

from tests.rig.model import call, draft


async def test_a_reminder_is_sent_once_and_not_early(anna):
    await anna.say("ricordami domani alle 8 di scongelare il <polpo> & co")
    assert await anna.answers(hours=13, minutes=59) == []
    assert "scongelare il <polpo> & co" in (await anna.answers(minutes=1)).text
    assert await anna.answers(days=3) == []
    assert "In ritardo" in (await anna.say("/tasks")).text


async def test_a_reminder_missed_while_down_comes_late_and_says_so(trattoria, anna):
    await anna.say("/remind tra 20 minuti forno")
    await trattoria.start()
    (late,) = await anna.answers(days=1)
    assert "ieri alle 18:20" in late.text


async def test_every_friday_keeps_its_hour_across_a_change_of_clocks(trattoria):
    bob = trattoria.person("Bob", "en")
    await bob.say("remind me every Friday at 7pm to put the bins out")
    rung = []
    for _ in range(4):
        due = (await bob.export())["person"]["tasks"][0]["due"]
        trattoria.now = trattoria.now.fromisoformat(due)
        (reminder,) = await bob.answers()
        await bob.tap(reminder)
        rung.append(due)
    assert rung == ["2026-03-13T18:00:00Z", "2026-03-20T18:00:00Z", "2026-03-27T18:00:00Z", "2026-04-03T17:00:00Z"]


async def test_a_reminder_whose_text_holds_another_day_waits_for_a_yes(anna):
    offer = (await anna.say("remind me tomorrow to buy bread and milk for Sunday")).card
    assert (await anna.export())["person"]["tasks"] == []
    await anna.tap(offer)
    [task] = (await anna.export())["person"]["tasks"]
    assert (task["text"], task["due"][5:13]) == ("buy bread and milk for Sunday", "03-11T08")


@pytest.mark.parametrize("answer", ["stasera alle 9", "per stasera alle 9", "for tuesday tonight at 9"])
async def test_a_task_with_no_time_asks_for_one(anna, answer):
    await anna.say("ricordami di chiamare la nonna")
    assert "21:00" in (await anna.say(answer)).text
    assert "nonna" in (await anna.answers(hours=3)).text


async def test_a_snoozed_reminder_comes_again_and_a_done_one_does_not(anna):
    await anna.say("/remind tra 5 minuti forno")
    await anna.tap((await anna.answers(minutes=5))[-1], "10 min")
    await anna.tap((await anna.answers(minutes=10))[-1], "success")
    assert (await anna.say("/tasks")).text == "Fatto\n1. forno"


async def test_the_lists_buttons_complete_and_delete(anna):
    for what in ("pane", "latte", "olio"):
        await anna.say(f"/remind domani {what}")
    listed = (await anna.say("cosa devo fare?"))[-1]
    await anna.tap(listed, "✓ 1")
    await anna.tap(listed, "🗑 2")
    assert [message.text.split("\n")[0] for message in await anna.answers(days=1)] == ["⏰ olio"]
    await anna.say("/tasks fatto 3")
    assert (await anna.say("/tasks")).text == "Fatto\n1. pane\n3. olio"


async def test_a_long_list_has_pages(anna):
    for number in range(10):
        await anna.say(f"/remind cosa n{number}")
    assert "10. cosa n9" in (await anna.tap((await anna.say("/tasks"))[-1], "2/2")).text


async def test_a_groups_reminder_names_its_person_and_stays_in_its_topic(trattoria, anna):
    (at_home,) = await trattoria.group(anna)
    await at_home.say("/remind tra un'ora forno", message_thread_id=7, is_topic_message=True)
    (reminder,) = await at_home.answers(hours=1)
    assert (reminder.text, reminder.topic) == ("⏰ Anna: forno", 7)


async def test_the_greeting_fits_the_hour_and_carries_the_tasks(anna):
    await anna.say("/remind venerdì pesce")
    await anna.answers(hours=14)
    greeting = (await anna.say("ciao")).text
    assert greeting.startswith("Buongiorno, Anna.")
    assert "pesce" in greeting


@pytest.mark.parametrize(
    "due", ["2026-03-11T08:00:00", "2026-03-11T07:00:00Z", "tomorrow at 8", "ogni giorno alle 08:00"]
)
async def test_the_model_gives_a_time_on_the_households_clock(anna, model, due):
    model.will("ubaldo", [call("add_task", text="polpo", due=due, priority="high")])
    assert "❗ polpo · domani alle 08:00" in (await anna.say("Non farmi scordare il polpo")).text


@pytest.mark.parametrize(
    "wrong",
    [{"priority": "asap"}, {"due": "soon"}, {"due": "2020-01-01T08:00"}, {"due": "0001-01-01T00:00"}, {"text": " "}],
)
async def test_the_models_bad_task_is_sent_back_to_it(anna, model, wrong):
    model.will("ubaldo", [call("add_task", **{"text": "polpo"} | wrong)])
    await anna.say("Non farmi scordare il polpo")
    assert '"error"' in model.asked[-1][1]
    assert (await anna.export())["person"]["tasks"] == []


async def test_a_recipes_step_offers_a_timer_that_a_second_tap_does_not_restart(anna, model):
    await anna.say("/add 6 uova")
    model.will("chef", draft("Frittata", ("uova", 2, "piece"), steps=["Sbatti le uova.", "Cuoci per 4-5 minuti."]))
    card = (await anna.say("/cook")).card
    await anna.tap(card, "Opzioni")
    await anna.tap(card, "Passo 2: 4 min")
    await anna.answers(minutes=2)
    assert "sta già andando" in (await anna.tap(card, "Passo 2")).text
    assert "Cuoci per 4-5 minuti." in (await anna.answers(minutes=2)).text


@pytest.mark.parametrize("button", ["Ferma", "Annulla"])
async def test_a_timer_that_is_stopped_or_undone_does_not_ring(anna, button):
    await anna.tap((await anna.say("metti un timer di 10 minuti"))[-1], button)
    assert await anna.answers(hours=1) == []


async def test_undoing_a_stop_lets_the_timer_ring(anna):
    await anna.tap((await anna.say("metti un timer di 10 minuti"))[-1], "Ferma")
    await anna.say("/undo")
    assert "Tempo!" in (await anna.answers(minutes=10)).text


async def test_an_undone_reminder_does_not_ring(anna):
    await anna.say("/remind tra un'ora forno")
    await anna.say("/remind tra un'ora pane")
    await anna.say("/undo")
    assert (await anna.answers(hours=1)).text == "⏰ forno"


@pytest.mark.parametrize("change", ["/tasks cancella 1", "/tasks fatto 1", "sposta il forno a domani"])
async def test_undo_brings_a_reminder_back_ringing(anna, change):
    assert "oggi alle 19:00" in (await anna.say("/remind tra un'ora forno")).text
    await anna.say(change)
    assert "oggi alle 19:00" not in (await anna.say("/tasks")).text
    await anna.say("/undo")
    assert (await anna.answers(hours=1)).text == "⏰ forno"


@pytest.mark.parametrize(
    ("said", "noted"),
    [
        (
            "ricordami giovedì la mensa e ogni domenica di fare la lista",
            {"la mensa": "03-12T08", "fare la lista": "03-15T08"},
        ),
        (
            "remind me to call mum on Thursday and to pay Bob every Sunday",
            {"call mum": "03-12T08", "pay Bob": "03-15T08"},
        ),
        ("ricordami venerdì alle 8 il pane e alle 11 il forno", {"il pane": "03-13T07", "il forno": "03-13T10"}),
        ("ricordami domani di chiamare Bea e Luca alle 11", {"chiamare Bea e Luca": "03-11T10"}),
        ("ricordami la palestra ogni lunedì e giovedì con Bea", {"la palestra con Bea": "03-12T08"}),
    ],
)
async def test_each_errand_with_a_time_of_its_own_is_a_reminder(anna, said, noted):
    await anna.say(said)
    assert {task["text"]: task["due"][5:13] for task in (await anna.export())["person"]["tasks"]} == noted


@pytest.mark.parametrize(
    ("when", "days"),
    [
        ("on the last day of every month", ["03-31", "04-30", "05-31"]),
        ("ogni fine mese", ["03-31", "04-30", "05-31"]),
        ("l'ultimo giorno di ogni mese", ["03-31", "04-30", "05-31"]),
        ("the first Monday of every month", ["04-06", "05-04", "06-01"]),
        ("ogni primo lunedì del mese", ["04-06", "05-04", "06-01"]),
        ("every third Friday of the month at 8", ["03-20", "04-17", "05-15"]),
        ("l'ultima domenica di ogni mese", ["03-29", "04-26", "05-31"]),
    ],
)
async def test_a_monthly_reminder_keeps_its_place_in_the_month(trattoria, anna, when, days):
    await anna.say(f"/remind {when} gas")
    for day in days:
        (task,) = (await anna.export())["person"]["tasks"]
        assert (task["text"], task["due"][5:10]) == ("gas", day)
        trattoria.now = trattoria.now.fromisoformat(task["due"])
        assert (await anna.answers()).text == "⏰ gas"


@pytest.mark.parametrize(
    ("task", "words", "done"),
    [
        ("chiamare il macellaio per l'arrosto", "ho chiamato il macellaio", [True]),
        ("call the butcher", "I've called the butcher, you can tick that off", [True]),
        ("call the butcher", "mark the butcher as done", [True]),
        ("chiamare il macellaio", "cancella il promemoria del macellaio", []),
    ],
)
async def test_a_task_is_closed_by_its_words(anna, task, words, done):
    await anna.say(f"/remind {task}")
    assert task in (await anna.say(words)).text
    assert [task["done"] for task in (await anna.export())["person"]["tasks"]] == done


@pytest.mark.parametrize(
    "words", ["I have to call the butcher", "I will call the butcher", "I called", "I haven't called the butcher"]
)
async def test_a_task_that_is_only_spoken_of_stays_open(anna, words):
    await anna.say("/remind call the butcher")
    await anna.say(words)
    assert [task["done"] for task in (await anna.export())["person"]["tasks"]] == [False]


async def test_done_answers_the_reminder_that_has_just_rung(trattoria, anna):
    await anna.say("ricordami tra un'ora di scongelare il pesce")
    assert "✅" not in (await anna.say("fatto")).text
    await trattoria.wait(minutes=70)
    assert "✅" in (await anna.say("fatto")).text


async def test_a_days_tasks_take_in_those_that_repeat(anna):
    for task in ("domani alle 8 pesce", "ogni giorno alle 21 lievito", "venerdì alle 9 pane"):
        await anna.say(f"/remind {task}")
    listed = (await anna.say("cosa devo fare domani?")).text
    assert [word in listed for word in ("pesce", "lievito", "pane")] == [True, True, False]
    assert "lievito" in (await anna.say("cosa devo fare oggi?")).text


async def test_someone_else_at_the_table_is_reminded_by_name(trattoria):
    anna, _ = await trattoria.group(trattoria.person(), trattoria.person("Paolo"))
    await anna.say("Ubaldo, ricorda a Paolo di ritirare il pane tra un'ora")
    assert "ritirare il pane (per Paolo)" in (await anna.answers(hours=1)).text


async def test_a_task_moved_to_another_hour_keeps_its_day(anna):
    await anna.say("ricordami venerdì alle 9 di chiamare la pediatra")
    assert "venerdì 13/03/2026 alle 11:00" in (await anna.say("sposta la pediatra alle 11")).text


async def test_a_reminder_for_everyone_says_who_will_hear_it(trattoria, anna):
    in_group, _ = await trattoria.group(anna, trattoria.person("Marco"))
    assert "(per tutti)" in (await in_group.say("Ubaldo, ricordaci domani alle 8 di uscire"))[-1].text


async def test_a_reminder_is_put_back_from_its_own_hour(anna):
    await anna.say("ricordami domani alle sei meno un quarto di scongelare il pesce")
    assert "domani alle 18:45" in (await anna.say("rimanda il pesce di un'ora"))[-1].text


async def test_a_reminder_is_cancelled_by_its_day(anna):
    await anna.say("ricordami domenica alle 17 di chiamare mamma")
    await anna.say("ricordami domenica 22 marzo di pagare il gas")
    await anna.say("cancella quello di domenica")
    assert "Cancellato: chiamare mamma" in (await anna.say("sì"))[-1].text


async def test_a_reminder_that_is_moved_keeps_what_was_not_said(trattoria):
    bob = trattoria.person("Bob", "en")
    await bob.say("remind me tomorrow to call the plumber")
    assert "tomorrow at 17:30" in (await bob.say("make that 5:30pm")).text
    assert "13 Mar 2026 at 17:30" in (await bob.say("move the plumber reminder to friday")).text
