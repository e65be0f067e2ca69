"""The daily note and the weekly check share the day's one message."""

FOODS = ("pollo", "salmone", "ricotta", "spinaci", "tonno", "funghi", "rucola", "tofu", "burro", "mortadella")


async def test_the_weekly_check_waits_for_a_day_with_no_note(anna):
    await anna.say("/add 2 zucchine scadenza 1/5")
    for day, food in enumerate(FOODS, 13):
        await anna.say(f"/add 100 g di {food} entro il {day}/3")
        (note,) = await anna.answers(days=1)
        assert (food in note.text, len(note.keyboard)) == (True, 2)
    assert len((await anna.answers(days=1))[-1].keyboard) == 5
