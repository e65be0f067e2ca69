"""On a phone, with no browser: labels fit, and what he gives as an example is understood."""

import re
from pathlib import Path

import pytest

from benchmarks.phone.playing import play
from bot.rendering import fitting
from bot.rendering.words import messages
from kitchen import catalogue
from kitchen.data import LANGUAGES

TOURS = Path(__file__).parents[2] / "benchmarks" / "phone" / "tours"
MOST_ROWS = 12  # of 46 px each


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_of_his_own_fits_a_row_whole(language):
    labels = [text for key, text in messages(language).items() if ".button" in key and isinstance(text, str)]
    assert labels
    assert [label for label in labels if fitting.width(re.sub(r"\{\w+\}", "99", label)) > fitting.room(1)] == []


@pytest.mark.parametrize("tour", sorted(path.name for path in TOURS.glob("*.txt")))
async def test_a_tour_plays_to_its_end_and_no_keyboard_fills_the_screen(tour):
    bubbles = await play((TOURS / tour).read_text(encoding="utf-8"), tour.split(".")[1], TOURS)
    assert 0 < max(len(bubble.keyboard) for bubble in bubbles) <= MOST_ROWS


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_examples_in_help_are_understood(trattoria, language):
    said, person = messages(language), trattoria.person(language=language)
    shown = " ".join([*(text for key, text in said.items() if key.startswith("help.about.")), said["help.overview"]])
    quoted = " ".join([*said["talk.lost.examples"], said["recipes.reach.hint"]])
    examples = re.findall(r"<i>(.*?)</i>", said["help.welcome"] + shown) + re.findall(r"[“«](.*?)[”»]", quoted)
    assert len(examples) > 15
    for example in examples:
        answer = (await person.say(example)).text
        assert answer, example
        assert not any(lost in answer for lost in (*said["talk.not_understood"], said["talk.lost.one_of_these"])), (
            example
        )


async def test_a_long_list_is_folded_to_a_screen_with_nothing_lost(trattoria):
    names = [food.name("en") for food in catalogue.foods().values() if food.aisle == "condiments"][:40]
    (answer,) = await trattoria.person(language="en").say("/add " + ", ".join(names))
    assert answer.text.count("•") == 40
    _, sent = trattoria.telegram.calls[-1]
    assert 8 <= sent["text"].partition("<blockquote expandable>")[0].count("•") < 25
