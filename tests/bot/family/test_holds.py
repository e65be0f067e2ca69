"""A restriction holds from the moment it is mentioned."""

import json

import pytest

from tests.rig import groups
from tests.rig.model import call


def has_eggs(seen):
    return any(message.text.startswith("🍳") and "egg" in message.text.partition("\n1. ")[0] for message in seen)


@pytest.fixture
async def sam(trattoria):
    sam = trattoria.person("Sam", "en")
    await sam.say("/add 24 eggs")
    return sam


@pytest.fixture
async def home(trattoria):
    """Sam's and Jo's seats in their group, and their private chats."""
    alone = trattoria.person("Sam", "en"), trattoria.person("Jo", "en")
    seats = await trattoria.group(*alone)
    await seats[0].say("/add 24 eggs")
    return (*seats, *alone)


@pytest.mark.parametrize(
    "text",
    [
        "/cook I'm allergic to eggs",
        "/remind tomorrow at 8 tell school about the egg allergy",
        "/dinner 3 or 4, one allergic to eggs",  # refused
        "/nonsense eggs give me hives",
    ],
)
async def test_it_holds_whatever_reads_or_refuses_the_message_until_it_is_lifted(trattoria, sam, text):
    seen = await sam.say(text)
    assert "no eggs" in seen.text
    assert not has_eggs(seen)
    await trattoria.wait(days=3)
    assert not has_eggs(await sam.say("/cook"))
    await sam.tap(seen[-1], "Lift it")
    assert has_eggs(await sam.say("/cook"))


async def test_a_caption_and_an_edit_are_heard(trattoria, sam):
    assert "no sesame" in (await sam.say(photo=[sam.upload(b"?")], caption="sesame makes me ill")).text
    await trattoria.push(edited_message=sam.message("hello, eggs give me hives"))
    assert "no eggs" in (await sam.answers()).text
    assert not has_eggs(await sam.say("/cook"))


async def test_it_holds_where_the_model_does_nothing(model, sam):
    model.will("ubaldo", "Sorry to hear it.")
    assert "no eggs" in (await sam.say("eggs put my boy in hospital once")).text


async def test_what_was_recorded_is_not_asked_about(sam):
    (answer,) = await sam.say("I'm allergic to eggs")
    assert "Allergies: eggs" in answer.text
    assert "In a group it holds only once" in answer.text


async def test_a_tap_says_whose_it_is(sam):
    await sam.tap((await sam.say("sesame gives me hives"))[-1], "Mine")
    await sam.tap((await sam.say("eggs put him in hospital"))[-1], "Someone else")
    await sam.say("Leo")
    export = await sam.export()
    assert [(one["name"], one["restrictions"]["allergens"]) for one in export["guests"]] == [("Leo", ["eggs"])]
    assert "holds" not in export
    assert "Allergies: sesame" in (await sam.say("/me")).text


async def test_an_open_card_is_withdrawn_and_the_next_says_that_something_is_held(sam):
    card = (await sam.say("/cook")).card
    await sam.say("/add 500 g spaghetti, 4 tomatoes")
    seen = await sam.say("oh, eggs bring him out in a rash")
    assert not card.buttons
    assert "leaving something out" in seen[-1].text
    assert "Whose is it?" in (await sam.tap(seen[-1], "Settle it")).text


async def test_where_no_food_can_be_told_the_card_waits_for_the_answer(sam):
    assert "Which food?" in (await sam.say("/cook for a guest with an allergy")).text
    assert "Which food?" in (await sam.say("/cook")).text
    assert "no sesame" in (await sam.say("sesame")).text
    assert has_eggs(await sam.say("/cook"))


async def test_an_unanswered_question_protects_as_a_yes_would(sam):
    (question,) = await sam.say("I'm allergic to eggs milk and fish")
    assert not has_eggs(await sam.say("/cook"))
    await sam.tap(question, "danger")
    assert has_eggs(await sam.say("/cook"))


async def test_a_wish_holds_for_its_meal_only(trattoria, sam):
    assert not has_eggs(await sam.say("/cook egg-free"))
    assert has_eggs(await sam.say("/cook"))
    await sam.say("please, no eggs tonight")
    assert not has_eggs(await sam.say("/cook"))
    await trattoria.wait(days=1)
    assert has_eggs(await sam.say("/cook"))


@pytest.mark.parametrize("is_linked", [False, True])
@pytest.mark.parametrize("text", ["my son Leo is allergic to eggs", "eggs put my boy Leo in hospital once"])
async def test_what_is_told_in_private_holds_in_the_group_without_a_name(home, text, is_linked):
    sam, jo, sam_alone, _ = home
    if is_linked:
        await groups.link(sam_alone, sam)
    assert has_eggs(await jo.say("/cook"))
    await sam_alone.say(text)
    seen = await jo.say("/cook")
    assert "eggs" in seen.text
    assert not has_eggs(seen)
    assert "Leo" not in seen.text
    assert "holds" not in await jo.export()


async def test_a_question_left_open_in_private_does_not_starve_the_group(home):
    _, jo, sam_alone, _ = home
    await sam_alone.say("I have an intolerance")
    (waits,) = await jo.say("/cook")
    assert "Sam" not in waits.text
    await jo.tap(waits, "Cook without knowing")
    assert has_eggs(await jo.say("/cook"))


async def test_both_sides_learn_who_is_counted(home):
    _, jo, sam_alone, _ = home
    assert "Counting Jo and Sam." in (await jo.say("/cook")).text
    assert "It holds here and in Casa" in (await sam_alone.say("/allergy sesame")).text


async def test_a_hold_told_in_a_group_outlives_its_teller(home):
    sam, jo, sam_alone, _ = home
    await sam.say("Ubaldo, eggs put the boy in hospital")
    await sam_alone.tap((await sam_alone.say("/forget"))[-1], "danger")
    assert (await jo.export())["holds"][0]["allergens"] == ["eggs"]


async def test_a_hold_comes_back_with_an_export(trattoria, sam):
    await sam.say("eggs put the boy in hospital")
    new = trattoria.person("Sam", "en")
    document = new.upload(json.dumps(await sam.export()).encode(), file_name="ubaldo.json")
    await new.tap((await new.say(document=document)).card)
    assert (await new.export())["holds"][0]["allergens"] == ["eggs"]


@pytest.mark.parametrize(("answer", "verdict"), [("success", "no, not for Chris"), ("danger", "yes, as far as I know")])
async def test_he_asks_once_whether_it_is_the_whole_family(sam, answer, verdict):
    question = (await sam.say("Chris is allergic to shrimp"))[-1]
    assert "all crustaceans" in question.text
    assert "doesn't suit everyone" in (await sam.say("can Chris have crab")).text
    await sam.tap(question, answer)
    assert verdict in (await sam.say("can Chris have crab")).text


async def test_a_family_is_said_by_its_name(sam):
    assert "Allergies: alcohol\n" in (await sam.say("/allergy alcohol")).text


async def test_a_voice_note_is_heard(model, sam):
    model.will("speech", {"words": "I used 2 eggs, and sesame gives me hives"})
    assert "no sesame" in (await sam.say(voice=sam.upload(b"OggS", mime_type="audio/ogg"))).text


async def test_lifting_one_hold_leaves_another_whole_and_a_repeat_asks_nothing(sam):
    first = (await sam.say("eggs give me hives"))[-1]
    assert "Whose" not in (await sam.say("really, eggs give me hives")).text
    await sam.say("eggs and sesame put the boy in hospital")
    await sam.tap(first, "Lift it")
    assert [sorted(hold["allergens"]) for hold in (await sam.export())["holds"]] == [["eggs", "sesame"]]


@pytest.mark.parametrize("protest", ["nobody is allergic to that", "no one here has a problem with eggs"])
async def test_a_protest_is_offered_the_lifting(sam, protest):
    await sam.say("eggs put the boy in hospital")
    (offer,) = await sam.say(protest)
    assert "since it is nobody's: no eggs" in offer.text
    assert not has_eggs(await sam.say("/cook"))
    await sam.tap(offer, "Yes")
    assert has_eggs(await sam.say("/cook"))


async def test_a_protest_leaves_alone_what_is_on_record(sam):
    await sam.say("Leo is allergic to eggs")
    (answer,) = await sam.say("nobody is allergic to eggs")
    assert "I hold no such thing" in answer.text
    assert not has_eggs(await sam.say("/cook"))


@pytest.mark.parametrize(
    ("text", "is_held"),
    [("add gluten-free pasta for Giulia to the list", False), ("Marco is coeliac too, I hear", True)],
)
async def test_what_is_on_record_for_whom_it_is_said_of_is_no_news(sam, text, is_held):
    await sam.say("Giulia is coeliac")
    assert ("Whose is it?" in (await sam.say(text)).text) == is_held


async def test_a_food_that_an_action_names_is_not_held(sam):
    await sam.say("/add pizza ben")
    (answer,) = await sam.say("rename pizza ben to frozen pizza")
    assert "is “frozen pizza” from now on" in answer.text


async def test_the_diet_of_one_of_two_guests_is_asked_about_and_leaves_with_her(trattoria, sam):
    question = (await sam.say("Jo and Kate are coming tonight, she's vegan"))[-1]
    await sam.tap(question, "Kate")
    assert not has_eggs(await sam.say("/cook"))
    await trattoria.wait(days=1)
    assert has_eggs(await sam.say("/cook"))


async def test_an_allergy_becomes_a_dislike_at_a_yes(sam):
    await sam.say("I'm allergic to olives")
    await sam.tap((await sam.say("I'm not allergic to olives, I just don't like them"))[-1], "Yes")
    me = (await sam.say("/me")).text
    assert ("Allergies:" in me, "Dislikes: olives" in me) == (False, True)


async def test_cows_milk_on_a_list_is_not_taken_for_a_substitute(trattoria, anna, model):
    await anna.say("mio figlio Tommaso è allergico alle uova")
    model.will("ubaldo", [call("add_to_list", things=["2 l di latte", "insalata", "biscotti senza uova"])])
    seen = await anna.say("aggiungi anche 2 l di latte, insalata e i biscotti senza uova per tommi")
    assert ("2 l di latte" in seen.text, "holds" in await anna.export()) == (True, False)


async def test_a_dislike_in_its_own_sentence_is_not_held_for_anothers_allergy(anna, model):
    needs = {"Pietro": {"allergies": ["frutta a guscio"]}, "Matilde": {"dislikes": ["funghi"]}}
    calls = [call("table", action="add_diners", people=[{"name": who}], needs=what) for who, what in needs.items()]
    model.will("ubaldo", calls)
    seen = await anna.say("Pietro è allergico alla frutta a guscio, ha l adrenalina. Matilde non mangia i funghi")
    assert "No a: funghi" in seen.text
    assert "Per chi è" not in seen.text
