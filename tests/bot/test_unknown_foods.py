"""What he cannot vouch for is not served."""


async def test_a_strange_word_beside_a_food_is_asked_about_whatever_its_case(trattoria):
    anna = trattoria.person("Anna", language="en")
    asked = await anna.say("/add 800 g Katsu chicken")
    assert "Katsu chicken" in asked.text
    await anna.tap(asked[-1], "katsu")
    await anna.say("/add 6 eggs")
    await anna.say("/allergy gluten")
    assert "leaving out katsu chicken" in (await anna.say("/cook")).text


async def test_the_only_oil_is_left_out_until_another_comes(trattoria):
    anna = trattoria.person("Anna", language="en")
    await anna.say("/add 1 l peanut oil, 6 eggs, 2 courgettes")
    await anna.say("/allergy peanuts")
    without = (await anna.say("/cook")).text
    assert "No oil at this table: all I know you have is peanut oil" in without
    assert not [line for line in without.splitlines() if line.startswith("•") and "oil" in line.split()]
    await anna.say("/add 1 l olive oil")
    assert "olive oil" in (await anna.say("/cook frittata")).card.text
