"""What he cannot vouch for is not served."""


async def test_a_strange_word_beside_a_food_is_asked_about_whatever_its_case(trattoria):
    anna = trattoria.person("Anna", language="en")
    asked = await anna.say("/add 800 g Karaage chicken")
    assert "Karaage chicken" in asked.text
    await anna.tap(asked[-1], "karaage")
    await anna.say("/add 6 eggs")
    await anna.say("/allergy gluten")
    assert "leaving out karaage chicken" in (await anna.say("/cook")).text


async def test_the_only_oil_is_left_out_until_another_comes(trattoria):
    anna = trattoria.person("Anna", language="en")
    await anna.say("/add 1 l peanut oil, 6 eggs, 2 courgettes")
    await anna.say("/allergy peanuts")
    without = (await anna.say("/cook")).text
    assert "No oil at this table: all I know you have is peanut oil" in without
    assert not [line for line in without.splitlines() if line.startswith("•") and "oil" in line.split()]
    await anna.say("/add 1 l olive oil")
    assert "olive oil" in (await anna.say("/cook frittata")).card.text


async def test_a_remark_that_is_not_understood_is_shown_on_the_preview_and_the_card(trattoria):
    anna = trattoria.person("Anna", language="en")
    await anna.say("/add 6 eggs, 2 onions")
    lines = "2 eggs, beaten\n1 onion, steeped overnight in amba"
    preview = await anna.say(f"Odd eggs\nTime: 10 minutes\nIngredients\n{lines}\nMethod\nFry it all.")
    remark = "can't check: onion: steeped overnight in amba"
    assert remark in preview.card.text
    await anna.tap(preview.card)
    assert remark in (await anna.say("/cook Odd eggs")).card.text
