import json
import re

import pytest

from tests.rig.model import call
from tests.rig.packs import photo

CRESPELLE = """Crespelle della nonna
Ingredienti per 2 persone
2 uova
100 g di farina
200 ml di latte
40 g di pecorino
sale e pepe q.b.
Preparazione: 10 minuti
Procedimento
Sbatti tutto.
Cuoci in padella."""
FOR_CRESPELLE = "/add 6 uova, 1 kg farina, 1 l latte, 100 g pecorino"
OMELETTE = {"@type": "Recipe", "name": "Omelette <3", "recipeIngredient": ["3 eggs"], "recipeInstructions": "Fry."}


async def bring(person, text=CRESPELLE):
    return (await person.tap((await person.say(text)).card))[-1]


async def titles(person):
    return [page["recipe"]["title"] for page in (await person.export())["recipes"]]


async def send(person, document):
    return await person.say(document=person.upload(json.dumps(document).encode(), file_name="recipes.json"))


async def test_a_pasted_recipe_is_saved_by_a_tap_and_taken_back_by_one(anna):
    preview = (await anna.say(CRESPELLE)).card
    assert "100 g di farina" in preview.text
    assert (await titles(anna), await anna.stock()) == ([], {})
    saved = (await anna.tap(preview))[-1]
    assert await titles(anna) == ["Crespelle della nonna"]
    assert "già nel ricettario" in (await anna.say(CRESPELLE)).text
    await anna.tap(saved, "Annulla")
    assert await titles(anna) == []


async def test_a_preview_is_corrected_before_it_is_saved(anna):
    preview = (await anna.say(CRESPELLE.replace("200 ml", "1/0 ml"))).card
    assert "1/0 ml di latte" in preview.text
    await anna.tap(preview, "Correggi")
    await bring(anna, "250 ml di latte e 2 uova, niente pecorino, per 3, mezz'ora")
    [page] = (await anna.export())["recipes"]
    amounts = {one["food"]: one.get("quantity", {}).get("amount") for one in page["recipe"]["ingredients"]}
    assert amounts == {"egg": "2", "flour": "100", "milk": "250", "salt": None, "black_pepper": None}
    assert (page["recipe"]["servings"], page["recipe"]["minutes"], page.get("unread")) == (3, 30, None)


@pytest.mark.parametrize(
    "words", ["ho comprato 6 uova", "è finito il latte", "togli 2 uova dalla dispensa", "cosa cucino?", "grazie"]
)
async def test_another_sentence_is_no_correction(anna, words):
    await bring(anna)
    before = (await anna.export())["recipes"]
    await anna.tap((await anna.say("/ricette crespelle della nonna"))[-1], "Correggi")
    await anna.say(words)
    assert (await anna.export())["recipes"] == before


async def test_a_link_is_read_and_a_private_one_is_not_followed(anna, web):
    web.serve("/omelette", f'<html><script type="application/ld+json">{json.dumps(OMELETTE)}</script>'.encode())
    await bring(anna, "guarda qua: https://ricette.test/omelette!")
    assert (await anna.export())["recipes"][0]["source"] == "https://ricette.test/omelette"
    web.hosts["inside.test"] = ["10.1.2.3"]
    assert "solo pagine pubbliche" in (await anna.say("http://inside.test/omelette")).text
    assert len(web.requests) == 1


async def test_a_photographed_page_is_previewed_like_a_pasted_one(anna, model):
    model.will("sight", {"kind": "recipe", "rows": [], "foods": [], "text": CRESPELLE})
    await anna.tap((await anna.say(photo=[anna.upload(photo(), width=900, height=700)])).card)
    assert await titles(anna) == ["Crespelle della nonna"]


async def test_a_cake_is_not_cut_down_to_one_person_unless_they_ask(anna):
    await bring(anna, CRESPELLE.replace("10 minuti", "2 ore"))
    assert "100 g di farina" in (await anna.say("posso fare le crespelle della nonna?")).card.text
    assert "50 g di farina" in (await anna.say("posso fare le crespelle della nonna per 1?")).card.text


async def test_of_several_recipes_the_bad_one_is_named_and_the_rest_are_saved(anna):
    seen = await send(
        anna, [OMELETTE, OMELETTE | {"name": "Eggs"}, OMELETTE | {"name": "Huge", "recipeIngredient": ["egg"] * 101}]
    )
    assert "Huge: è troppo lunga" in seen.card.text
    await anna.tap(seen.card)
    assert await titles(anna) == ["Eggs", "Omelette <3"]


async def test_an_imported_recipe_is_scaled_and_cooked_like_any_other(anna):
    await anna.say(FOR_CRESPELLE)
    [page] = await anna.tap(await bring(anna), "Leggila")
    await anna.tap(page, "Per 4")
    assert "400 ml di latte" in page.text
    await anna.tap((await anna.tap(page, "Cucino")).card)
    assert await anna.stock() == {"egg": 2, "flour": 800, "milk": 600, "pecorino": 20}


async def test_an_imported_recipe_is_audited_against_the_table(anna, model):
    await anna.say(FOR_CRESPELLE)
    await bring(anna)
    await anna.say("/allergy uova")
    seen = await anna.say("posso fare le crespelle della nonna?")
    assert "uova: non va bene" in seen.text
    assert not seen.card
    assert not model.asked


async def test_our_own_recipe_is_dinner_without_a_model_or_when_it_is_asked_for(trattoria, anna):
    await anna.say(FOR_CRESPELLE)
    await bring(anna)
    for words in ("/cook", "/cook crespelle"):
        assert "Crespelle della nonna" in (card := (await anna.say(words)).card).text
    assert "Crespelle della nonna" not in (await anna.tap(card, "altro")).card.text


async def test_can_i_make_it_names_what_is_missing_and_the_substitutes(anna, model):
    await anna.say("/add 500 g spaghetti, 200 g pancetta, 100 g pecorino")
    answer, card = await anna.say("Posso fare la carbonara per 2?")
    assert "Manca: 2 uova" in answer.text
    assert "Al posto di guanciale hai pancetta" in answer.text
    assert "180 g di spaghetti" in card.text
    assert not model.asked


async def test_our_own_recipe_takes_a_substitute_only_when_asked(anna):
    await anna.say(FOR_CRESPELLE.replace("pecorino", "parmigiano"))
    await bring(anna)
    answer, _ = await anna.say("can I make crespelle della nonna for 2?")
    assert "In place of pecorino you have parmesan" in answer.text
    await anna.tap((await anna.tap(answer, "With what I have")).card)
    assert (await anna.stock())["parmesan"] == 60


async def test_a_dish_that_no_book_has_goes_to_the_model_which_can_look_others_up(anna, model):
    model.will("ubaldo", "Mai sentito.", call("recipes", action="check_recipe", dish="carbonara"))
    assert (await anna.say("posso fare lo zighinì?")).text == "Mai sentito."
    assert "carbonara" in (await anna.say("quella pasta romana con uova e guanciale, mi riesce?")).card.text


async def test_recipes_lists_what_can_be_cooked_and_what_nearly_can(anna):
    await anna.say("/add 6 uova, 1 kg farina, 1 l latte, 2 zucchine")
    await bring(anna)
    [listed] = await anna.say("/ricette")
    now, nearly = listed.text.split("Mancano una o due cose")
    assert "Frittata di zucchine" in now
    assert "Crespelle della nonna: 20 g di pecorino" in nearly
    assert (await anna.tap(listed, listed.buttons[0])).card


async def test_search_is_by_name_or_food_with_our_own_first_and_in_pages(anna):
    await bring(anna)
    [found] = await anna.say("ricette con il pecorino e il latte")
    assert found.labels[0] == "📒 Crespelle della nonna"
    first = found.labels
    await anna.tap(found, "›")
    assert set(first).isdisjoint(found.labels)
    assert "non ho ricette" in (await anna.say("/ricette xyzzy")).text


async def test_a_card_is_weighed_out_again_for_another_number(anna):
    await anna.say("/add 500 g spaghetti, 6 uova, 200 g guanciale, 100 g pecorino")
    first = (await anna.say("posso fare la carbonara?")).card
    await anna.tap(first, "Opzioni")
    second = (await anna.tap((await anna.tap(first, "Dosi"))[-1], "3")).card
    assert (second is first, "3 uova" in first.text) == (True, True)
    assert "da 1 a 100" in (await anna.say("/ricette carbonara per 5000")).text


async def test_the_chef_s_card_is_saved_as_a_favourite_deleted_and_put_back(anna, model):
    await anna.say("/add 6 uova")
    card = (await anna.say("/cook")).card
    await anna.tap(card, "Opzioni")
    await anna.tap(card, "Salva")
    assert not await anna.tap(card, "Salva")
    [page] = await anna.tap((await anna.say("le mie ricette"))[-1], "⭐ Frittata")
    await anna.tap(page, "Elimina")
    assert await titles(anna) == []
    await anna.tap(page, "Annulla")
    assert await titles(anna) == ["Frittata"]


async def test_recipes_move_with_an_export_unless_it_is_damaged(trattoria, anna):
    await bring(anna)
    export, marco = await anna.export(), trattoria.person("Marco")
    broken = json.loads(json.dumps(export))
    broken["recipes"][0]["recipe"]["servings"] = 0
    await marco.tap((await send(marco, broken)).card)
    assert await titles(marco) == []
    await marco.tap((await send(marco, export)).card)
    assert (await marco.export())["recipes"] == export["recipes"]


async def test_a_dinner_that_was_loved_can_be_saved(anna):
    await anna.say("/add 6 uova")
    eaten = (await anna.tap((await anna.say("/cook")).card))[-1]
    await anna.tap((await anna.tap(eaten, "Ottimo"))[-1], "Salva")
    assert len(await titles(anna)) == 1


async def test_a_dish_listed_for_a_diet_keeps_to_it_when_opened(anna):
    await anna.say("/add 500 g di pasta, 2 zucchine, 6 uova, 200 g di pecorino, 1 barattolo di ceci, 1 kg di patate")
    [listing] = await anna.say("ricette vegane")
    assert listing.buttons
    for button in listing.buttons:
        opened = (await anna.tap(listing, button)).text
        assert "pecorino" not in opened
        assert "uov" not in opened


@pytest.mark.parametrize(
    ("language", "asked"),
    [
        ("en", ["recipe carbonara", "how is carbonara made?", "ingredients for carbonara", "what's in carbonara?"]),
        ("it", ["ricetta carbonara", "come faccio la carbonara?", "mi dai la ricetta della carbonara?"]),
    ],
)
async def test_a_dish_is_asked_for_in_many_ways(trattoria, language, asked):
    for sentence in asked:
        assert "carbonara" in (await trattoria.person(language=language).say(sentence)).card.text, sentence


async def test_a_recipe_for_six_is_no_plan_for_the_sixth(anna):
    assert "per 6" in (await anna.say("ricetta carbonara per 6")).card.text


async def test_a_typed_yes_saves_the_recipe_that_was_shown(anna):
    await anna.say("Uova della zia\nIngredienti\n2 uova\nPreparazione\nCuoci le uova.")
    await anna.say("sì")
    assert await titles(anna) == ["Uova della zia"]


async def test_a_recipe_from_a_note_is_corrected_and_renamed_in_words(anna):
    note = "Pasta della mamma\n\nper 3:\n- 300 g di pasta\n- 3 patate\n- mezza cipolla\n\nCuoci tutto insieme."
    assert "per 3" in (await anna.say(note)).card.text
    card = (await anna.say("niente cipolla, chiamala pasta della domenica")).card
    assert "cipolla" not in card.text
    await anna.tap(card)
    assert await titles(anna) == ["Pasta della domenica"]
    [page] = await anna.say("cancella la ricetta pasta della domenica")
    await anna.tap(page, "Elimina")
    assert await titles(anna) == []


async def test_shopping_after_a_preview_is_still_shopping(anna):
    await anna.say("Uova della zia\nIngredienti\n2 uova\nPreparazione\nCuoci le uova.")
    await anna.say("ho comprato 6 uova")
    assert await anna.stock() == {"egg": 6}


async def test_only_a_kind_of_food_before_the_word_recipes_is_a_search(trattoria):
    bob = trattoria.person("Bob", "en")
    await bob.say("/add 6 eggs")
    assert "recipes for “soup”" in (await bob.say("got any soup recipes?")).text
    assert "With what you have" in (await bob.say("quick recipes")).text
    assert "“no more”" not in (await bob.say("no more recipes")).text


async def test_the_book_leaves_as_schema_org_and_comes_back_the_same(trattoria, anna):
    await bring(anna, CRESPELLE.replace("200 ml", "1/0 ml"))
    _, content = (await anna.say("esporta le mie ricette"))[-1].file
    [recipe] = json.loads(content)
    assert (recipe["@type"], recipe["recipeYield"], recipe["totalTime"]) == ("Recipe", "2", "PT10M")
    assert {"100 g di farina", "1/0 ml di latte"} < set(recipe["recipeIngredient"])
    marco = trattoria.person("Marco")
    await marco.tap((await send(marco, [recipe])).card)
    [mine], [theirs] = (await anna.export())["recipes"], (await marco.export())["recipes"]
    for page in (mine, theirs):
        page["recipe"]["ingredients"].sort(key=str)
    assert theirs == mine


async def test_a_recipe_of_their_own_is_cooked_by_its_name(trattoria):
    bob = trattoria.person("Bob", "en")
    await bob.say("/recipes Nan's Hash\n4 potatoes\n4 eggs\n1) Fry the potatoes until brown.\n2) Add the eggs.")
    await bob.say("yes")
    await bob.say("/add 4 potatoes, 4 eggs")
    assert (await bob.say("make nans hash")).card.text.startswith("🍳 Nan's Hash")


async def test_their_own_recipe_is_cooked_without_a_food_or_with_another_and_stays_that_dish(trattoria):
    dana = trattoria.person("Dana", "en")
    await dana.say("/add 500 g macaroni, 200 g mushrooms, 200 g cheddar, 200 g mozzarella")
    recipe = "Johnny Marzetti\nServes 1\nIngredients:\n100 g macaroni\n50 g mushrooms\n30 g mozzarella\nSteps:\n"
    await dana.tap((await dana.say(recipe + "Boil the macaroni with mushrooms.\nTop with mozzarella.")).card)
    card = (await dana.say("/cook Johnny Marzetti")).card
    await dana.say("no mushrooms")
    await dana.say("cheddar instead of mozzarella")
    assert card.text.startswith("🍳 Johnny Marzetti")
    assert "• 30 g of cheddar\n\n1. Boil the macaroni with [left out].\n2. Top with cheddar." in card.text


async def test_whether_all_can_eat_it_is_answered_of_the_dish_in_hand_and_not_only_of_its_namesake(trattoria):
    dana = trattoria.person("Dana", "en")
    await dana.say("/add 2 kg chuck roast, 500 g flour")
    recipe = "Pot roast\nServes 1\nIngredients:\n200 g chuck roast\n20 g flour\nSteps:\nBraise for 10 minutes."
    await dana.tap((await dana.say(recipe)).card)
    await dana.say("/plan tomorrow Pot roast")
    await dana.say("/guest Katie, gluten free")
    assert re.search(r"Pot roast: no.*Katie", (await dana.say("can everyone eat the pot roast?")).text)


async def test_a_food_is_corrected_out_of_a_recipe_by_whole_words(trattoria):
    dana = trattoria.person("Dana", "en")
    await dana.say("Pie\nIngredients:\n100 g ham\n2 eggs\n1 zorbgraham shell\nSteps:\nBake.")
    fixed = (await dana.say("no ham")).card.text
    assert ("zorbgraham" in fixed, "g of ham" in fixed) == (True, False)
