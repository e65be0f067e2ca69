"""Shorthand and typos cost no model call, and are never a guess about the stock."""

import pytest

from kitchen.grammar.slips import in_full, respellings


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("it", "cosa cucnio stasera?"),
        ("it", "cosa cucino staera?"),
        ("it", "cosa cuccino?"),
        ("it", "ke cosa cucino x cena?"),
        ("en", "what's for dinenr?"),
        ("en", "whats for dinmer"),
        ("en", "wats for dinner 2nite"),
    ],
)
async def test_a_hasty_request_gets_its_dinner(trattoria, language, text):
    anna = trattoria.person(language=language)
    await anna.say("/add 6 uova, 2 zucchine")
    assert (await anna.say(text)).card


async def test_only_the_word_that_stood_in_the_way_is_mended(anna):
    await anna.say("ricrodami domani alle 9 di chiamare Domeni")
    assert "chiamare Domeni" in (await anna.say("/tasks")).text


@pytest.mark.parametrize("text", ["ho compresso 2 uova", "nn ho usato 2 uova", "nn ho comprato 6 uova"])
async def test_the_stock_is_not_changed_on_a_guess(anna, text):
    await anna.say("/add 6 uova")
    await anna.say(text)
    assert (await anna.stock())["egg"] == 6


def test_another_ending_or_a_food_is_no_slip():
    assert not list(respellings("cosa cucinu con le zucchine", "it"))


def test_shorthand_is_a_whole_word():
    assert in_full("nn c'è x tt la nonna, 2x3", "it") == "non c'è per tutto la nonna, 2x3"
