"""Calls that no conversation shows: the menu, "typing", and what goes to a forum's topic."""

import asyncio

from bot.serving.profile import publish_profile
from kitchen.data import LANGUAGES
from tests.rig.groups import new_group, set_his_status

TOPIC = {"message_thread_id": 77, "is_topic_message": True}


def sent(trattoria, method):
    return [parameters for name, parameters in trattoria.telegram.calls if name == method]


async def in_a_forum(anna):
    await set_his_status(seat := new_group(anna, "supergroup"), "left", "member")
    await seat.answers()
    return seat


async def test_the_menu_is_set_for_each_language_and_for_all_others(trattoria):
    await publish_profile(trattoria.app.bot)
    await trattoria.settle()
    menus = {one.get("language_code"): one["commands"] for one in sent(trattoria, "setMyCommands")}
    assert menus.keys() >= {None, *LANGUAGES}
    assert menus[None] == menus["en"] != menus["it"]


async def test_his_description_is_set_in_each_language_and_fits(trattoria):
    await publish_profile(trattoria.app.bot)
    for method, field, most in (
        ("setMyDescription", "description", 512),
        ("setMyShortDescription", "short_description", 120),
    ):
        texts = {one.get("language_code"): one[field] for one in sent(trattoria, method)}
        assert texts[None] == texts["en"] != texts["it"]
        assert max(map(len, texts.values())) <= most


async def test_files_and_pictures_go_to_the_topic_that_asked(anna):
    seat = await in_a_forum(anna)
    await seat.say("/add 6 uova 3 €", **TOPIC)
    await seat.say("/waste 2 uova", **TOPIC)
    for command, ending in (("/export", ".json"), ("/report", ".png")):
        file = next(message for message in await seat.say(command, **TOPIC) if message.file)
        assert (file.topic, file.file[0].endswith(ending)) == (77, True)


async def test_he_is_seen_typing_in_the_topic_while_the_model_thinks(trattoria, model, anna):
    async def slowly():
        async with asyncio.timeout(60):
            while not sent(trattoria, "sendChatAction"):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return "Mah."

    seat = await in_a_forum(anna)
    model.will("ubaldo", slowly)
    await seat.say("Ubaldo, mia nonna era di Nantes", **TOPIC)
    typing = {"chat_id": seat.chat["id"], "message_thread_id": 77, "action": "typing"}
    assert sent(trattoria, "sendChatAction")[0] == typing
