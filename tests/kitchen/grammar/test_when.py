from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from kitchen.grammar.when import read_errand
from kitchen.lexicon.durations import find_duration, read_duration
from kitchen.value import Refusal

ROME = ZoneInfo("Europe/Rome")
WEDNESDAY = datetime(2026, 3, 25, 15, 0, tzinfo=ROME)  # the clocks go forward on Sunday the 29th


def wall(due):
    return due and due.astimezone(ROME).strftime("%m-%d %H:%M")


@pytest.mark.parametrize(
    ("language", "said", "text", "due"),
    [
        ("it", "domani alle 8 di scongelare il polpo", "scongelare il polpo", "03-26 08:00"),
        ("it", "di chiamare la nonna dopodomani", "chiamare la nonna", "03-27 09:00"),
        ("it", "tra 20 minuti di scolare la pasta", "scolare la pasta", "03-25 15:20"),
        ("it", "il forno fra un'ora e mezza", "il forno", "03-25 16:30"),
        ("it", "tra un quarto d’ora: forno", "forno", "03-25 15:15"),
        ("it", "domani di comprare 6 uova alle 18:30", "comprare 6 uova", "03-26 18:30"),
        ("it", "di chiamare domani la nonna alle 8.15", "chiamare la nonna", "03-26 08:15"),
        ("it", "alle 8 pane", "pane", "03-25 20:00"),
        ("it", "alle 08:00 pane", "pane", "03-26 08:00"),
        ("it", "domani alle 3 pane", "pane", "03-26 15:00"),
        ("it", "domani alle 3 di notte pane", "pane", "03-27 03:00"),
        ("it", "domani sera alle otto e mezza pane", "pane", "03-26 20:30"),
        ("it", "stasera alle nove meno un quarto pane", "pane", "03-25 20:45"),
        ("it", "domattina pane", "pane", "03-26 09:00"),
        ("it", "domani all'una pane", "pane", "03-26 13:00"),
        ("it", "a mezzanotte pane", "pane", "03-26 00:00"),
        ("it", "venerdì pesce", "pesce", "03-27 09:00"),
        ("it", "venerdi' alle 18 pesce", "pesce", "03-27 18:00"),
        ("it", "mercoledì alle 18 pesce", "pesce", "03-25 18:00"),
        ("it", "mercoledì prossimo alle 18 pesce", "pesce", "04-01 18:00"),
        ("it", "il 3 aprile alle 10 torta", "torta", "04-03 10:00"),
        ("it", "venerdì 3 aprile torta", "torta", "04-03 09:00"),
        ("it", "il 3/4 torta", "torta", "04-03 09:00"),
        ("it", "tra una settimana torta", "torta", "04-01 09:00"),
        ("it", "tra 5 giorni alle 8 torta", "torta", "03-30 08:00"),
        ("it", "alle 18 di scongelare il pollo per domani", "scongelare il pollo per domani", "03-25 18:00"),
        ("it", "alle 18 di dire a Ugo che venerdì si parte", "dire a Ugo che venerdì si parte", "03-25 18:00"),
        ("it", "di comprare 1/2 kg di pane", "comprare 1/2 kg di pane", None),
        ("it", "di pensare alle uova", "pensare alle uova", None),
        ("it", "di stirare il vestito da sera", "stirare il vestito da sera", None),
        ("it", "tomorrow at 8 bread", "bread", "03-26 08:00"),
        ("en", "to call mum tomorrow at 8pm", "call mum", "03-26 20:00"),
        ("en", "at 7:30 a.m. to soak the beans", "soak the beans", "03-26 07:30"),
        ("en", "tomorrow at 12am bread", "bread", "03-26 00:00"),
        ("en", "in twenty five minutes to check the oven", "check the oven", "03-25 15:25"),
        ("en", "in an hour and a half about the dough", "the dough", "03-25 16:30"),
        ("en", "the day after tomorrow at half past six in the evening bread", "bread", "03-27 18:30"),
        ("en", "tonight at 9 bins", "bins", "03-25 21:00"),
        ("en", "tomorrow at eight thirty bins", "bins", "03-26 08:30"),
        ("en", "next Monday at noon bins", "bins", "03-30 12:00"),
        ("en", "on April 3rd cake", "cake", "04-03 09:00"),
        ("en", "at 5 to 6 to leave", "leave", "03-25 17:55"),
        ("en", "at 5 to buy the Sunday roast", "buy the Sunday roast", "03-25 17:00"),
        ("en", "to book a table for saturday tomorrow at 10", "book a table for saturday", "03-26 10:00"),
        ("en", "to book a table for saturday at 10", "book a table for saturday at 10", None),
        ("it", "di prenotare per sabato domani alle 10", "prenotare per sabato", "03-26 10:00"),
        ("en", "to plan movie night", "plan movie night", None),
        ("en", "to book a table at a restaurant", "book a table at a restaurant", None),
    ],
)
def test_an_errand_is_parted_from_its_time(language, said, text, due):
    errand = read_errand(said, language, WEDNESDAY)
    assert (errand.text, wall(errand.due), errand.repeat) == (text, due, None)


@pytest.mark.parametrize(
    ("language", "said", "times"),
    [
        ("en", "bins every Friday", ["03-27 09:00", "04-03 09:00", "04-10 09:00"]),
        ("en", "bins on Fridays at 7pm", ["03-27 19:00", "04-03 19:00", "04-10 19:00"]),
        ("en", "bins every other Friday", ["03-27 09:00", "04-10 09:00", "04-24 09:00"]),
        ("en", "every weekday at 8 bins", ["03-26 08:00", "03-27 08:00", "03-30 08:00"]),
        ("en", "every week bins", ["04-01 09:00", "04-08 09:00", "04-15 09:00"]),
        ("it", "ogni lunedì e giovedì alle 20 bins", ["03-26 20:00", "03-30 20:00", "04-02 20:00"]),
        ("it", "tutte le sere alle 9 bins", ["03-25 21:00", "03-26 21:00", "03-27 21:00"]),
        ("it", "ogni 3 giorni bins", ["03-26 09:00", "03-29 09:00", "04-01 09:00"]),
        ("it", "il 31 di ogni mese bins", ["03-31 09:00", "04-30 09:00", "05-31 09:00"]),
        ("it", "ogni domenica alle 02:30 bins", ["03-29 03:30", "04-05 02:30", "04-12 02:30"]),
    ],
)
def test_a_repeat_keeps_its_time_on_the_wall_when_the_clocks_change(language, said, times):
    errand = read_errand(said, language, WEDNESDAY)
    second = errand.repeat.after(errand.due.astimezone(ROME))
    third = errand.repeat.after(second.astimezone(ROME))
    assert (errand.text, [wall(due) for due in (errand.due, second, third)]) == ("bins", times)


def test_a_wait_is_real_time_and_tomorrow_is_the_calendars_when_the_clocks_go_back():
    now = datetime(2026, 10, 24, 23, 0, tzinfo=ROME)
    assert read_errand("tra 5 ore pane", "it", now).due == now.astimezone(UTC) + timedelta(hours=5)
    assert read_errand("domani alle 8 pane", "it", now).due == datetime(2026, 10, 25, 7, tzinfo=UTC)


def test_tonight_said_late_is_still_tonight():
    assert wall(read_errand("stasera pane", "it", WEDNESDAY.replace(hour=21)).due) == "03-25 22:00"
    assert wall(read_errand("stanotte alle 3 pane", "it", WEDNESDAY.replace(hour=1)).due) == "03-25 03:00"


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("domani alle 25 pane", "tasks.no_such_time"),
        ("alle 8:75 pane", "tasks.no_such_time"),
        ("il 31 febbraio pane", "tasks.no_such_time"),
        ("ogni 0 giorni pane", "tasks.no_such_time"),
        ("ogni 8 ore pane", "tasks.too_often"),
        ("tra 99999999999 giorni pane", "tasks.too_far"),
        ("tra 99999999999 ore pane", "tasks.too_far"),
        ("oggi alle 14 pane", "tasks.past"),
        ("tra -5 minuti pane", "tasks.past"),
        ("domani alle 8", "tasks.no_text"),
    ],
)
def test_a_time_that_cannot_be_is_refused_by_name(said, reason):
    with pytest.raises(Refusal, match=reason):
        read_errand(said, "it", WEDNESDAY).check(WEDNESDAY)


def test_urgency_is_a_priority():
    errand = read_errand("domani pagare il gas, è urgente", "it", WEDNESDAY)
    assert (errand.text, errand.priority) == ("pagare il gas", "high")
    assert read_errand("fix the tap, no rush", "en", WEDNESDAY).priority == "low"


@pytest.mark.parametrize(
    ("language", "said", "minutes"),
    [
        ("it", "mezz'ora", 30),
        ("it", "mezzora", 30),
        ("it", "un'oretta", 60),
        ("it", "un'ora e 10 minuti", 70),
        ("it", "1h30", 90),
        ("it", "1,5 ore", 90),
        ("it", "tre quarti d'ora", 45),
        ("it", "una ventina di minuti", 20),
        ("it", "solo 20-30 min", 20),
        ("en", "half an hour", 30),
        ("en", "1 hour and 15 minutes", 75),
        ("en", "two and a half hours", 150),
    ],
)
def test_lengths_of_time(language, said, minutes):
    assert read_duration(said, language) == timedelta(minutes=minutes)


def test_a_step_offers_its_longest_wait_at_its_earliest():
    assert find_duration("Rosola 30 secondi, poi cuoci per 8-10 minuti.", "it") == timedelta(minutes=8)
    assert find_duration("Add a second egg and 200 ml of milk.", "en") is None
    assert find_duration("Mescola ogni 3 minuti e scola 2 minuti prima del tempo.", "it") is None
    assert find_duration("Ora sala e servi.", "it") is None
