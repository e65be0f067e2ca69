"""The model can ask for all that a person can, in one call, and takes nothing away by itself."""

import pytest

from agent.tools.everyday import ASKED_FOR_BY_HAND
from agent.tools.generated import OWN_TOOLS, all_tools, verb_of
from kitchen.actions.action import Risk, all_actions
from tests.rig.model import call, draft

LOOSE = "mah, una storia lunga quella del mercato"
SATAY = "Satay\nIngredienti:\n300 g di pollo\n50 g di arachidi\nProcedimento:\nCuoci il pollo con le arachidi."


async def asks(person, model, *calls):
    model.will("ubaldo", list(calls))
    return await person.say(LOOSE)


def test_every_action_has_a_tool_or_says_why_not():
    tools = {tool.name: tool.schema()["properties"] for tool in all_tools()}
    verbs = {verb for properties in tools.values() for verb in properties.get("action", {}).get("enum", ())}
    reached = {name for name, kind in all_actions().items() if verb_of(kind) in verbs or kind in ASKED_FOR_BY_HAND}
    reached |= {name for name, tool in OWN_TOOLS.items() if tool in tools}
    assert {name for name, kind in all_actions().items() if not kind.no_tool} == reached
    assert len(tools) <= 30
    assert all(tool.description for tool in all_tools())


def test_nothing_of_the_owners_and_nothing_that_deletes_a_household_has_a_tool():
    guarded = [kind for name, kind in all_actions().items() if name.startswith("owner.") or name == "family.delete"]
    assert len(guarded) > 1
    assert all(kind.no_tool for kind in guarded)
    assert all_actions()["family.delete"].risk is Risk.GRAVE


async def test_several_changes_are_one_call_one_message_and_one_undo(anna, model):
    bought, listed = call("record_stock", what="bought", foods=["2 limoni"]), call("add_to_list", things=["sapone"])
    seen = await asks(anna, model, bought, listed)
    assert (len(seen), model.roles, await anna.stock()) == (1, ["ubaldo"], {"lemon": 2})
    await anna.tap(seen[0], "Annulla")
    assert (await anna.stock(), (await anna.export())["shopping"]) == ({}, [])


async def test_all_that_a_message_takes_away_waits_for_one_yes(anna, model):
    await anna.say("/add 6 uova")
    await anna.say("/buy latte")
    used = call("record_stock", what="used", foods=["2 uova"])
    await asks(anna, model, used, call("shopping", action="remove_from_list", foods=["latte"]))
    assert (await anna.stock(), len((await anna.export())["shopping"])) == ({"egg": 6}, 1)
    await anna.say("sì")
    assert (await anna.stock(), (await anna.export())["shopping"]) == ({"egg": 4}, [])


async def test_an_undo_waits_for_a_tap_and_runs_once(anna, model):
    await anna.say("/add 2 mele")
    await anna.say("/add 6 uova")
    card = (await asks(anna, model, call("conversation", action="undo_last"))).card
    yes = card.button("Sì")
    assert await anna.stock() == {"egg": 6, "apple": 2}
    await anna.tap(card, yes)
    await anna.tap(card, yes)
    assert await anna.stock() == {"apple": 2}


async def test_a_dinner_is_proposed_after_the_other_calls_whatever_their_order(anna, model):
    seen = await asks(anna, model, call("propose_dinner"), call("record_stock", what="bought", foods=["6 uova"]))
    assert "Frittata" in seen.card.text
    assert model.roles == ["ubaldo", "chef", "nutritionist"]


async def test_a_call_that_failed_goes_back_to_the_model_and_can_be_put_right(anna, model):
    model.will("ubaldo", [call("add_to_list", things=["pane"]), call("record_stock", what="got", foods=["6 uova"])])
    model.will("ubaldo", call("record_stock", what="bought", foods=["6 uova"]))
    seen = await anna.say(LOOSE)
    assert (await anna.stock(), "⚠️" in seen.text, len(seen), len(model.roles)) == ({"egg": 6}, False, 1, 2)


@pytest.mark.parametrize("then", ["Mah.", RuntimeError()])
async def test_a_call_that_stays_failed_is_named_beside_one_that_worked(anna, model, then):
    model.will("ubaldo", [call("add_to_list", things=["pane"]), call("buy_food", foods=["6 uova"])], then)
    seen = await anna.say(LOOSE)
    assert ("pane" in seen.text, "Non ho segnato: 6 uova" in seen.text) == (True, True)


async def test_an_argument_that_an_action_has_no_use_for_is_never_dropped(anna, model):
    await asks(anna, model, call("plan", action="make_plan", days=3, dish="polpette"))
    assert "dish: Extra inputs" in model.asked[-1][1]


async def test_what_only_a_button_may_set_is_out_of_the_models_reach(anna, model):
    await anna.say("ricordati che abito a Lucca")
    await asks(anna, model, call("people", action="forget", what="Lucca", at_once=True))
    assert "Lucca" in (await anna.say("/me")).text


async def test_an_answer_beside_a_call_is_shown_with_it(anna, model):
    seen = await asks(anna, model, "Va a fine cottura. Ho segnato il sale.", call("add_to_list", things=["sale"]))
    assert (len(seen), "Va a fine cottura." in seen.text, "Ho segnato il sale" in seen.text) == (1, True, False)


@pytest.mark.parametrize(
    ("asked", "command"),
    [
        (call("keeping", action="handle_food", how="freeze", items=["200 g di pollo"]), "/freeze 200 g di pollo"),
        (call("keeping", action="save_leftovers", dish="ragù", portions=2), "/leftovers 2 porzioni di ragù"),
        (call("shopping", action="set_minimum", items="6 uova"), "/minimum 6 uova"),
        (call("people", action="add_restrictions", needs={"allergies": ["kiwi"]}), "/allergy kiwi"),
        (call("tasks", action="start_timer", length=10), "timer 10 minuti"),
        (call("pantry", action="show_pantry"), "/pantry"),
        (call("household", action="show_settings"), "/settings"),
    ],
)
async def test_a_call_gives_what_the_command_gives(trattoria, anna, model, asked, command):
    marco = trattoria.person("Anna")
    for person in (anna, marco):
        await person.say("/add 500 g di pollo, 6 uova")
    assert (await asks(anna, model, asked)).text == (await marco.say(command)).text


async def test_history_prices_and_kinds_of_a_food_can_be_read(anna, model):
    await anna.say("/add 150 g di prosciutto cotto 3,50 €")
    await asks(anna, model, call("read_pantry", food="prosciutto"), call("read_history", food="prosciutto"))
    assert model.roles == ["ubaldo", "ubaldo"]
    assert "150 g, fridge" in model.asked[-1][1]
    assert "prosciutto cotto 150 g, paid 3.50" in model.asked[-1][1]


async def test_a_recipe_can_be_read(anna, model):
    await asks(anna, model, call("read_recipes", dish="carbonara"))
    assert "guanciale" in model.asked[-1][1] or "pancetta" in model.asked[-1][1]


@pytest.mark.parametrize(
    "words",
    ["segna uova, pane, carta igienica e yogurt x leo", "il cheddar non l'ho preso, e gli yogurt sono 4"],
)
async def test_what_the_model_takes_for_bookkeeping_leaves_no_hold(anna, model, words):
    model.will("ubaldo", call("add_to_list", things=["yogurt"]))
    reply = (await anna.say(f"allora dunque mah {words}")).text
    assert "• yogurt" in reply
    assert "niente" not in reply
    assert "out_for_this_table" not in model.asked[0][1].split("<FACTS>{", 1)[1]


async def test_leftovers_wait_with_the_dish_that_they_are_left_of(anna, model):
    await anna.say("/add 6 uova")
    await anna.say("/cook")
    saved = call("keeping", action="save_leftovers", dish="frittata", portions=1, place="freezer")
    await asks(anna, model, call("consume_recipe"), saved)
    assert await anna.stock() == {"egg": 6}
    await anna.say("sì")
    assert sorted((await anna.stock()).values()) == [1, 4]


async def test_a_pantry_told_beside_a_diet_is_not_held(anna, model):
    coeliac = call("table", action="add_diners", people=[{"name": "Giulia"}], needs={"diets": ["gluten_free"]})
    model.will("ubaldo", [coeliac, call("record_stock", what="have", foods=["riso", "latte", "burro", "aglio"])])
    seen = await anna.say("mah dunque Giulia boh è celiaca eh in casa abbiamo 1 kg di riso, latte, burro, aglio")
    assert (model.roles, "Giulia" in seen.text, "Per chi è?" in seen.text) == (["ubaldo"], True, False)


async def test_a_rating_waits_with_its_dish_and_a_question_that_was_overtaken_is_dropped(anna, model):
    await anna.say("/add 6 uova")
    card = (await anna.say("/cook")).card
    seen = await asks(anna, model, call("consume_recipe"), call("meals", action="rate_dinner", liking="loved"))
    assert seen.text.count("•") == 2
    await anna.tap(card)
    seen = await anna.say("/cook")
    assert ("Frittata" in seen.card.text, "in sospeso" in seen.text) == (True, False)


async def test_the_changes_after_a_held_call_wait_with_it_in_their_order(anna, model):
    await anna.say("/add 2 uova")
    gone = call("record_stock", what="finished", foods=["uova"])
    await asks(anna, model, gone, call("record_stock", what="bought", foods=["6 uova"]))
    assert await anna.stock() == {"egg": 2}
    await anna.say("sì")
    assert await anna.stock() == {"egg": 6}


async def test_leftovers_that_he_did_not_know_of_are_put_by_with_the_rest(anna, model):
    await asks(anna, model, call("record_stock", what="have", foods=["6 uova", "mezzo cotechino avanzato in frigo"]))
    assert len(await anna.stock()) == 2


async def test_a_dinner_waits_for_the_yes_that_changes_its_table(anna, model):
    await anna.say("/add 500 g di petto di pollo")
    await anna.say("mia figlia Giulia è vegetariana")
    model.will("ubaldo", [call("table", action="count_out", who=["Giulia"]), call("propose_dinner", wish="pollo")])
    await anna.say("mah dunque Giulia boh dorme da un'amica, usiamo quel che scade")
    assert model.roles == ["ubaldo"]
    assert "pollo" in (await anna.say("sì")).card.text


async def test_a_call_that_adds_waits_for_a_yes_where_it_turns_out_to_lower_a_food(anna, model):
    await anna.say("/add 200 g di prosciutto cotto")
    await asks(anna, model, call("record_stock", what="have", foods=["50 g di prosciutto"]))
    assert await anna.stock() == {"ham": 200}
    await anna.say("sì")
    assert await anna.stock() == {"ham": 50}


async def test_fewer_leftovers_than_were_saved_wait_for_a_yes(anna, model):
    await anna.say("/add 2 uova")
    await anna.tap((await anna.say("/cook")).card)
    await anna.say("/leftovers 4 porzioni")
    asked = await asks(anna, model, call("keeping", action="save_leftovers", portions="1"))
    assert ([*(await anna.stock()).values()], "1 porzione" in asked.text) == ([4], True)


async def test_a_recipe_is_corrected_only_after_a_yes(anna, model):
    await anna.tap((await anna.say(SATAY)).card)
    before = (await anna.export())["recipes"]
    asked = await asks(anna, model, call("recipes", action="edit_recipe", dish="Satay", correction="senza arachidi"))
    assert (await anna.export())["recipes"] == before
    await anna.tap(asked.card)
    assert (await anna.export())["recipes"] != before


async def test_a_label_that_would_serve_a_food_says_so_and_waits_for_one_yes(anna, model):
    await anna.say("/add 1 vasetto di zorblax")
    await anna.say("/allergy arachidi")
    asked = await asks(anna, model, call("keeping", action="label_food", food="zorblax", label="pomodori"))
    assert ((await anna.export())["labels"], "a questa tavola" in asked.text) == ({}, True)
    await anna.say("sì")
    assert (await anna.export())["labels"]


async def test_a_recipe_told_in_passing_is_read_from_the_persons_own_words(anna, model):
    model.will("ubaldo", call("keep_their_recipe"))
    preview = await anna.say("Frittata della nonna: 4 uova, 2 zucchine, 30 g di parmigiano. Sbatti tutto e friggi.")
    assert model.roles == ["ubaldo"]
    await anna.tap(preview[-1])
    assert "Frittata della nonna" in (await anna.say("/recipes frittata della nonna")).text


async def test_a_longer_sentence_that_code_stumbles_on_goes_to_the_model(anna, model):
    await anna.say("/add 3 mozzarelle")
    said = "oggi abbiamo mangiato 2 pomodori e tutte e 3 le mozzarelle"
    assert "pomodori" in (await anna.say(said)).text
    assert (model.roles, await anna.stock()) == (["ubaldo"], {"mozzarella": 3})
    model.will("ubaldo", call("record_stock", what="finished", foods=["mozzarelle"]))
    await anna.tap((await anna.say(said)).card)
    assert await anna.stock() == {}


async def test_each_half_of_a_table_gets_the_food_that_was_wished_for_it(anna, model):
    for text in ("/add 600 g di petto di pollo, 12 uova", "mia figlia Giulia è vegetariana"):
        await anna.say(text)
    chicken, eggs = {"wish": "pollo", "not_for": ["Giulia"]}, {"wish": "uova", "only_for": ["Giulia"]}
    model.will("ubaldo", [call("propose_dinner", instead=True, **one) for one in (chicken, eggs)])
    model.will("chef", draft("Pollo in padella", ("petto di pollo", 150, "g")))
    seen = await anna.say("stasera io e i bimbi mangiamo il pollo, per giulia qualcosa con le uova")
    assert [one.text.splitlines()[0] for one in seen if "🍳" in one.text] == ["🍳 Pollo in padella", "🍳 Frittata"]


async def test_a_dish_cooked_freehand_takes_what_was_told_and_is_logged(anna, model):
    await anna.say("/add 10 uova, 2 zucchine, 1 cipolla")
    told = call("consume_recipe", dish="frittata", changes={"used": ["5 uova", "2 zucchine"]})
    await anna.tap((await asks(anna, model, told)).card)
    assert await anna.stock() == {"egg": 5, "onion": 1}
    assert [dinner["title"] for dinner in (await anna.export())["dinners"].values()] == ["Frittata"]


async def test_a_change_to_a_dish_bans_nothing_for_good_and_hides_nothing_that_it_asks_for(anna, model):
    await anna.say("/add 5 uova, 1 cipolla, 500 g di patate")
    model.will("chef", draft("Patate e cipolle", ("patate", 200, "g"), ("cipolla", 1, "piece")))
    card = (await anna.say("/cook")).card
    model.will("ubaldo", call("revise_dinner", change="niente cipolla e con due uova sode"))
    model.will("chef", draft("Patate e uova", ("patate", 200, "g"), ("uova", 2, "piece")))
    assert "Per chi è" not in (await anna.say("niente cipolla e mettici due uova sode")).text
    assert "Patate e uova" in card.text


async def test_a_read_that_finds_nothing_is_no_change_left_undone(anna, model):
    model.will("ubaldo", call("read_recipes", dish="zorblax"), "Quella non la conosco.")
    assert (await anna.say(LOOSE)).text == "Quella non la conosco."


async def test_a_count_waits_only_where_it_lowers_a_food(anna, model):
    await anna.say("/add 8 uova, 3 mele")
    await asks(anna, model, call("record_stock", what="have", foods=["30 uova", "1 mela"]))
    assert await anna.stock() == {"egg": 30, "apple": 3}
    await anna.say("sì")
    assert await anna.stock() == {"egg": 30, "apple": 1}


async def test_a_trips_total_is_corrected_after_a_yes(anna, model):
    await anna.say("speso 42 euro alla coop")
    await anna.say("/add 6 uova")
    await asks(anna, model, call("shopping", action="note_trip", total=142, corrects=True))
    await anna.say("sì")
    assert [(trip["total"], trip["shop"]) for trip in (await anna.export())["trips"].values()] == [("142", "Coop")]


async def test_leftovers_are_found_by_a_word_that_is_also_a_food(anna, model):
    await anna.say("avanzate 2 porzioni di risotto con le zucchine")
    await asks(anna, model, call("keeping", action="eat_leftovers", food="risotto", portions="1"))
    await anna.say("sì")
    assert [*(await anna.stock()).values()] == [1]


async def test_a_guest_for_lunch_is_counted_and_protected_at_lunch_and_not_at_dinner(trattoria, anna, model):
    await anna.say("/add 1 kg di spaghetti, 1 kg di riso, 500 g di pelati")
    rosa = {"people": [{"name": "Rosa"}], "needs": {"diets": ["gluten_free"]}, "day": "2026-03-11"}
    assert "A pranzo domani" in (await asks(anna, model, call("table", action="add_diners", kind="lunch", **rosa))).text
    await trattoria.start()
    await anna.answers(hours=18)
    lunch = (await anna.say("cosa faccio per pranzo?")).card.text
    assert ("per 2" in lunch, "spaghetti" in lunch) == (True, False)
    assert "Niente spaghetti" in (await anna.say("/cucina spaghetti")).text  # at noon, the lunch may be meant
    await anna.answers(hours=7)
    dinner = (await anna.say("/cucina spaghetti")).card.text
    assert ("per una persona" in dinner, "g di spaghetti" in dinner) == (True, True)


async def test_the_model_corrects_a_recipe_that_is_still_a_preview(anna, model):
    await anna.say(SATAY)
    preview = await asks(anna, model, call("recipes", action="edit_recipe", dish="Satay", correction="20 minuti"))
    assert "20 min" in preview[-1].text
    await anna.tap(preview[-1])
    assert [page["recipe"]["minutes"] for page in (await anna.export())["recipes"]] == [20]


async def test_a_longer_sentence_that_code_can_only_refuse_goes_to_the_model(anna, model):
    await anna.say("/add 6 uova")
    model.will("ubaldo", [call("record_stock", what="used", foods=["2 uova"])])
    await anna.say("i ragazzi hanno mangiato gli avanzi di frittata a pranzo")
    assert model.roles == ["ubaldo"]


async def test_what_came_home_takes_the_place_of_a_vaguer_line(anna, model):
    await anna.say("/compra mozzarella")
    await asks(anna, model, call("shopping", action="put_away", everything=True, extra=["500 g mozzarella di bufala"]))
    assert await anna.stock() == {"buffalo_mozzarella": 500}


@pytest.mark.parametrize(
    ("more", "is_held"), [("", False), (", l'ultima volta è finito in ospedale", True)], ids=["dislike", "harm"]
)
async def test_a_dislike_beside_anothers_illness_is_held_only_where_harm_is_told_too(anna, model, more, is_held):
    marika = call("table", action="add_diners", people=[{"name": "Marika"}], needs={"diets": ["gluten_free"]})
    leo = call("table", action="add_diners", people=[{"name": "Leo"}], needs={"dislikes": ["funghi"]})
    model.will("ubaldo", [marika, leo])
    await anna.say(f"mah, stiamo a Salerno con Marika che è celiaca e Leo che non mangia i funghi{more}")
    assert (model.roles, "holds" in await anna.export()) == (["ubaldo"], is_held)


async def test_portions_for_the_fridge_and_for_the_freezer_add_up(anna, model):
    save = {"action": "save_leftovers", "dish": "ragù", "portions": "4"}
    await asks(anna, model, call("keeping", **save, place="fridge"), call("keeping", **save, place="freezer"))
    assert {row["place"]: row["amount"] for row in (await anna.export())["pantry"]} == {"fridge": 4, "freezer": 4}


async def test_a_rating_and_leftovers_wait_for_the_dish_that_is_asked_about(anna, model):
    await anna.say("/add 1 kg di patate, 6 uova")
    rated = call("meals", action="rate_dinner", liking="loved")
    left = call("keeping", action="save_leftovers", portions="1")
    seen = await asks(anna, model, call("consume_recipe", dish="frittata di patate"), rated, left)
    assert "1 porzione di frittata di patate" in (await anna.tap(seen[-1], "Fatta")).text
    assert [list(one["likings"].values()) for one in (await anna.export())["dinners"].values()] == [["loved"]]
