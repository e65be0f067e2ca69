"""What changes the stock, as people put it. Today is Tuesday 10 March 2026."""

import pytest


async def test_a_count_is_kept_in_the_unit_that_was_counted(anna):
    await anna.say("sono rimaste 2 mele")
    assert [(lot["amount"], lot["unit"]) for lot in (await anna.export())["pantry"] if lot["food"] == "apple"] == [
        (2, "piece")
    ]


@pytest.mark.parametrize("sentence", ["togli carta da pacchi", "la carta da pacchi non è cibo"])
async def test_what_is_no_food_leaves_the_pantry_by_its_name(anna, sentence):
    await anna.say("/add carta da pacchi")
    assert len(await anna.stock()) == 5
    await anna.say(sentence)
    assert len(await anna.stock()) == 4


async def test_the_label_of_what_is_no_food_offers_to_take_it_out(anna):
    await anna.say("/add 1 barattolo di zibbolo")
    await anna.tap((await anna.say("cosa contiene zibbolo?"))[-1], "Non è cibo")
    assert len(await anna.stock()) == 4


async def test_a_food_that_is_named_and_not_taken_is_pointed_out(anna):
    note = (await anna.say("ho fatto la pasta al forno, usate 2 uova"))[-1]
    (question,) = await anna.tap(note, "pasta")
    await anna.tap(question, "Finito")
    assert "pasta" not in await anna.stock()


@pytest.mark.parametrize("sentence", ["ho usato 2 uova", "ho fatto una frittata con 2 uova", "ho finito le mele"])
async def test_nothing_is_pointed_out_where_all_was_taken(anna, sentence):
    assert len(await anna.say(sentence)) == 1


@pytest.mark.parametrize("opening", ["ho comprato", "/aggiungi"])
async def test_soap_in_the_shopping_is_left_out_and_the_rest_is_booked(anna, opening):
    seen = await anna.say(f"{opening} 2 zucchine, detersivo, carta igienica, 1 cavolfiore")
    assert "detersivo e carta igienica" in seen.text
    assert len(await anna.stock()) == 6


async def test_a_reminder_does_not_swallow_the_news_before_it(anna):
    await anna.say("ho usato 2 uova e ricordami tra 10 minuti di spegnere il forno")
    assert (await anna.stock())["egg"] == 8


async def test_a_long_shop_with_one_strange_line_is_one_tap_from_the_pantry(anna):
    shop = "ho comprato 2 zucchine, 3 pere, 2 limoni, 2 pacchi pasta s/g, 1 l di latte, 2 porri, 4 kiwi, 1 melone, pane"
    seen = await anna.tap((await anna.say(shop))[-1])
    assert {"courgette", "kiwi", "bread"} <= set(await anna.stock())
    assert "s/g" in seen.text


async def places_of(person, name):
    return sorted((lot["place"], lot["amount"]) for lot in (await person.export())["pantry"] if name in lot["name"])


async def test_what_has_gone_in_the_freezer_is_not_gone(bob):
    await bob.say("binned the broccoli, ate 2 bananas, paneer's gone in the freezer")
    assert await places_of(bob, "paneer") == [("freezer", 200)]
    assert "broccoli" not in await bob.stock()


async def test_what_is_left_of_one_food_is_no_part_of_finishing_others(bob):
    await bob.say("finished the broccoli and the paneer, 1 banana left")
    stock = await bob.stock()
    assert (stock["banana"], {"broccoli", "paneer"} & set(stock)) == (1, set())


async def test_portions_in_the_fridge_are_no_count_of_the_freezer(bob):
    await bob.say("put 2 portions of dal in the freezer")
    await bob.say("1 portion of dal in the fridge")
    assert await places_of(bob, "dal") == [("freezer", 2), ("fridge", 1)]


async def test_having_leftovers_takes_a_helping(bob):
    await bob.say("/leftovers 3 portions of dal")
    await bob.say("had leftover dal")
    assert await places_of(bob, "dal") == [("fridge", 2)]


async def test_the_end_of_a_list_of_what_was_eaten_is_not_offered_as_stock(bob):
    await bob.say("/add 1 pack of chakli")
    seen = await bob.say("we also had 250g rice, all the paneer, the chakli and 3 bananas")
    assert all(words in seen.card.text for words in ("take out", "paneer", "3 bananas"))
    assert "only follow" not in seen.text


async def test_what_he_does_not_follow_may_have_been_binned(bob):
    await bob.tap((await bob.say("the broccoli was past saving so it's in the compost heap")).card)
    assert "broccoli" not in await bob.stock()


async def test_a_request_in_the_middle_of_the_shopping_keeps_its_own_foods(bob):
    await bob.say("bought figs, grab milk and 2 lemons")
    assert {line["food"] for line in (await bob.export())["shopping"]} == {"milk", "lemon"}
    assert {"fig", "lemon"} & set(await bob.stock()) == {"fig"}


async def test_neither_a_heading_nor_the_title_of_a_dish_is_stock(bob):
    before = set(await bob.stock())
    await bob.say("spices - turmeric cumin paprika")
    await bob.say("lentil kale soup")
    assert set(await bob.stock()) - before == {"turmeric", "cumin", "paprika"}


async def test_a_pack_of_no_named_food_is_asked_about(bob):
    await bob.say("/add 3 tins of chickpeas, 2 tins of tuna, 2 lemons")
    await bob.tap((await bob.say("used a lemon and a whole tin"))[-1], "chickpeas")
    stock = await bob.stock()
    assert (stock["lemon"], stock["chickpea"]) == (1, 2)


async def test_a_dish_is_not_taken_for_a_frozen_one_with_a_longer_name(bob):
    await bob.say("3 portions of bean chili in the freezer")
    await bob.say("/leftovers 2 portions of chili")
    assert await places_of(bob, "bean chili") == [("freezer", 3)]


async def test_portions_of_unknown_contents_are_not_offered_to_a_vegetarian(bob):
    await bob.say("3 portions of chili in the freezer")
    await bob.say("I'm vegetarian")
    assert "Not chili" in (await bob.say("let's do the freezer chili")).text


async def test_with_the_list_in_hand_things_come_off_and_go_on_it(anna):
    await anna.say("/add 2 melanzane")
    await anna.say("/buy mezza melanzana")
    await anna.place.wait(minutes=30)
    await anna.say("lista")
    await anna.say("togli la mezza melanzana e aggiungi 2 ricotte")
    assert [line["food"] for line in (await anna.export())["shopping"]] == ["ricotta"]
    assert (await anna.stock())["aubergine"] == 2


async def test_the_rest_of_the_list_is_without_what_was_not_found(anna):
    for message in ("/buy tofu, carote", "lista", "il tofu non c'è", "preso tutto il resto"):
        await anna.say(message)
    assert [line["food"] for line in (await anna.export())["shopping"]] == ["tofu"]


async def test_a_list_too_long_for_a_template_is_written_whole(bob):
    await bob.say(f"put {'2 lemons, ' * 60}milk on the list")
    assert "120 lemons" in (await bob.say("/list")).text


async def test_what_is_finished_is_put_on_the_list_by_name(bob):
    await bob.say("/add 1 jar of pesto")
    await bob.say("the pesto is finished, add pesto to the list")
    assert [line["food"] for line in (await bob.export())["shopping"]] == ["pesto"]
    assert "pesto" not in await bob.stock()


async def test_add_with_no_amounts_asks_to_what(bob):
    before = await bob.stock()
    seen = await bob.say("add kale, ham and celery")
    assert await bob.stock() == before
    await bob.tap(seen[-1], "put on the list")
    assert len((await bob.export())["shopping"]) == 3


async def test_to_be_out_of_what_is_no_food_lists_it(bob):
    await bob.say("we're low on olive oil and out of toilet paper")
    assert "out of" not in (listed := (await bob.say("/list")).text)
    assert "toilet paper" in listed


async def test_all_gone_is_said_of_every_food_before_it(bob):
    await bob.say("/add 3 leeks, 2 limes, 4 plums")
    await bob.say("leeks and limes are all gone")
    assert {"leek", "lime", "plum"} & set(await bob.stock()) == {"plum"}


async def test_what_is_got_while_still_in_the_shop_is_only_ticked(anna):
    await anna.say("/buy tofu, carote")
    assert "Nel carrello: tofu" in (await anna.say("sono al conad, preso il tofu")).text
    assert "tofu" not in await anna.stock()


async def test_what_has_expired_is_shown_without_what_is_only_due(bob):
    await bob.say("/add 1 jar of pesto use by tomorrow, 200 g tofu use by Sunday")
    await bob.place.wait(days=3)
    assert ["pesto" in (seen := (await bob.say("what's expired?")).text), "tofu" in seen] == [True, False]


async def test_whom_an_extra_is_for_does_not_lose_it(bob):
    await bob.say("add milk to the list")
    await bob.say("bought everything on the list, plus 500 g of prawns for me")
    assert (await bob.stock())["prawn"] == 500


async def test_an_american_pack_and_date_need_no_small_words(bob):
    await bob.say("set the region to United States")
    await bob.say("/add gallon milk, 4 pork chops 4/8 in the freezer, 3 boxes Kraft mac n cheese")
    stock = await bob.stock()
    assert (round(stock["milk"]), stock["pork_chop"], stock["boxed_mac_and_cheese"]) == (3785, 4, 3)


async def test_the_date_that_is_said_of_the_shopping_is_the_one_that_is_kept(bob):
    await bob.say("set the region to United States")
    await bob.say("add milk to the list")
    said = (await bob.say("got everything")).text
    (lot,) = (row for row in (await bob.export())["pantry"] if row["food"] == "milk")
    assert f"Mar {int(lot['expires'][-2:])}" in said


async def test_portions_that_turn_up_in_the_fridge_get_a_date(anna):
    await anna.say("ho congelato 4 porzioni di ragù")
    await anna.say("ce ne sono altre 4 porzioni di ragù in frigo")
    assert all(row["expires"] for row in (await anna.export())["pantry"])
