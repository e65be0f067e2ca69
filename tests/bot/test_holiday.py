"""Days away from home. Today is Tuesday 10 March 2026."""

import pytest


async def away(person):
    absence = (await person.export())["plan"].get("away")
    return absence and (absence["first"][5:], absence["last"][5:])


@pytest.mark.parametrize(
    ("sentence", "days"),
    [
        ("da domani siamo via fino al 6 aprile", ("03-11", "04-06")),
        ("partiamo per la montagna, torniamo lunedì", ("03-10", "03-15")),
        ("siamo via dal 28 al 3", ("03-28", "04-03")),
        ("siamo via nel weekend", ("03-14", "03-15")),
        ("I'm going away for a week from Saturday", ("03-14", "03-20")),
        ("we're away from Friday until Wednesday", ("03-13", "03-18")),
        ("I'm on holiday from the 14th to the 21st", ("03-14", "03-21")),
        ("away all next week", ("03-16", "03-22")),
        ("siamo via per lavoro", None),
        ("we're away for two hours", None),
        ("I'm away on Friday", None),
    ],
)
async def test_an_absence_is_read_whole_or_not_at_all(anna, sentence, days):
    await anna.say(sentence)
    assert await away(anna) == days


async def test_nothing_is_planned_or_said_until_they_are_back(trattoria, anna):
    await anna.say("/add 500 g di pollo, 1 l di latte, 1 kg di riso")
    await anna.say("/plan")
    warning = (await anna.say("siamo via da domani al 20")).text
    assert ("pollo" in warning, "riso" in warning) == (True, False)
    await anna.say("/plan 7")
    assert [meal["day"] for meal in (await anna.export())["plan"]["meals"]] == ["2026-03-10"]
    assert [await anna.answers(hours=24 if day else 23) for day in range(4)] == [[]] * 4
    assert "pollo" in (await anna.say("siamo tornati")).text
    assert "latte" in (await anna.answers(hours=24)).text


async def test_a_holiday_is_called_off_with_a_tap(anna):
    await anna.tap((await anna.say("siamo via fino a domenica"))[-1], "danger")
    assert await away(anna) is None


async def test_one_member_away_leaves_the_others_at_home(trattoria, anna):
    seat, _ = await trattoria.group(anna, trattoria.person("Marco"))
    await seat.say("Ubaldo, sono via fino a domenica")
    assert await away(seat) is None
    await seat.say("Ubaldo, siamo via fino a domenica")
    assert await away(seat) == ("03-10", "03-15")


async def test_next_week_is_seven_days_where_there_is_a_plan_too(anna):
    await anna.say("/plan")
    await anna.say("we're away next week")
    assert await away(anna) == ("03-16", "03-22")
