import asyncio
from datetime import UTC, date, datetime, timedelta

import pytest

from kitchen.food import own_food
from kitchen.lot import Item, Lot
from kitchen.value import Refusal
from storage.home import LOTS, Home
from storage.redis.chat_queues import ChatQueues
from storage.redis.keys import key
from storage.redis.store import Store
from storage.redis.versioned_hash import MapField, ValueField
from storage.redis.work import Conflict, LeaseLost, Work
from storage.upgrading import upgrade

COUNT, JARS = ValueField("count", 0), MapField("jars", str)


async def read(store):
    """As another process would: with nothing cached."""
    return await Work(Store(store.redis)).hash("d")


async def test_what_is_committed_is_read_back_and_what_is_not_is_not(store):
    work = Work(store)
    state = await work.hash("d")
    state[COUNT] = 3
    state.map(JARS).update({f"a/{n}": "jam" for n in range(9000)})
    assert not (await read(store)).exists
    await work.commit()
    work = Work(store)
    del (await work.hash("d")).map(JARS)["a/7"]
    await work.commit()
    state = await read(store)
    assert (state[COUNT], len(state.map(JARS)), "a/7" in state.map(JARS)) == (3, 8999, False)


async def test_an_abandoned_change_does_not_reach_the_next_turn(store):
    work = Work(store)
    (await work.hash("d")).map(JARS)["a"] = "jam"
    await work.commit()
    (await Work(store).hash("d")).map(JARS).clear()
    assert (await Work(store).hash("d")).map(JARS) == {"a": "jam"}


async def test_an_emptied_hash_keeps_only_what_was_put_in_afterwards(store):
    work = Work(store)
    (await work.hash("d")).map(JARS)["a"] = "jam"
    await work.commit()
    work = Work(store)
    state = await work.hash("d")
    state.empty()
    state[COUNT] = 1
    await work.commit()
    assert (await read(store)).map(JARS) == {}
    assert (await read(store)).values_as_json() == {"count": 1}


async def test_the_second_of_two_writers_writes_nothing(store):
    first, second = Work(store), Work(store)
    (await first.hash("d"))[COUNT] = 1
    (await second.hash("d"))[COUNT] = 2
    second.queue(("SET", "reply", 1))
    await first.commit()
    with pytest.raises(Conflict):
        await second.commit()
    assert (await read(store))[COUNT] == 1
    assert not await store.redis.exists("reply")


async def test_a_chats_queue_is_served_in_order_by_one_worker_and_an_id_only_once(store):
    queues = ChatQueues(store, "inbox")
    await queues.accept([(7, 1, "a"), (8, 1, "b"), (7, 1, "a"), (3, 1, "c")])
    (lease,) = await queues.claim(9)
    assert await queues.claim(9) == []
    assert await queues.behind(lease, 9) == ["b", "c"]
    bodies = []
    while lease:
        bodies.append(lease.body)
        lease = await Work(store, lease).commit()
    assert bodies == ["a", "b", "c"]
    assert await store.redis.keys(f"{queues.key}:[dhl]*") == []


async def test_a_worker_whose_lease_ran_out_cannot_commit(store):
    await ChatQueues(store, "inbox").accept([(1, 1, "a")])
    (frozen,) = await ChatQueues(store, "inbox", lease_seconds=0.01).claim(1)
    await asyncio.sleep(0.02)
    late = Work(store, frozen)
    (await late.hash("d"))[COUNT] = 1
    with pytest.raises(LeaseLost):
        await late.commit()
    assert [lease.body for lease in await ChatQueues(store, "inbox").claim(1)] == ["a"]
    assert not (await read(store)).exists


async def test_a_commit_sent_twice_counts_once(store):
    queues = ChatQueues(store, "inbox")
    await queues.accept([(1, 1, "a"), (2, 1, "b")])
    work = Work(store, *await queues.claim(1))
    work.queue(("INCR", "booked"))
    await work.commit()
    with pytest.raises(LeaseLost):
        await work.commit()
    assert await store.redis.get("booked") == "1"


async def test_a_timer_rings_once_late_rather_than_never(store):
    queues, noon, work = ChatQueues(store, "inbox"), datetime(2026, 3, 10, 12, tzinfo=UTC), Work(store)
    work.queue(
        queues.set_timer(-5, "thaw the fish", noon), queues.set_timer(-5, "no", noon), queues.cancel_timer(-5, "no")
    )
    await work.commit()
    rung = [await queues.queue_due_timers(noon + timedelta(seconds=late)) for late in (-1, 9999, 9999)]
    assert rung == [0, 1, 0]
    assert [(lease.chat, lease.body) for lease in await queues.claim(9)] == [("-5", "thaw the fish")]


async def test_data_of_a_later_format_is_refused_untouched(store):
    await upgrade(store)
    assert await store.redis.incr(key("format")) == 3
    with pytest.raises(Refusal, match="newer_format"):
        await upgrade(store)
    assert await store.redis.get(key("format")) == "3"


def test_no_id_reaches_into_another_key():
    assert key("a:b", "c") != key("a", "b:c")


async def test_more_stores_than_connections_can_share_a_client(real_store):
    most = real_store.redis.connection_pool.max_connections
    for _ in range(most + 5):
        assert not (await Work(Store(real_store.redis)).hash("ubaldo:nothing")).exists


async def test_a_lazy_map_is_changed_and_read_back_whatever_was_parsed(store):
    foods = ["egg", "egg", own_food('la "buona" \\ salsa'), own_food("caffè d'orzo della zia")]
    lots = {f"id{n}": Lot.of(Item(food=food), date(2026, 3, 10)).but(id=f"id{n}") for n, food in enumerate(foods)}
    work = Work(store)
    (await Home.open(work, "h")).state.map(LOTS).update(lots)
    await work.commit()

    work = Work(fresh := Store(store.redis))
    pantry = (await Home.open(work, "h")).pantry
    assert set(pantry.foods()) == set(foods)
    pantry.replace(lots["id0"], None)
    pantry.replace(lots["id2"], opened := lots["id2"].but(opened=date(2026, 3, 11)))
    await work.commit()

    for reader in (fresh, store, Store(store.redis)):
        pantry = (await Home.open(Work(reader), "h")).pantry
        assert dict(pantry.lots) == {"id1": lots["id1"], "id2": opened, "id3": lots["id3"]}
        assert pantry.lots_of(foods[2]) == [opened]
