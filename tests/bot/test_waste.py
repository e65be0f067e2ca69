"""What was thrown away, and the report on it."""

import io

import pytest
from PIL import Image, ImageFont

from bot.features.keeping.waste import chart
from bot.rendering.words import messages
from kitchen import catalogue
from kitchen.data import LANGUAGES


async def report(person):
    (message,) = await person.say("/report")
    assert Image.open(io.BytesIO(message.file[1])).width == 1080
    return message


async def test_with_no_data_there_is_still_a_picture_and_three_lines(anna):
    assert len((await report(anna)).text.splitlines()) == 3


async def test_waste_is_a_share_of_what_left_the_pantry_and_a_price_is_for_the_amount_bought(anna):
    for line in ("/add 5 kg di patate 10 €, 1 kg di farina 0,90 €", "/use 750 g di patate", "/waste 250 g di patate"):
        await anna.say(line)
    assert (await report(anna)).text.splitlines() == [
        "Questa settimana: mangiato circa 750 g, buttato 250 g (25%).",
        "Si butta di più: patate (250 g).",
        "Buttati 0,50 €. Spesa segnata: 10,90 €.",
    ]


async def test_what_was_undone_or_only_moved_is_not_counted(anna):
    for line in ("/add 1 kg di pane", "/use 100 g di pane", "/waste 300 g di pane", "/undo", "/freeze 500 g di pane"):
        await anna.say(line)
    assert "100 g, buttato 0 g" in (await report(anna)).text


async def test_a_count_that_is_corrected_at_once_was_not_eaten(trattoria, anna):
    await anna.say("/add 1 kg di riso")
    await trattoria.wait(days=1)
    for line in ("sono rimasti 7 kg di riso", "sono rimasti 700 g di riso"):
        await anna.say(line)
    assert "mangiato circa 300 g" in (await report(anna)).text


async def test_money_is_in_the_currency_that_was_typed_and_a_floor_where_a_price_is_missing(trattoria):
    tom = trattoria.person("Tom", "en")
    for line in ("/add 6 eggs £3, 1 l of milk", "I threw away 2 eggs", "throw away the milk"):
        await tom.say(line)
    assert "At least £1.00 thrown away" in (await report(tom)).text


async def test_throwing_the_pasta_in_the_pot_is_not_waste(anna):
    await anna.say("/add 500 g di pasta")
    await anna.say("butta la pasta")
    assert await anna.stock() == {"pasta": 500}


async def test_the_report_covers_a_year_and_a_button_narrows_it(trattoria, anna):
    await anna.say("/add 9 kg di farina")
    for weeks in (30, 30, 0):
        await anna.say("/waste 1 kg di farina")
        await trattoria.wait(weeks=weeks)
    year = await report(anna)
    assert "In 31 settimane" in year.text
    assert "buttato 2 kg" in year.text
    assert "buttato 1 kg" in (await anna.tap(year, "4 settimane")).text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pictures_font_has_every_letter_of_its_words_and_of_the_foods(language):
    font = ImageFont.truetype(chart._FONT, 20)
    said = [str(text) for key, text in messages(language).items() if key.startswith(("waste.chart", "waste.month"))]
    letters = set("".join([*said, *(food.name(language) for food in catalogue.foods().values()), "€"])) - {" "}
    assert [letter for letter in letters if bytes(font.getmask(letter)) == bytes(font.getmask("中"))] == []
