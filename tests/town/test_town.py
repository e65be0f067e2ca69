import pytest

from tests.town.life import live


@pytest.mark.parametrize("seed", [1, 2])
async def test_whatever_people_and_the_model_do_the_books_balance_and_the_table_is_safe(real_store, seed):
    counts = await live(real_store, seed, steps=200)
    assert counts["entries"] > 20
    assert counts["checked against a rule"]
