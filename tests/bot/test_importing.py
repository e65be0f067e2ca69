"""Files in the chat: one preview, one tap, one Undo."""

import asyncio
import io
import json

import openpyxl
import pytest

from bot import fetching
from bot.features.imports import uploads
from bot.runtime import sandbox
from kitchen.value import Refusal

PANTRY = "Nome;Quantità;Unità\nuova;6;\nriso;1,5;kg\n".encode("cp1252")


async def send(seat, content=PANTRY, name="dispensa.csv", **fields):
    content = content.encode() if isinstance(content, str) else content
    return await seat.say(document=seat.upload(content, file_name=name, **fields))


async def open_row(seat, card, number):
    await seat.tap(card, "Correggi")
    await seat.tap(card, f"n. {number}")


async def test_a_file_is_booked_by_the_tap_once_and_one_undo_takes_it_all_back(anna):
    card = (await send(anna)).card
    assert "1,5 kg di riso" in card.text
    assert await anna.stock() == {}
    yes = card.button("success")
    await anna.press(card, yes)
    [booked] = seen = await anna.tap(card, yes)
    assert "chiusa" in seen.pop_up
    assert await anna.stock() == {"egg": 6, "rice": 1500}
    await anna.tap(booked, "Annulla")
    assert await anna.stock() == {}


async def test_a_discarded_preview_cannot_be_confirmed(anna):
    card = (await send(anna)).card
    yes = card.button("success")
    await anna.tap(card, "danger")
    await anna.tap(card, yes)
    assert await anna.stock() == {}


async def test_doubtful_lines_are_marked_and_unread_ones_named_before_the_rest(anna):
    card = (await send(anna, "nome;quantità\nuova;6\nriso;#REF!\nzuchine;2")).card
    assert "1. ❓ 2 zuchine" in card.text
    assert "2. ⚠️ «riso #REF!» (riga 3, la quantità non sta in piedi)" in card.text
    await open_row(anna, card, 1)
    await anna.tap(card, "2 zucchine")
    await open_row(anna, card, 2)
    card = (await anna.say("500 g di riso")).card
    await open_row(anna, card, 3)
    await anna.tap(card, "Toglila")
    await anna.tap(card)
    assert await anna.stock() == {"courgette": 2, "rice": 500}


@pytest.mark.parametrize(
    ("correction", "stock"),
    [("12", {"egg": 12}), ("limoni", {"lemon": 6}), ("300 g di riso", {"rice": 300}), ("1/0", {"egg": 6})],
)
async def test_a_correction_changes_only_what_it_names(anna, correction, stock):
    card = (await send(anna, "6 uova")).card
    await open_row(anna, card, 1)
    if not (fixed := (await anna.say(correction)).card):
        await anna.tap(card, "Indietro")
    await anna.tap(fixed or card)
    assert await anna.stock() == stock


async def test_a_sentence_is_not_taken_for_a_correction(anna):
    await open_row(anna, (await send(anna)).card, 1)
    await anna.say("ho comprato 2 limoni")
    assert await anna.stock() == {"lemon": 2}


async def test_the_same_food_sent_twice_is_noticed_however_it_was_saved(anna):
    first, twin = (await send(anna)).card, (await send(anna)).card
    await anna.tap(first)
    assert "già visto" in (await anna.tap(twin)).text
    again = await send(anna, '{"riso": "1500 g", "uova": 6}', "dispensa.json")
    assert "già visto" in again.text
    assert not again.card
    assert await anna.stock() == {"egg": 6, "rice": 1500}
    await anna.tap((await anna.tap(again[0], "di nuovo")).card)
    assert await anna.stock() == {"egg": 12, "rice": 3000}


async def test_a_file_that_was_undone_is_no_repeat(anna):
    await anna.tap((await send(anna)).card)
    await anna.say("/undo")
    assert (await send(anna)).card


async def test_a_long_preview_is_paged_and_peoples_text_stays_text(anna):
    card = (await send(anna, "nome;quantità\n" + "riso;1 kg\n" * 20 + "salsa a&b <3;boh")).card
    assert "a&b <3" in card.text
    await anna.tap(card, "2/2")
    assert "21. 1 kg di riso" in card.text


async def test_an_export_moves_whole_with_each_lots_own_dates(trattoria, anna):
    await anna.say(
        "/add 1/3 zucchina, rosmarino, 1 l di latte aperto, 2 vasetti di bagnetto della nonna, 3 uova scade il 20/3"
    )
    mine = await anna.export() | {
        "labels": {"own:bagnetto della nonna": {"allergens": ["fish"], "origin": None, "contains": []}}
    }
    await trattoria.wait(days=3)
    marco = trattoria.person("Marco")
    await marco.tap((await send(marco, json.dumps(mine), "ubaldo.json")).card)
    theirs = await marco.export()
    assert len(mine["pantry"]) == 5
    assert (theirs["pantry"], theirs["labels"]) == (mine["pantry"], mine["labels"])


@pytest.mark.parametrize("food", ["/add 2 uova", "/pantry"])
async def test_one_undo_takes_back_an_exports_list_too_but_not_what_came_later(trattoria, anna, food):
    await anna.say(food)
    await anna.say("/buy 3 limoni")
    marco = trattoria.person("Marco")
    card = (await send(marco, json.dumps(await anna.export()))).card
    [booked] = await marco.tap(card)
    await marco.say("/buy 1 kg di riso")
    assert await marco.stock("shopping") == {"lemon": 3, "rice": 1000}
    await marco.tap(booked, "Annulla")
    assert (await marco.stock(), await marco.stock("shopping")) == ({}, {"rice": 1000})


async def test_a_damaged_export_changes_nothing(anna):
    export = {"format": 1, "pantry": [{"food": "egg", "amount": 2, "unit": "piece"}], "labels": {"egg": 7}}
    assert "rovinata" in (await anna.tap((await send(anna, json.dumps(export))).card)).text
    assert await anna.stock() == {}


async def test_the_spreadsheet_keeps_text_as_text_and_can_be_sent_back(trattoria, anna):
    await anna.tap(
        (await send(anna, "nome;quantità\n=SOMMA(A);2\nriso;1,5 kg\nzucchine;1/3\ntonno;2 confezioni\nsale;")).card
    )
    _, content = (await anna.tap((await anna.say("/export"))[-1], "foglio"))[-1].file
    cells = [cell for row in openpyxl.load_workbook(io.BytesIO(content)).active for cell in row]
    assert [cell.data_type for cell in cells if str(cell.value).startswith("=")] == ["s"]
    marco = trattoria.person("Marco", "en")
    await marco.tap((await send(marco, content, "a.xlsx")).card)
    assert await marco.stock() == await anna.stock()
    assert (await anna.say("mandami la dispensa in excel"))[-1].file[0].endswith(".xlsx")


async def test_a_refusal_names_the_file_and_the_cause(anna):
    assert (await send(anna, b'{"uova": ', "a.json")).text == "a.json\nIl JSON si rompe alla riga 1, colonna 10."


async def test_a_file_past_the_limit_is_not_even_fetched(trattoria, anna):
    assert "20 MB" in (await send(anna, file_size=2**25)).text
    assert "getFile" not in [method for method, _ in trattoria.telegram.calls]


async def test_slow_reading_says_so_and_then_clears_the_line(trattoria, anna, monkeypatch):
    async def slowly(*_):
        await asyncio.sleep(0.05)
        return PANTRY

    monkeypatch.setattr(fetching, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(uploads, "download", slowly)
    progress, card = await send(anna)
    assert "Sto leggendo" in progress.text
    assert card.button("success")
    assert ("deleteMessage", {"chat_id": anna.chat["id"], "message_id": progress.id}) in trattoria.telegram.calls


async def test_reading_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_SECONDS", 0.01)
    with pytest.raises(Refusal, match="too_heavy"):
        await sandbox.in_the_sandbox(sum, range(10**12))


async def test_a_typed_yes_is_for_the_preview_and_not_for_an_older_dinner(anna):
    await anna.say("/add 4 uova")
    await anna.say("/cook")
    card = (await send(anna)).card
    [booked] = await anna.say("sì")
    assert await anna.stock() == {"egg": 10, "rice": 1500}
    assert ("deleteMessage", {"chat_id": anna.chat["id"], "message_id": card.id}) in anna.place.telegram.calls
    await anna.tap(booked, "Annulla")
    assert await anna.stock() == {"egg": 4}


@pytest.mark.parametrize("between", ["no", "/buy 3 limoni"])
async def test_a_yes_that_comes_after_something_else_books_nothing(anna, between):
    await send(anna)
    await anna.say(between)
    await anna.say("sì")
    assert await anna.stock() == {}


async def test_a_preview_is_answered_in_words_after_a_look_at_something_else(anna):
    await send(anna)
    await anna.say("/pantry")
    await anna.say("sì")
    assert await anna.stock() == {"egg": 6, "rice": 1500}


async def test_words_about_the_list_are_not_about_the_preview(anna):
    await anna.say("/buy riso, limoni")
    card = (await send(anna)).card
    await anna.say("togli il riso dalla lista")
    await anna.tap(card)
    assert (await anna.stock(), await anna.stock("shopping")) == ({"egg": 6, "rice": 1500}, {"lemon": None})


async def test_a_doubtful_row_is_one_tap_away(anna):
    card = (await send(anna, "Nome;Quantità\nuova;6\nzuchine;3\n")).card
    await anna.tap(card, "❓ 1")
    await anna.tap(card, "3 zucchine")
    assert not card.button("❓")
    await anna.tap(card)
    assert await anna.stock() == {"egg": 6, "courgette": 3}


async def test_a_row_is_dropped_or_corrected_in_words(anna):
    await send(anna, "6 uova\n1 kg di riso\n1 l di latte\ncarta igienica\n", "nota.txt")
    for words in ("togli la carta igienica", "togli la 3", "la 2 è 500 g di riso", "ok"):
        await anna.say(words)
    assert await anna.stock() == {"egg": 6, "rice": 500}


async def test_a_file_can_replace_the_amounts_of_the_foods_that_it_lists(anna):
    await anna.say("/add 10 uova, 1 l di latte")
    card = (await send(anna)).card
    assert "c'è già" in card.text
    [booked] = await anna.tap(card, "Sostituisci")
    assert await anna.stock() == {"egg": 6, "rice": 1500, "milk": 1000}
    await anna.tap(booked, "Annulla")
    assert await anna.stock() == {"egg": 10, "milk": 1000}


async def test_a_receipt_can_be_pasted_as_text(anna):
    receipt = "SUPERMERCATO\nLATTE INTERO 1L 1,29\nUOVA X6 2,10\nSACCHETTO 0,10\nTOTALE 3,49"
    card = (await anna.say(receipt)).card
    assert "i conti tornano" in card.text
    await anna.tap(card)
    assert sorted((await anna.stock()).values()) == [6, 1000]
    assert "già visto" in (await anna.say(receipt)).text


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("it", "togli la 3 e la 4, la 2 è 500 g di riso e le uova sono 12"),
        ("it", "niente latte; senza burro\n2: 0,5 kg\n1 = 12"),
        ("en", "drop 3 and the butter, the rice is 500 g, 1 is 12 eggs"),
        ("en", "no milk, no butter. Change the eggs to 12 and line 2 should be half a kilo"),
    ],
)
async def test_a_preview_is_corrected_in_one_message_and_shown_once(trattoria, language, words):
    seat = trattoria.person("Marco", language)
    await send(seat, "6 uova\n1 kg di riso\n1 l di latte intero\n250 g di burro\n", "nota.txt")
    (card,) = await seat.say(words)
    await seat.tap(card)
    assert await seat.stock() == {"egg": 12, "rice": 500}


async def test_the_columns_are_named_and_of_two_amounts_either_can_be_taken(anna):
    card = (await send(anna, "Nome;Marca;Quantità comprata;Quantità rimasta\nuova;Aia;12;2\nlimoni;;5;0")).card
    assert "Colonne usate: Nome e Quantità rimasta" in card.text
    assert "Colonne lasciate fuori: Marca e Quantità comprata" in card.text
    assert "Ho preso «Quantità rimasta», non «Quantità comprata»" in card.text
    await anna.tap(card, "Prendi «Quantità comprata»")
    assert card.button("Prendi «Quantità rimasta»")
    await anna.tap(card)
    assert await anna.stock() == {"egg": 12, "lemon": 5}


async def test_what_is_not_food_comes_off_the_list_with_its_receipt(anna):
    await anna.say("/buy carta igienica, shampoo, 3 limoni")
    before = await anna.stock("shopping")
    [booked] = await anna.tap((await anna.say("CARTA IGIEN. 4 ROT 2,50\nSACCHETTO 0,10\nTOTALE 2,60")).card)
    assert (await anna.stock(), await anna.stock("shopping")) == ({}, {"own:shampoo": None, "lemon": 3})
    await anna.tap(booked, "Annulla")
    assert await anna.stock("shopping") == before


async def test_a_total_that_disagrees_names_the_rows_in_doubt(anna):
    card = (await anna.say("RISO 1KG 2,10\nBURRO 250G ?,?9\nUOVA X6 1,90\nTOTALE 6,49")).card
    assert "1. ❓ 250 g di burro" in card.text
    assert "Controlla la riga 1." in card.text


def opinion(row, name, amount="", is_food=True):
    return {"row": row, "name": name, "amount": amount, "is_food": is_food, "sure": True}


async def test_only_what_code_could_not_read_goes_to_the_model_and_comes_back_marked(anna, model):
    model.will("rereading", {"rows": [opinion(1, "riso", "500 g"), opinion(0, "caviale", "9")]})
    card = (await send(anna, "nome;quantità\nuova;6\nriso;a occhio mezzo chilo scarso")).card
    assert "1. ❓ 500 g di riso" in card.text
    assert '"uova' not in model.asked[0][1]
    await anna.tap(card)
    assert await anna.stock() == {"egg": 6, "rice": 500}


async def test_a_model_confirms_or_replaces_the_guesses_at_a_tills_shorthand(anna, model):
    model.will("rereading", {"rows": [opinion(0, "spaghetti"), opinion(1, "caffè"), opinion(2, "", is_food=False)]})
    card = (await anna.say("SPAGH. 500G 1,00\nXQ ORO 250G 3,00\nSVLT 2,00\nTOTALE 6,00")).card
    assert "1. ❓ 250 g di caffè" in card.text
    assert "2. 500 g di spaghetti" in card.text
    assert "SVLT (non si mangia)" in card.text


async def test_a_model_that_fails_leaves_the_preview_as_code_read_it(anna, model):
    model.will("rereading", "boh")
    assert "⚠️ «riso #REF!»" in (await send(anna, "nome;quantità\nuova;6\nriso;#REF!")).card.text
