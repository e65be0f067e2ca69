"""What a tap on a card is held to, and what it is not."""

from bot.rendering.markup import plain
from bot.rendering.words import Words
from tests.rig import groups
from tests.rig.model import call, draft


async def test_a_card_takes_from_the_good_lot_and_leaves_the_one_past_its_date(trattoria, anna, model):
    await anna.say("/add 200 g di petto di pollo scade domani")
    await trattoria.wait(days=2)
    await anna.say("/add 300 g di petto di pollo")
    model.will("chef", draft("Pollo in padella", ("petto di pollo", 150, "g")))
    await anna.tap((await anna.say("/cook")).card)
    assert [row["amount"] for row in (await anna.export())["pantry"]] == [200, 150]


async def test_a_finished_dish_is_not_held_to_the_time_and_diners_of_the_next_day(trattoria, anna, model):
    for words in ("/add 6 uova", "stasera ho 40 minuti", "siamo in due"):
        await anna.say(words)
    model.will("chef", draft("Uova in tre modi", ("uova", 4, "piece"), minutes=35, servings=2))
    card = (await anna.say("/cook")).card
    assert "tre modi" in card.text
    await trattoria.wait(hours=15)
    await anna.tap(card)
    assert await anna.stock() == {"egg": 2}


async def test_an_allergy_told_after_the_card_stops_it(anna, model):
    await anna.say("/add 6 uova")
    card = (await anna.say("/cook")).card
    button = card.button("success")
    await anna.say("/allergy uova")
    await anna.tap(card, button)
    assert await anna.stock() == {"egg": 6}


async def test_the_ledger_names_the_dish(anna, model):
    await anna.say("/add 6 uova")
    await anna.tap((await anna.say("/cook")).card)
    assert {(entry["reason"], entry.get("note")) for entry in (await anna.export())["ledger"]} == {
        ("bought", None),
        ("cooked", "Frittata"),
    }


async def test_a_settled_card_no_longer_stands_between_a_yes_and_the_next(anna, model):
    await anna.say("/add 6 uova")
    await anna.tap((await anna.say("/cook")).card)
    await anna.say("/cook")
    await anna.say("l'ho fatta")
    assert await anna.stock() == {"egg": 2}


async def test_with_no_card_open_the_model_is_told_so_and_nothing_is_taken(anna, model):
    await anna.say("/add 6 uova")
    model.will("ubaldo", call("consume_recipe"))
    seen = await anna.say("Era proprio una bontà")
    told = seen.text + model.asked[-1][1]
    assert "dinner.no_card" in told or plain(Words("it")("dinner.no_card")) in told
    assert (seen.card, await anna.stock()) == (None, {"egg": 6})


async def test_a_finished_dish_is_not_held_to_the_pans_that_another_chat_has_set_since(trattoria, anna, model):
    (at_home,) = await trattoria.group(anna)
    await groups.link(anna, at_home)
    await at_home.say("/add 6 uova")
    await at_home.say("/settings 3 pentole")
    model.will("chef", draft("Uova in tre modi", ("uova", 3, "piece"), pans=3))
    card = (await at_home.say("/cook")).card
    await anna.say("/settings 1 pentola")
    await at_home.tap(card)
    assert await at_home.stock() == {"egg": 3}


async def test_a_question_of_why_lets_no_recipe_past_the_audit(anna, stocked, model):
    model.will("ubaldo", "Lessa 200 g di pasta per 10 minuti, rosola 100 g di pancetta, mescola e servi.")
    assert "pancetta" not in (await anna.say("perché non mi racconti qualcosa di bello?")).text
