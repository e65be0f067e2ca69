import asyncio
from fractions import Fraction

import pytest

from tests.rig.model import call, draft

FRIDGE = "ho due uova, un barattolo di ceci, del rosmarino e mezzo zucchino"


class Refused(Exception):
    def __init__(self, code):
        self.code = code


async def test_a_newcomer_has_a_dinner_two_messages_after_start(anna):
    await anna.say("/start")
    await anna.say(FRIDGE)
    assert await anna.stock() == {"egg": 2, "chickpea": 1, "rosemary": None, "courgette": Fraction(1, 2)}
    card = (await anna.say("cosa cucino?")).card
    before = await anna.stock()
    await anna.tap(card)
    assert await anna.stock() != before


async def test_the_fridge_and_the_question_may_be_one_message(trattoria):
    seen = await trattoria.person("Tom", "en").say("I have 3 eggs and a courgette, what can I cook?")
    assert "serves one" in seen.card.text


async def test_he_answers_in_the_language_he_is_spoken_to_in(trattoria):
    tom = trattoria.person("Tom", "en")
    assert "2 uova" in (await tom.say(FRIDGE)).text
    assert "eggs" in (await tom.say("what do we have in the fridge?")).text


async def test_a_refused_card_takes_nothing_and_cannot_be_cooked_later(anna, model):
    await anna.say(FRIDGE)
    card = (await anna.say("/cook")).card
    confirm = card.button("success")
    await anna.tap(card, "danger")
    assert "Scartata da Anna" in card.text
    assert not card.buttons
    await anna.tap(card, confirm)
    assert (await anna.stock())["egg"] == 2


async def test_confirming_takes_what_the_card_listed_once_and_after_a_restart(trattoria, anna, model):
    await anna.say("/add 12 uova")
    card = (await anna.say("/cucina")).card
    assert model.roles == ["chef", "nutritionist"]
    assert all(
        part in card.text for part in ("Frittata", "10 min", "2 uova", "1. Scalda", "kcal", "Equilibrato", "Fuoco")
    )
    await trattoria.start()
    for _ in range(3):
        await anna.press(card)
    await trattoria.settle()
    assert await anna.stock() == {"egg": 10}
    assert "Cucinata da Anna" in card.text
    assert not card.buttons


@pytest.mark.parametrize("words", ["sì, l'ho fatta", "Si l ho fatta!", "sì", "fatta"])
async def test_a_plain_yes_confirms_the_one_open_card(anna, model, words):
    await anna.say("/add 6 uova")
    card = (await anna.say("/cook")).card
    await anna.say(words)
    assert await anna.stock() == {"egg": 4}
    assert not card.buttons


async def test_a_bare_yes_to_something_else_cooks_nothing(anna, model):
    await anna.say("/add 6 uova")
    await anna.say("/cook")
    model.will("ubaldo", "Vuoi sentire la storia?")
    await anna.say("Raccontami del militare")
    await anna.say("sì")
    await anna.say("l'ho fatta?")
    assert await anna.stock() == {"egg": 6}


async def test_with_two_cards_open_he_asks_which_unless_one_is_replied_to(anna, model):
    await anna.say("/add 6 uova")
    model.will("chef", draft("Tre uova", ("uova", 3, "piece")))
    first = (await anna.say("/cook")).card
    await anna.say("/cook")
    assert "Quale?" in (await anna.say("l'ho fatta")).text
    await anna.say("l'ho fatta", reply_to_message=first.wire())
    assert await anna.stock() == {"egg": 3}


async def test_other_amounts_replace_the_cards(anna, model):
    await anna.say("/add 6 uova, 400 g di ceci, 2 zucchine, 100 g di parmigiano")
    model.will(
        "chef", draft("Frittata", ("uova", 2, "piece"), ("ceci", 100, "g"), ("zucchine", 1, "piece"), ("olio", 5, "ml"))
    )
    card = (await anna.say("/cook")).card
    await anna.tap(card, "Opzioni")
    await anna.tap(card, "Altre quantità")
    assert "solo 6" in (await anna.say("9 uova")).text
    await anna.say("3 uova, niente ceci, 20 g di parmigiano")
    assert await anna.stock() == {"egg": 3, "chickpea": 400, "courgette": 1, "parmesan": 80}


async def test_something_else_tells_the_chef_what_was_turned_down(anna, model):
    await anna.say("/add 6 uova")
    card = (await anna.say("/cook")).card
    model.will("chef", draft("Uova sode", ("uova", 2, "piece")))
    assert "Uova sode" in (await anna.tap(card, "altro")).card.text
    assert "Frittata" in model.asked[2][1]


async def test_a_card_is_audited_again_when_it_is_tapped(anna, model):
    await anna.say("/add 2 uova")
    card = (await anna.say("/cook")).card
    await anna.say("/use 1 uovo")
    assert "2 uova: in casa solo 1" in (await anna.tap(card)).text
    assert await anna.stock() == {"egg": 1}


async def test_a_failed_audit_goes_back_to_the_chef_with_its_reasons(anna, model):
    await anna.say("/add 2 uova")
    model.will("chef", draft("Al salmone", ("uova", 2, "piece"), ("salmone", 100, "g")))
    assert "Frittata" in (await anna.say("/cook")).card.text
    assert "not enough salmone" in [told for role, told in model.asked if role == "chef"][1]


async def test_the_nutritionists_revision_is_what_is_audited(anna, model):
    await anna.say("/add 3 uova")
    model.will("nutritionist", {"note": "Meglio tre.", "revised": draft("Frittata", ("uova", 3, "piece"))})
    assert "3 uova" in (await anna.say("/cook")).card.text
    model.will("nutritionist", {"note": "Meglio nove.", "revised": draft("Frittata", ("uova", 9, "piece"))})
    text = (await anna.say("/cook")).card.text
    assert "2 uova" in text
    assert "nove" not in text


@pytest.mark.parametrize("answer", [draft("Troppe", ("uova", 9, "piece")), "not json", {"title": "Mezza"}, ""])
async def test_after_six_calls_at_most_the_cookbook_answers(anna, model, answer):
    await anna.say("/add 2 uova")
    model.usual["chef"] = answer
    assert "ricettario" in (await anna.say("/cook")).card.text
    assert len(model.asked) <= 6


@pytest.mark.parametrize(
    ("code", "why"), [(429, "quota"), (404, "non esiste più"), (403, "chiave"), (503, "non risponde")]
)
async def test_a_model_in_trouble_is_named_and_there_is_still_dinner(anna, model, code, why):
    await anna.say("/add 2 uova")
    model.usual["chef"] = model.usual["ubaldo"] = Refused(code)
    assert why in (await anna.say("/cook")).card.text
    assert why in (await anna.say("Raccontami qualcosa")).text


async def test_one_deadline_covers_the_turn(trattoria, anna, model):
    await anna.say("/add 2 uova")
    trattoria.app.agents.choice = type(trattoria.app.agents.choice)(seconds=0.05)
    model.will("chef", asyncio.Event().wait)
    assert "ci metteva troppo" in (await anna.say("/cook")).card.text


async def test_asking_in_words_costs_three_calls_and_leaves_no_order_in_the_talk(anna, model):
    await anna.say("/add 2 uova")
    model.will("ubaldo", call("propose_dinner", wish="caldo"))
    assert (await anna.say("Giornataccia, qualcosa che scaldi")).card
    assert model.roles == ["ubaldo", "chef", "nutritionist"]
    await anna.say("Raccontami qualcosa")
    assert "may_shop" not in model.asked[-1][1]


async def test_someone_willing_to_shop_is_told_what_is_missing(anna, model):
    await anna.say("/add 2 uova")
    model.will("chef", draft("Al salmone", ("uova", 2, "piece"), ("salmone", 100, "g")))
    seen = await anna.say("Organizza la cena, controlla le porzioni e dimmi cosa devo comprare")
    assert len(seen) == 1
    assert "Da comprare: 100 g di salmone" in seen.text


async def test_with_nothing_cookable_he_names_the_least_that_would_do(anna, model):
    assert "Dimmi cosa c'è" in (await anna.say("/cook")).text
    await anna.say("/add rosmarino")
    seen = await anna.say("/cook")
    assert not seen.card
    assert "• Con " in seen.text
    assert not model.asked


async def test_the_model_can_only_ask_for_a_confirmation(anna, model):
    await anna.say("/add 6 uova")
    card = (await anna.say("/cook")).card
    model.will("ubaldo", call("consume_recipe"))
    question = (await anna.say("Era proprio una bontà")).card
    assert await anna.stock() == {"egg": 6}
    await anna.tap(question)
    assert await anna.stock() == {"egg": 4}
    assert not card.buttons
    assert not question.buttons


async def test_a_recipe_in_free_text_is_replaced_by_an_audited_card(anna, model):
    await anna.say("/add 6 uova")
    model.will("ubaldo", "Sciogli 50 g di burro, aggiungi 200 g di salmone e cuoci per 5 minuti. Poi servi.")
    seen = await anna.say("Dimmi tu, senza tante storie")
    assert seen.card
    assert "salmone" not in seen.text


async def test_bad_arguments_and_made_up_tools_go_back_to_the_model(anna, model):
    model.will("ubaldo", call("record_stock", what="stolen", foods=7), call("wipe_pantry"))
    assert (await anna.say("Raccontami qualcosa")).text.startswith("Mah.\n⚠️ Non ho segnato niente")
    assert "Input should be" in model.asked[1][1]


async def test_a_conflict_redoes_the_turn_without_asking_the_model_again(trattoria, model):
    anna, marco = await trattoria.group(trattoria.person(), trattoria.person("Marco"))
    await anna.say("/add 4 uova")

    async def meanwhile():
        await trattoria.store.redis.hset(home_key, "/version", "another")
        return draft("Frittata", ("uova", 4, "piece"), servings=2)

    (home_key,) = await trattoria.store.redis.keys("ubaldo:home:*")
    model.will("chef", meanwhile)
    seen = await marco.say("/cook")
    assert [message.text.count("Frittata") for message in seen] == [1]
    assert model.roles == ["chef", "nutritionist"]


@pytest.mark.parametrize(
    "words", [["sì ma ho usato 3 uova"], ["yes but I used 3 eggs"], ["I used different amounts", "3 eggs"]]
)
async def test_other_amounts_can_be_said_in_words(anna, model, words):
    await anna.say("/add 6 uova")
    await anna.say("/cook")
    for sentence in words:
        await anna.say(sentence)
    assert await anna.stock() == {"egg": 3}


async def test_without_a_food_brings_a_dinner_without_it(anna):
    await anna.say("/add 6 uova, 2 zucchine, 500 g di pasta")
    assert "zucchin" in (await anna.say("/cook zucchine")).card.text
    assert "zucchin" not in (await anna.say("senza zucchine")).card.text


async def test_an_allergy_that_is_not_understood_is_never_passed_over(anna):
    assert "niente kiwi" in (await anna.say("sono allergica al kiwi ma non alle pesche")).text
    await anna.tap((await anna.say("sono allergica a uova latte e soia")).card)
    assert "uova" in (await anna.say("/me")).text


async def test_half_a_tin_is_left_open_and_undo_seals_it_again(anna, model):
    await anna.say("/add 2 barattoli di ceci")
    before = (await anna.export())["pantry"]
    model.will("chef", draft("Ceci", ("ceci", 0.5, "container")))
    await anna.tap((await anna.say("/cook")).card)
    left = {row["amount"]: (row["place"], row["expires"][:4]) for row in (await anna.export())["pantry"]}
    assert left == {0.5: ("fridge", "2026"), 1: ("cupboard", "2029")}
    await anna.say("/undo")
    assert (await anna.export())["pantry"] == before


async def test_a_links_code_is_never_taken_for_a_secret(anna):
    assert "Sono Ubaldo" in (await anna.say("/start bf39e03bdd4732f09f8538a1")).text


async def test_a_card_can_be_confirmed_after_its_optional_food_has_gone(anna, model):
    await anna.say("/add 6 uova, 100 g di pancetta")
    dish = draft(
        "Frittata", ("uova", 2, "piece"), ("pancetta", 50, "g"), steps=["Rosola la pancetta.", "Cuoci le uova."]
    )
    dish["ingredients"][1]["optional"] = True
    model.will("chef", dish)
    card = (await anna.say("/cook")).card
    await anna.say("/use 100 g di pancetta")
    await anna.tap(card)
    assert await anna.stock() == {"egg": 4}


async def test_a_no_that_leads_into_a_request_brings_the_next_card(anna):
    await anna.say("/add 4 uova, 500 g di penne, 2 zucchine")
    first = (await anna.say("/cook")).card.text
    seen = await anna.say("no dai, qualcos'altro")
    assert (seen.card.text != first, "chiusa" in seen.text) == (True, False)


async def test_a_wish_and_a_question_bring_one_card(anna):
    await anna.say("/add 4 uova, 500 g di penne, 700 g di passata")
    seen = await anna.say("stasera ho voglia di pasta, che mi proponi?")
    assert ["Penne" in message.text for message in seen] == [True]
