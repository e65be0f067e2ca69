import pytest


@pytest.fixture
async def anna(anna):
    await anna.say("/add 10 uova, 2 kg di patate, 1 kg di pasta, 1 kg di mele")
    return anna


@pytest.fixture
async def bob(trattoria):
    bob = trattoria.person("Bob", "en")
    await bob.say("/add 6 eggs, 2 onions, 2 potatoes, 5 bananas, 200 g paneer, 300 g broccoli, 400 g chicken thighs")
    return bob
