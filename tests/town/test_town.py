from tests.town.life import live


async def test_whatever_people_and_the_model_do_the_books_balance_and_the_table_is_safe(real_store):
    counts = await live(real_store, seed=1, steps=300)
    assert counts["entries"] > 20
    assert all(counts[one] for one in ("checked against a rule", "cooked", "dishes kept apart", "rewritten cards")), (
        counts
    )
