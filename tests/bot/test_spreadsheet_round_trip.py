"""The spreadsheet that is sent back changes only what was edited in it."""

import csv
import io
import random
from datetime import date, datetime
from fractions import Fraction

import openpyxl
import pytest

NAME, AMOUNT, UNIT, PLACE, EXPIRES, ESTIMATE, OPENED, PRICE, CODE = range(9)
STOCK = {
    "en": (
        "/add 200 g bacon €2.99, 6 eggs, 400 g chicken in the freezer, 1 l milk, 1/3 courgette, rosemary, 1 kg rice",
        "/add 2 jars granny's relish, 1 oz butter, 3 yogurts expire 4 March 2027",
        "/leftovers 2 portions of soup",
        "/open milk",
        "/buy 3 lemons",
    ),
    "it": (
        "/add 200 g di bacon 2,99 €, 6 uova, 400 g di pollo in freezer, 1 l di latte, 1/3 zucchina, rosmarino",
        "/add 1 kg di riso, 2 vasetti di bagnetto della nonna, 3 g di zafferano, 3 yogurt scade il 4/3/2027",
        "/leftovers 2 porzioni di minestra",
        "/open latte",
    ),
}


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def as_csv(separator, mark, day, encoding):
    def written(value):
        if isinstance(value, float):
            return f"{value:.9f}".rstrip("0").rstrip(".").replace(".", mark)
        return day.format(value) if isinstance(value, date) else value

    def save(rows):
        csv.writer(text := io.StringIO(), delimiter=separator).writerows([map(written, row) for row in rows])
        return text.getvalue().encode(encoding)

    return save


SAVED = (
    as_xlsx,
    as_csv(";", ",", "{:%d/%m/%Y}", "cp1252"),
    as_csv(",", ".", "{0.month}/{0.day}/{0.year}", "utf-8-sig"),
    as_csv(",", ",", "{:%Y-%m-%d}", "utf-8"),
    as_csv("\t", ".", "{:%d/%m/%y}", "utf-16"),
)


async def sheet_of(seat):
    _, content = (await seat.tap((await seat.say("/export"))[-1], "📊"))[-1].file
    return [list(row) for row in openpyxl.load_workbook(io.BytesIO(content)).worksheets[0].values]


async def shown(seat, rows, save=as_xlsx):
    return await seat.say(document=seat.upload(save(rows), file_name="sheet"))


async def send_back(seat, rows, save=as_xlsx):
    seen = await shown(seat, rows, save)
    return await seat.tap(seen.card) if seen.card else seen


async def lots(seat):
    """By name: for pantries with one lot of each food."""
    rows = (await seat.export())["pantry"]
    assert len({row["name"] for row in rows}) == len(rows)
    return {row["name"]: row for row in rows}


def row_of(rows, name):
    return next(row for row in rows if row[NAME] == name)


@pytest.fixture
async def bob(trattoria):
    bob = trattoria.person("Bob", "en")
    for words in STOCK["en"]:
        await bob.say(words)
    await trattoria.wait(days=2)
    return bob


@pytest.mark.parametrize("seed", range(10))
async def test_only_what_was_edited_changes_however_it_is_saved(trattoria, seed):
    chance, language, save = random.Random(seed), ("en", "it")[seed % 2], SAVED[seed % len(SAVED)]
    seat = trattoria.person("Anna", language)
    for words in STOCK[language]:
        await seat.say(words)
    await trattoria.wait(days=12)
    header, *rows = await sheet_of(seat)
    assert len(rows) == 11
    chance.shuffle(rows)
    for words in {"en": ("/use 2 eggs", "/add 4 apples"), "it": ("/use 2 uova", "/add 4 mele")}[language]:
        await seat.say(words)
    expected = await lots(seat)
    assert not (await shown(seat, [header, *rows], save)).card

    deleted, renamed, counted, dated, *_ = (row for row in rows if row[AMOUNT] not in (6, None))
    rows.remove(deleted)
    del expected[deleted[NAME]]
    expected["zorblax"] = expected.pop(renamed[NAME]) | {"name": "zorblax", "food": "own:zorblax"}
    renamed[NAME] = "Zorblax"
    counted[AMOUNT] *= 3
    lot = expected[counted[NAME]]
    amount = Fraction(str(lot["amount"])) * 3
    lot |= {"amount": float(amount), "price": lot["price"] and round(lot["price"] * 3, 2)}
    dated[EXPIRES] = datetime(2026, 12, 25)  # noqa: DTZ001
    expected[dated[NAME]] |= {"expires": "2026-12-25", "estimated": False}
    rows.insert(chance.randrange(len(rows)), ["tofu", 250, "g"])
    for _ in range(2):
        await send_back(seat, [header, *rows], save)
        now = await lots(seat)
        assert now.pop("tofu")["amount"] == 250
        assert now == expected


async def test_one_undo_takes_the_edits_back_and_the_sheet_can_be_sent_again(bob):
    before, rows = await lots(bob), await sheet_of(bob)
    row_of(rows, "eggs")[AMOUNT], row_of(rows, "bacon")[NAME] = 10, "pancetta"
    rows.remove(row_of(rows, "rice"))
    done = await send_back(bob, rows)
    for change in ("6 eggs → 10 eggs", "200 g of bacon → 200 g of pancetta", "🗑 1 kg of rice"):
        assert change in done.text
    after = await lots(bob)
    await bob.say("/undo")
    assert await lots(bob) == before
    await send_back(bob, rows)
    assert await lots(bob) == after


async def test_a_copied_row_is_one_more_lot_and_one_written_over_has_its_own_date(bob):
    rows = await sheet_of(bob)
    bacon = row_of(rows, "bacon")
    rows[1:1] = [["bacon", 50, *bacon[UNIT:]], ["lentils", 500, *bacon[UNIT:]]]
    await send_back(bob, rows)
    assert "No change" in (await shown(bob, rows)).text
    pantry = (await bob.export())["pantry"]
    dates = {(row["name"], row["amount"]): row["expires"] for row in pantry}
    assert dates["bacon", 200] == dates["bacon", 50] == f"{bacon[ESTIMATE]:%F}" != dates["lentils", 500]


async def test_a_row_that_is_moved_or_opened_keeps_as_it_would_in_the_chat(trattoria, bob):
    await trattoria.wait(days=-2)
    twin = trattoria.person("Bob", "en")
    for words in STOCK["en"]:
        await twin.say(words)
    await trattoria.wait(days=2)
    rows = await sheet_of(bob)
    row_of(rows, "chicken")[PLACE], row_of(rows, "soup (leftovers)")[PLACE] = "fridge", "Freezer"
    row_of(rows, "bacon")[OPENED] = "x"
    await send_back(bob, rows)
    for words in ("/thaw chicken", "/freeze soup", "/open bacon"):
        await twin.say(words)
    assert await lots(bob) == await lots(twin)


@pytest.mark.parametrize(
    ("column", "value", "said"),
    [
        (AMOUNT, "#REF!", "makes no sense"),
        (EXPIRES, "soonish", "check the date"),
        (PLACE, "garage", "check the place"),
        (PRICE, "dear", "check the price"),
    ],
)
async def test_a_cell_that_cannot_be_read_is_named_and_its_lot_stays(bob, column, value, said):
    before, rows = await lots(bob), await sheet_of(bob)
    row_of(rows, "bacon")[column] = row_of(rows, "yogurts")[column] = value
    assert said in (await shown(bob, rows)).text
    await send_back(bob, rows)
    assert await lots(bob) == before


@pytest.mark.parametrize("column", range(AMOUNT, CODE))
async def test_a_deleted_column_changes_nothing(bob, column):
    rows = [row[:column] + row[column + 1 :] for row in await sheet_of(bob)]
    assert "No change" in (await shown(bob, rows)).text


@pytest.mark.parametrize("save", SAVED[:2])
async def test_the_header_may_be_sorted_in_among_the_rows(bob, save):
    before = await bob.stock()
    rows = sorted([*await sheet_of(bob), ["apples", 2]], key=lambda row: row[NAME].lower())
    await send_back(bob, rows, save)
    assert await bob.stock() == before | {"apple": 2}


async def test_a_sheet_without_its_names_or_its_header_is_refused(bob):
    rows = await sheet_of(bob)
    for damaged in (rows[1:], [row[AMOUNT:] for row in rows]):
        assert "can't tell its columns apart" in (await shown(bob, damaged)).text


async def test_an_added_column_is_named(bob):
    header, *rows = await sheet_of(bob)
    assert "Shop (a column that I don't keep)" in (await shown(bob, [[*header, "Shop"], *rows])).text


@pytest.mark.parametrize("save", SAVED)
async def test_an_amount_that_looks_like_thousands_is_no_edit(anna, save):
    await send_back(anna, [["Nome", "Quantità", "Unità"], ["burro", 14.175, "g"], ["7up 2l", 3, "confezioni"]])
    assert (await anna.stock())["butter"] == Fraction("14.175")
    assert "la dispensa non cambia" in (await shown(anna, await sheet_of(anna), save)).text


async def test_an_edit_can_be_dropped_or_corrected_before_the_tap(bob):
    before, rows = await lots(bob), await sheet_of(bob)
    row_of(rows, "bacon")[AMOUNT] = 10
    rows.remove(row_of(rows, "rice"))
    await shown(bob, rows)
    for words in ("drop the rice", "number 1 is 100 g", "ok"):
        await bob.say(words)
    assert await lots(bob) == before | {"bacon": before["bacon"] | {"amount": 100, "price": 1.495}}


async def test_a_zero_a_cleared_row_and_an_emptied_sheet_take_lots_out(bob):
    before, rows = await bob.stock(), await sheet_of(bob)
    row_of(rows, "eggs")[AMOUNT] = 0
    row_of(rows, "rice")[:CODE] = [None] * CODE
    await send_back(bob, rows)
    assert before.keys() - (await bob.stock()).keys() == {"egg", "rice"}
    await send_back(bob, rows[:1])
    assert await bob.stock() == {}


async def test_an_edit_spares_what_was_bought_since_and_marks_what_was_used(anna):
    await anna.say("/add 6 uova, 1 kg di riso, 4 mele, 1 l di latte")
    rows = await sheet_of(anna)
    for words in ("/add 12 uova, 2 mele", "/use 300 g di riso, 1 l di latte"):
        await anna.say(words)
    row_of(rows, "uova")[AMOUNT], row_of(rows, "riso")[AMOUNT], row_of(rows, "latte")[PLACE] = 4, 500, "freezer"
    rows.remove(row_of(rows, "mele"))
    card = (await shown(anna, rows)).card
    assert card.text.count("cambiata dopo l'esportazione") == 2
    await anna.tap(card)
    assert await anna.stock() == {"egg": 16, "rice": 500, "apple": 2}


async def test_of_two_open_copies_the_second_must_be_sent_again(bob):
    rows = await sheet_of(bob)
    row_of(rows, "eggs")[AMOUNT] = 10
    first, second = (await shown(bob, rows)).card, (await shown(bob, rows)).card
    await bob.tap(first)
    assert "Send this one again" in (await bob.tap(second)).text
    assert (await bob.stock())["egg"] == 10


@pytest.mark.parametrize("save", SAVED)
async def test_a_sheet_without_codes_replaces_only_what_differs(bob, save):
    """As the first release wrote it."""
    expected, rows = await lots(bob), [row[:CODE] for row in await sheet_of(bob)]
    row_of(rows, "eggs")[AMOUNT] = expected["eggs"]["amount"] = 4
    await bob.tap((await shown(bob, rows, save)).card, "Replace")
    assert await lots(bob) == expected


async def test_another_household_gets_the_dates_and_the_leftovers(trattoria, bob):
    def kept(lots):
        return {
            name: [row[it] for it in ("food", "amount", "place", "expires", "estimated")] for name, row in lots.items()
        }

    await send_back(sue := trattoria.person("Sue", "en"), await sheet_of(bob))
    assert kept(theirs := await lots(sue)) == kept(await lots(bob))
    assert theirs["soup (leftovers)"]["use_by"]


async def test_a_food_has_the_name_that_it_was_given(anna):
    await anna.say("/add 2 cipolle di Tropea, 1 kg di riso Scotti")
    rows, before = await sheet_of(anna), await anna.kitchen()
    assert sorted(row[NAME] for row in rows[1:]) == sorted(await lots(anna))
    await send_back(anna, rows)
    assert await anna.kitchen() == before
