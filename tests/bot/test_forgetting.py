"""What forgetting reaches: cards, dependants, what was set aside, and the server's own files."""

import asyncio
import re

import pytest

from storage import embedded
from storage.records.households import HOMES
from storage.redis import dead_letters
from storage.redis.chat_queues import Lease
from storage.redis.connection import connect
from storage.redis.work import Work
from tests.bot.test_memory import everything_in, forget
from tests.rig import groups
from tests.rig.people import Trattoria


@pytest.fixture
async def on_disk(tmp_path):
    """An installation on a server of its own, whose files can be searched."""
    store = connect(embedded.ensure_server(tmp_path, lambda: None))
    await store.redis.config_set("rdbcompression", "no")
    place = await Trattoria(store).start()
    place.folder = tmp_path
    yield place
    await store.redis.aclose()
    embedded.release(tmp_path)


def in_the_files(place):
    files = [path for path in place.folder.rglob("*") if path.suffix in (".aof", ".rdb")]
    return b"".join(path.read_bytes() for path in files).lower()


async def until_idle(redis):
    while True:
        info = await redis.info("persistence")
        if not (info["aof_rewrite_in_progress"] or info["rdb_bgsave_in_progress"]):
            return
        await asyncio.sleep(0.02)


async def a_minute_passes(place):
    for _ in range(30):
        await place.wait(seconds=2)
        await until_idle(place.store.redis)


async def set_aside(place, seat, text):
    work, body = Work(place.store), f'{{"message": {{"text": "{text}"}}}}'
    lease = Lease(place.app.inbox.key, str(seat.chat["id"]), "", "1-1", body, 0, None)
    work.queue(*dead_letters.put(lease, "KeyError", str(seat.user["id"])))
    await work.commit()
    place.allows_set_aside = True


async def test_cards_wishes_and_dependants_go_even_when_it_is_asked_in_a_group(trattoria, anna):
    for words in ("/add 6 uova", "/cook qualcosa per la mia tonsillite", "mio figlio Zebedeo è allergico al sesamo"):
        await anna.say(words)
    await anna.answers(days=1)
    at_home, marco = await trattoria.group(anna, trattoria.person("Marco"))
    await at_home.say("/add 6 uova, 2 zucchine")
    await at_home.say("/guest Greta, senza glutine")
    await at_home.say("/cook qualcosa per la mia sciatica")
    card = (await marco.say("/cook frittata")).card
    told = ("tonsillite", "zebedeo", "sciatica")
    before = await everything_in(trattoria.store)
    assert all(word in before for word in told)

    await forget(at_home)
    assert not re.findall("|".join(told), await everything_in(trattoria.store))
    assert [guest["name"] for guest in (await marco.export())["guests"]] == ["Greta"]
    await marco.tap(card)
    assert (await marco.stock()).get("egg", 0) < 6
    assert await anna.stock() == {"egg": 6}


async def test_one_thing_leaves_a_card_that_can_still_be_cooked(trattoria, anna):
    await anna.say("/add 6 uova")
    await anna.say("il mio colore preferito è il pervinca")
    card = (await anna.say("/cook qualcosa di pervinca")).card
    assert "7 giorni" in (await anna.say("/forget pervinca")).text
    assert "pervinca" not in await everything_in(trattoria.store)
    await anna.tap(card)
    assert (await anna.stock()).get("egg", 0) < 6


async def test_one_thing_leaves_the_undo_steps_and_the_open_questions(trattoria, anna):
    await anna.say("/allergy kiwi")
    await anna.say("non sono più allergica al kiwi")  # a question that waits
    await anna.say("/remind domani alle 8 chiamare Zebedeo")
    stored = (await everything_in(trattoria.store)).lower()
    assert ("kiwi" in stored, "zebedeo" in stored) == (True, True)
    await anna.tap((await anna.say("/forget kiwi"))[-1], "danger")
    stored = (await everything_in(trattoria.store)).lower()
    assert ("kiwi" in stored, "zebedeo" in stored) == (False, True)


async def test_the_journal_and_the_snapshot_lose_it_within_a_minute(on_disk):
    anna, marco = on_disk.person(), on_disk.person("Marco")
    await anna.say("mio figlio Zebedeo è allergico al sesamo")
    await set_aside(on_disk, anna, "zebedeo")
    await set_aside(on_disk, marco, "lumache")
    await on_disk.store.redis.save()
    assert b"zebedeo" in in_the_files(on_disk)
    assert "7 giorni" in (await anna.tap((await anna.say("/forget"))[-1], "danger")).text
    await on_disk.start()
    await a_minute_passes(on_disk)
    assert b"zebedeo" not in in_the_files(on_disk)
    assert [entry.person for entry in await dead_letters.entries(on_disk.store)] == [str(marco.user["id"])]
    assert not await on_disk.store.redis.exists(on_disk.app.inbox.timers)


async def test_a_rewrite_that_began_before_the_forgetting_does_not_count(on_disk):
    anna, redis = on_disk.person(), on_disk.store.redis
    await anna.say("il mio colore preferito è il pervinca")
    await redis.config_set("rdb-key-save-delay", 50_000)
    await redis.bgrewriteaof()
    await anna.say("/forget pervinca")
    await on_disk.wait(seconds=2)
    await redis.config_set("rdb-key-save-delay", 0)
    await until_idle(redis)
    assert b"pervinca" in in_the_files(on_disk)
    await a_minute_passes(on_disk)
    assert b"pervinca" not in in_the_files(on_disk)


async def test_a_deleted_household_leaves_the_files_and_is_not_founded_again(on_disk):
    (anna,) = await on_disk.group(on_disk.person())
    await anna.say("/guest Zebedeo, senza glutine")
    await anna.tap((await anna.say("Ubaldo, elimina la casa"))[-1], "danger")
    homes = await on_disk.store.redis.smembers(HOMES)
    await a_minute_passes(on_disk)
    assert b"zebedeo" not in in_the_files(on_disk)
    assert await on_disk.store.redis.smembers(HOMES) == homes


async def test_a_server_that_forbids_a_rewrite_is_asked_once(on_disk):
    anna = on_disk.person()
    await on_disk.store.redis.execute_command("ACL", "SETUSER", "default", "-bgrewriteaof")
    await forget(anna)
    await a_minute_passes(on_disk)
    assert (await on_disk.store.redis.info("commandstats"))["cmdstat_bgrewriteaof"]["rejected_calls"] == 1


async def test_a_password_never_reaches_the_journal(on_disk):
    anna, secret = on_disk.person(), "La password del wifi è girasole77"
    assert "password" in (await anna.say(caption=secret, photo=[anna.upload(b"")])).text
    await on_disk.push(message=(message := anna.message("/add 6 uova", reply_to_message=anna.message(secret))))
    await anna.answers()
    assert "password" in (await groups.edit(anna, message, secret)).text
    assert not await groups.edit(anna, message, secret)
    assert "password" in (await anna.say(secret)).text
    assert await anna.stock() == {"egg": 6}
    files = in_the_files(on_disk)
    assert b"6 uova" in files
    assert b"girasole77" not in files
