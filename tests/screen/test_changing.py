"""The screen is one more way in to the same actions."""

import json
from fractions import Fraction

import pytest

from bot.screen.frame import PAGES

RECIPE = (
    "Sunday pasta\nServes 3\nIngredients\n250 g spaghetti\n1/3 cup milk\n2 eggs\nMethod\nBoil for 10 minutes.\nMix."
)


def button(page, label):
    return next(one for one in page.select("button") if label in one.text + one.get("aria-label", ""))


async def test_a_change_is_answered_on_the_page_signed_in_the_ledger_and_undone(site, family):
    anna, _ = family
    await anna.say("/add 6 eggs")
    phone = await site.phone(anna)
    said = len(anna.shown)
    answer = await phone.send((await phone.page("pantry")).select_one(".amount"), amount="4")
    assert "4 eggs" in answer.text
    assert len(anna.shown) == said
    assert await anna.stock() == {"egg": 4}
    assert "Anna · noted" in (await anna.say("/history")).text
    await phone.send(button(answer, "Undo"))
    assert await anna.stock() == {"egg": 6}


async def test_what_is_posted_twice_is_done_once_and_answered_alike(site, anna):
    phone, sent = await site.phone(anna), {"id": "ab" * 12, "command": "add", "words": "6 eggs"}
    assert await phone.ask("do", sent) == await phone.ask("do", sent)
    assert await anna.stock() == {"egg": 6}


@pytest.mark.parametrize(
    ("bought", "typed", "amount"),
    [
        ("500 g flour", "2500", 2500),
        ("1.5 kg flour", "2", 2000),
        ("1.5 kg flour", "300 g", 300),
        ("1 l milk", "0.5", 500),
        ("2 tins of chickpeas", "1", 1),
        ("6 eggs", "2½", Fraction(5, 2)),
        ("flour", "300", 300),
        ("2 lb rice", "1", Fraction("453.59237")),
        ("2 sticks of butter", "1", 113),
        ("6 eggs", "0", None),
        ("1 kg bananas", "5 bananas", 5),
    ],
)
@pytest.mark.parametrize("language", ["en", "it"])
async def test_a_bare_number_is_in_the_unit_beside_the_box(site, anna, bought, typed, amount, language):
    await anna.say(f"/add {bought}")
    await anna.say(f"/settings {'English' if language == 'en' else 'Italian'}")
    phone = await site.phone(anna)
    await phone.send((await phone.page("pantry")).select_one(".amount"), amount=typed)
    assert [*(await anna.stock()).values()] == ([pytest.approx(amount, abs=0.01)] if amount else [])


@pytest.mark.parametrize("typed", ["lots", "-2", "1e99", "500", "3 4"])
async def test_what_is_no_amount_is_refused_by_name(site, anna, typed):
    await anna.say("/add 2 kg rice")
    phone = await site.phone(anna)
    answer = await phone.send((await phone.page("pantry")).select_one(".amount"), amount=typed)
    assert answer.refused
    assert typed in answer.text
    assert await anna.stock() == {"rice": 2000}


@pytest.mark.parametrize(
    ("page", "control", "fields", "meanwhile"),
    [
        ("pantry", ".amount", {"amount": "1"}, "/use 2 eggs"),
        ("list", "button.closing", {}, "/tick lemons"),
        ("list", "li > button", {}, "/buy 2 lemons"),
        ("week", "[id^=move-]", {"to": "2026-03-13"}, "/plan Friday pizza at Gino's"),
        ("people", "#minutes", {"minutes": 20}, "/settings 45 minutes"),
    ],
)
async def test_a_stale_page_overwrites_nothing(site, family, page, control, fields, meanwhile):
    anna, marco = family
    for line in ("/add 6 eggs", "/buy lemons, rice", "/tick rice", "/plan Wednesday dinner at Gran's"):
        await anna.say(line)
    phone = await site.phone(anna)
    stale = (await phone.page(page)).select_one(control)
    await marco.say(meanwhile)
    before = await marco.export()
    assert "has changed" in (await phone.send(stale, **fields)).text
    assert await marco.export() == before
    assert not (await phone.send((await phone.page(page)).select_one(control), **fields)).refused


@pytest.mark.parametrize("from_private", [False, True])
async def test_a_tick_shows_in_the_groups_live_list(site, anna, family, from_private):
    await family[1].say("/buy lemons")
    live = (await family[1].say("/list"))[-1]
    if from_private:
        await anna.tap((await anna.say("/home"))[-1], "Casa")
    phone = await site.phone(anna if from_private else family[0])
    await phone.send((await phone.page("list")).select_one(".tick"), ticked=True)
    await site.place.settle()
    assert "1 of 1 in the trolley" in live.text


async def test_an_allergy_is_lifted_only_by_its_owners_yes_on_the_page(site, family):
    anna, marco = family
    hers, his = await site.phone(anna), await site.phone(marco)
    await hers.send((await hers.page("people")).select_one("#pick-sesame"), holds=True)
    asked = await hers.send((await hers.page("people")).select_one("#pick-sesame"), holds=False)
    assert asked.asks
    assert (await his.send(asked.button)).refused
    await anna.say("yes", reply_to_message=anna.shown[-1].wire())
    assert (await hers.page("people")).select_one("#pick-sesame [checked]")
    await hers.send(asked.button)
    assert not (await hers.page("people")).select_one("#pick-sesame [checked]")
    assert "sesame" not in repr(anna.shown).lower()


async def test_what_was_told_in_private_is_shown_to_nobody_else(site, anna, family):
    await anna.tap((await anna.say("/home"))[-1], "Casa")
    await anna.say("I am allergic to sesame")
    await anna.say("/guest Pina, allergic to celery")
    hers, his = [(await (await site.phone(seat)).page("people")) for seat in (anna, family[1])]
    assert all(word in hers.select_one("section").text.lower() for word in ("sesame", "celery"))
    assert not any(word in his.select_one("section").text.lower() for word in ("sesame", "celery"))
    assert not his.select("[checked]")


async def test_the_households_own_places_shops_and_meals_are_on_the_pages(site, anna):
    for line in ("/add 1 kg peas", "we have a freezer called chest freezer", "/buy rice at Costco", "/buy 2 lemons"):
        await anna.say(line)
    phone = await site.phone(anna)
    pantry = await phone.page("pantry")
    await phone.send(button(pantry, "Chest freezer"), tickets=[pantry.select_one("[form=selected]")["value"]])
    assert (await phone.page("pantry")).h2.text == "❄️ Chest freezer"
    assert [line.text for line in (await phone.page("list?shop=Costco")).select(".tick")] == ["rice"]
    await phone.send((await phone.page("week?meal=lunch")).select_one("#pin-2026-03-14"), dish="picnic in the park")
    assert "lunch: picnic in the park" in (await anna.say("/plan Saturday")).text


async def test_unknown_foods_are_labelled_together(site, anna):
    phone = await site.phone(anna)
    for name in ("zorbix", "quuxle"):
        answer = await phone.post(command="add", words=f"2 jars of {name}")
        if answer.asks:
            await phone.send(button(answer, name))
    form = (await phone.page("pantry.labels")).form
    foods = [box["value"] for box in form.select("[name='foods[]']")]
    assert len(foods) == 2
    await phone.send(form, foods=foods, allergens=["sesame"], origin="plant")
    assert "sesame" in (await anna.say("/label quuxle")).text.lower()
    assert not (await phone.page("pantry.labels")).form


async def test_a_recipe_is_rewritten_whole_and_untouched_lines_stay_exact(site, anna):
    await anna.tap((await anna.say(RECIPE)).card)
    (was,) = [page["recipe"] for page in (await anna.export())["recipes"]]
    phone = await site.phone(anna)
    form = (await phone.page(f"recipes.edit?dish={was['dish']}")).form
    lines = form.textarea.text.replace("2 eggs", "3 eggs\n1 onion")
    fields = {"title": "Monday pasta", "servings": 4, "minutes": 25, "ingredients": lines, "steps": "Fry.\n\nEat."}
    await phone.send(form, **fields)
    (now,) = [page["recipe"] for page in (await anna.export())["recipes"]]
    assert (now["title"], now["dish"], now["servings"], now["steps"]) == (
        "Monday pasta",
        was["dish"],
        4,
        ["Fry.", "Eat."],
    )
    assert now["ingredients"][:2] == was["ingredients"][:2]
    assert [(one["food"], one["quantity"]["amount"]) for one in now["ingredients"][2:]] == [
        ("egg", "3"),
        ("onion", "1"),
    ]
    assert (await phone.send(form, **fields | {"title": "From a stale page"})).refused
    assert "6 eggs" in (await phone.page(f"recipes.cook?dish={was['dish']}&servings=8")).text


@pytest.mark.parametrize(
    ("box", "words", "stock", "listed"),
    [
        ("add", "2 eggs", {"egg": 8}, {"lemon": 3}),
        ("add", "bought 2 eggs", {"egg": 8}, {"lemon": 3}),
        ("add", "used 2 eggs", {"egg": 4}, {"lemon": 3}),
        ("add", "no more eggs", {}, {"lemon": 3}),
        ("buy", "2 eggs", {"egg": 6}, {"lemon": 3, "egg": 2}),
        ("buy", "remove lemons", {"egg": 6}, {}),
    ],
)
async def test_a_sentence_in_a_box_keeps_its_verb(site, anna, box, words, stock, listed):
    for line in ("/add 7 eggs", "/buy 3 lemons", "I used 1 egg"):
        await anna.say(line)
    await (await site.phone(anna)).post(command=box, words=words)
    assert (await anna.stock(), await anna.stock("shopping")) == (stock, listed)


async def test_the_pantry_is_searched_by_kind_and_counted_in_each_foods_own_measure(site, anna):
    await anna.say("/add 200 g cheddar, 500 g bread")
    await anna.say("3 portions of lasagne in the freezer")
    phone = await site.phone(anna)
    assert [box["aria-label"] for box in (await phone.page("pantry?q=cheese")).select("[form=selected]")] == ["cheddar"]
    await phone.send((await phone.page("pantry?q=bread")).select_one(".amount"), amount="2 loaves")
    assert [one.text for one in (await phone.page("pantry")).select(".amount")] == ["g", "portions", "loaves"]


async def test_a_line_of_the_list_gets_another_amount_and_keeps_its_shop(site, anna):
    await anna.say("/buy 12 eggs at Costco")
    phone = await site.phone(anna)
    opened = await phone.page((await phone.page("list")).select_one("[aria-expanded]")["href"][1:])
    assert (await phone.send(opened.select_one(".details"), amount="plenty")).refused
    await phone.send(opened.select_one(".details"), amount="6")
    assert (await phone.page("list")).select_one(".tick").text == "6 eggs (Costco)"


async def test_a_change_to_one_day_leaves_the_others_buttons_good(site, anna):
    for line in ("/add 500 g pasta, 6 eggs", "/plan"):
        await anna.say(line)
    phone = await site.phone(anna)
    first, second, third, *_ = (await phone.page("week")).select(".week > li")
    assert not (await phone.send(button(first, "Swap"))).refused
    assert not (await phone.send(second.form, to=first["id"].removeprefix("day-"))).refused
    assert not (await phone.send(button(third, "Drop"))).refused
    assert (await phone.send(button(first, "Drop"))).refused


async def test_a_recipe_is_shopped_for_and_cooked_once_from_its_page(site, anna):
    await anna.tap((await anna.say(RECIPE)).card)
    await anna.say("/add 1 kg spaghetti, 1 l milk")
    phone = await site.phone(anna)
    path = (await phone.page("recipes?only=ours")).select_one(".what")["href"][1:] + "&servings=3"
    await phone.send(button(await phone.page(path), "list"))
    assert await anna.stock("shopping") == {"egg": 2}
    await anna.say("/add 6 eggs")
    cooked = button(await phone.page(path), "Cooked")
    answer = await phone.send(cooked)
    assert (await phone.send(cooked)).refused
    assert (await anna.stock())["egg"] == 4
    await phone.send(button(answer, "Undo"))
    assert (await anna.stock())["egg"] == 6


async def test_a_dish_goes_by_what_it_would_be_made_of(site, anna):
    await anna.say("/add 1 kg peas, 500 g bread")
    phone = await site.phone(anna)
    soup = next(one for one in (await phone.page("recipes?only=now")).select(".what") if "Pea soup" in one.text)
    assert (await phone.page(soup["href"][1:])).h1.text == "Pea soup"


async def test_a_guest_is_made_a_visitor_and_removed_and_a_hold_is_lifted(site, anna):
    await anna.say("/guest Dave")
    await anna.say("somebody is allergic to sesame")
    phone = await site.phone(anna)
    page = await phone.page("people")
    assert "sesame" in page.select_one("[id^=hold-]").text
    await phone.send(button(page, "Lift it"))
    await phone.send(button(page, "Only a guest"))
    page = await phone.page("people")
    assert not page.select("[id^=hold-]")
    assert "Davea guest" in page.text
    await phone.send((await phone.send(button(page, "Off the table"))).button)
    assert "Dave" not in (await phone.page("people")).text


async def test_a_steps_timer_rings_in_the_chat(site, anna):
    await anna.tap((await anna.say(RECIPE)).card)
    phone = await site.phone(anna)
    cooking = await phone.page((await phone.page("recipes?only=ours")).select_one(".what")["href"][1:])
    await phone.send(button(cooking, "10 min"))
    await site.place.settle()
    assert "Boil for 10 minutes" in (await anna.answers(minutes=10)).text


async def test_the_report_charts_what_was_eaten_wasted_and_spent(site, anna):
    for line in ("/add 1 kg flour €2.40", "/use 300 g flour", "/waste 100 g flour"):
        await anna.say(line)
    page = await (await site.phone(anna)).page("report")
    assert "25%" in page.text
    assert "€2.40" in page.text
    assert [bar["width"] for bar in page.svg.select("rect")] == ["100.0%", "75.0%"]


@pytest.mark.parametrize("language", ["en", "it"])
async def test_every_page_is_drawn_empty_and_full_and_text_stays_text(site, language):
    odd = "<img src=x onerror=\"f('y')\">"
    seat = site.place.person(f"Bo {odd}", language)
    phone = await site.phone(seat)
    for lines in ([], ["/add 500 g pasta, 6 eggs", f"/buy {odd}", "/plan", RECIPE.replace("Mix.", odd)]):
        for line in lines:
            seen = await seat.say(line)
        if lines:
            await seat.tap(seen.card)
        dish = next((page["recipe"]["dish"] for page in (await seat.export())["recipes"]), "none")
        for name in PAGES:
            for query in (f"dish={dish}", f"q={odd}&by={odd}&only=now&servings=-1&most=x&card={odd}&weeks=0"):
                page = await phone.page(f"{name}?{query}")
                assert page.h1.text
                assert not page.select("img, [onerror]")
                assert all(json.loads(one["data-do"]) for one in page.select("[data-do]"))
    assert odd in (await phone.page("people")).text
