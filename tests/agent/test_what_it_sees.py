"""The model sees what the person sees, and no more."""

from itertools import product

from tests.rig.model import call, draft

LOOSE = "mah, una storia lunga quella del mercato"


async def prompt_after(person, model, words=LOOSE):
    model.asked.clear()
    await person.say(words)
    return model.asked[0][1]


async def test_it_sees_what_code_answered_and_what_a_tap_did(anna, model):
    added = await anna.say("/add 3 melagrane")
    await anna.tap(added[0], "Annulla")
    prompt = await prompt_after(anna, model)
    assert prompt.index("/add 3 melagrane") < prompt.index("taps a button") < prompt.index("Annullato")


async def test_it_sees_the_open_card_whole_and_the_open_question(anna, model):
    await anna.say("/add 6 uova")
    model.will("chef", draft("Frittata", ("uova", 2, "piece"), steps=["Cuoci sotto un coperchio bombato."]))
    await anna.say("/cook")
    await anna.say("/use uova")
    facts = (await prompt_after(anna, model)).partition("<FACTS>{")[2]
    assert ("coperchio bombato" in facts, "open_question" in facts) == (True, True)


async def test_a_question_on_the_card_is_answered_and_brings_no_other_card(anna, model):
    await anna.say("/add 6 uova")
    await anna.say("/cook")
    model.will("ubaldo", answer := "Sbatti le uova e cuoci per 5 minuti.")
    assert (await anna.say(LOOSE)).text == answer


async def test_a_recipe_that_was_withheld_is_not_remembered_as_said(anna, model):
    await anna.say("/add 6 uova")
    model.will("ubaldo", "Rosola 200 g di gamberi con 2 zucchine, aggiungi la panna e cuoci per 10 minuti.")
    assert "Frittata" in (await anna.say(LOOSE)).card.text
    assert "gamberi" not in await prompt_after(anna, model)


async def test_in_a_group_a_private_allergy_is_nobodys_and_other_private_talk_is_absent(trattoria, anna, model):
    marco = trattoria.person("Marco")
    here, _ = await trattoria.group(anna, marco)
    await marco.say("/allergy kiwi")
    await marco.say("ti confido che soffro di vertigini")
    prompt = await prompt_after(here, model, f"Ubaldo, {LOOSE}")
    people, _, out = prompt.partition("<FACTS>{")[2].partition("out_for_this_table")
    assert ("kiwi" in people, "kiwi" in out, "vertigini" in prompt) == (False, True, False)


async def test_what_code_handled_can_be_recalled_days_later(trattoria, anna, model):
    await anna.say("ricordami domani alle 8 di chiamare lo spazzacamino")
    await trattoria.wait(days=10)
    model.will("ubaldo", call("load_memory", query="spazzacamino"))
    await anna.say(LOOSE)
    assert "di chiamare lo spazzacamino" in model.asked[-1][1].rpartition("recalled")[2]


async def test_a_link_that_lets_someone_in_never_reaches_it(anna, model):
    code = (await anna.say("/invite")).text.partition("start=")[2][:12]
    assert len(code) == 12
    assert code not in await prompt_after(anna, model)


async def test_the_prompt_is_bounded(anna, model):
    names = ["".join(letters) for letters in product(["zq"], "bcdfghjk", "aeiou", "lmnprstvwz")]
    for start in range(0, len(names), 50):
        await anna.say("/add " + ", ".join(f"1 kg di {name}" for name in names[start : start + 50]))
    assert len(await anna.stock()) == 400
    assert len(await prompt_after(anna, model)) < 25_000


async def test_a_recipe_that_is_being_previewed_never_reaches_it(anna, model):
    preview = await anna.say("Riso bombato\nIngredienti:\n300 g di riso\n50 g di burro\nProcedimento:\nCuoci il riso.")
    assert ("bombato" in preview.text, "bombato" in (await prompt_after(anna, model)).partition("<FACTS>{")[2]) == (
        True,
        False,
    )
