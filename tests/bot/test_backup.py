import asyncio
import gzip
from argparse import Namespace
from datetime import timedelta

import pytest
from pydantic import SecretStr

from bot.cli import backup, restore
from bot.features.household.backups import back_up
from bot.opening import open_store
from bot.settings import Settings
from kitchen.value import Refusal
from storage.backup import file, records
from storage.embedded import server as embedded_server
from tests.rig.people import Trattoria


@pytest.fixture
async def trattoria(real_store, tmp_path):
    return await Trattoria(real_store).start(ubaldo_data_dir=tmp_path)


@pytest.fixture
def server(server_url, tmp_path):
    return Settings.model_construct(
        redis_url=SecretStr(server_url), ubaldo_data_dir=tmp_path, ubaldo_accept_data_loss=True
    )


@pytest.fixture
async def saved(anna, server, tmp_path):
    await anna.say("/add 6 uova")
    await backup.run(Namespace(path=tmp_path / "b.gz", overwrite=False), server)
    return tmp_path / "b.gz"


async def put_back(path, settings, overwrite=False):
    await restore.run(Namespace(path=path, check=False, overwrite=overwrite), settings)


async def test_a_households_whole_life_moves_to_the_embedded_store(trattoria, anna, server, tmp_path):
    for words in (
        "/add 6 uova",
        "/buy 1 l di latte",
        "/allergy sedano",
        "ricordami domani alle 8 di scongelare il polpo",
    ):
        await anna.say(words)
    card, before = (await anna.say("/cook")).card, await anna.export()
    await anna.post("/add 2 mele")  # still in the inbox
    await backup.run(Namespace(path=tmp_path, overwrite=False), server)
    (path,) = tmp_path.glob("ubaldo-*")
    assert path.stat().st_mode & 0o777 == 0o600

    embedded = Settings.model_construct(ubaldo_data_dir=tmp_path / "elsewhere")
    await put_back(path, embedded)
    async with open_store(embedded) as trattoria.store:
        await trattoria.start()
        assert "2 mele" in (await anna.answers()).text
        await anna.say("/undo")
        assert await anna.export() | {"ledger": []} == before | {"ledger": []}
        assert "Cucinata" in (await anna.tap(card)).text
        assert "polpo" in (await anna.answers(hours=15)).text


async def test_a_store_with_data_is_replaced_only_when_asked_and_kept_aside(trattoria, anna, saved, server, tmp_path):
    await anna.say("/add 3 mele")
    await trattoria.store.redis.set("another:program", 1)
    with pytest.raises(Refusal, match="not_blank"):
        await put_back(saved, server)
    await put_back(saved, server, overwrite=True)
    assert await anna.stock() == {"egg": 6}
    assert await trattoria.store.redis.exists("another:program")
    await put_back(*tmp_path.glob("backups/before-restore-*"), server, overwrite=True)
    assert await anna.stock() == {"egg": 6, "apple": 3}


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: gzip.compress(text)[:-40], "damaged"),
        (lambda text: text.replace(b"egg", b"ham"), "damaged"),
        (lambda text: text[: text.rindex(b'{"key"')], "damaged"),
        (lambda text: text.replace(b'"format":2', b'"format":3', 1), "newer_format"),
        (lambda _: b'{"format": 1, "pantry": []}', "not_one"),
        (lambda _: b"", "not_one"),
    ],
)
async def test_a_bad_file_is_named_and_touches_nothing(anna, saved, server, spoil, reason):
    await anna.say("/add 1 uovo")
    saved.write_bytes(spoil(gzip.decompress(saved.read_bytes())))
    with pytest.raises(Refusal, match=reason):
        await put_back(saved, server, overwrite=True)
    assert await anna.stock() == {"egg": 7}


async def test_a_backup_that_was_unzipped_on_windows_reads_the_same(saved):
    whole = file.read(saved)
    saved.write_bytes(b"\xef\xbb\xbf" + gzip.decompress(saved.read_bytes()).replace(b"\n", b"\r\n"))
    assert file.read(saved) == whole


@pytest.fixture
async def damaged(saved, tmp_path):
    """The settings of an embedded store with 512 bytes zeroed in its journal, and that journal's bytes."""
    embedded = Settings.model_construct(ubaldo_data_dir=tmp_path / "data")
    await put_back(saved, embedded)
    async with open_store(embedded) as store:
        for number in range(99):
            await store.redis.set(f"ubaldo:jam:{number}", number)
    (journal,) = embedded.ubaldo_data_dir.rglob("*.incr.aof")
    whole = journal.read_bytes()
    journal.write_bytes(spoilt := whole[:-1000] + bytes(512) + whole[-488:])
    return embedded, spoilt


async def test_a_backup_is_restored_over_a_damaged_journal_which_is_kept(trattoria, anna, saved, damaged, capsys):
    embedded, spoilt = damaged
    with pytest.raises(Refusal, match=r"store\.damaged"):
        await put_back(saved, embedded)
    await put_back(saved, embedded, overwrite=True)
    (kept,) = embedded.ubaldo_data_dir.glob("damaged-*/*.incr.aof")
    assert kept.read_bytes() == spoilt
    assert str(kept.parent) in capsys.readouterr().out
    async with open_store(embedded) as trattoria.store:
        await trattoria.start()
        assert await anna.stock() == {"egg": 6}


async def test_a_journal_stays_in_place_where_no_server_starts_without_it_either(saved, damaged, monkeypatch):
    embedded, spoilt = damaged
    monkeypatch.setitem(embedded_server._SETTINGS, "no-such-setting", "1")
    with pytest.raises(Refusal, match="would_not_start"):
        await put_back(saved, embedded, overwrite=True)
    (journal,) = embedded.ubaldo_data_dir.rglob("*.incr.aof")
    assert (journal.parent.name, journal.read_bytes()) == ("appendonlydir", spoilt)


@pytest.mark.usefixtures("real_store")
async def test_a_mistyped_folder_or_an_empty_database_gives_no_backup(server, tmp_path):
    mistyped = Settings.model_construct(ubaldo_data_dir=tmp_path / "dtaa")
    for settings, reason in ((mistyped, "no_store"), (server, "blank")):
        with pytest.raises(Refusal, match=reason):
            await backup.run(Namespace(path=tmp_path, overwrite=False), settings)
    assert list(tmp_path.iterdir()) == []


async def test_a_server_of_ones_own_is_backed_up_daily_and_only_ubaldos_old_files_go(trattoria, anna, server, tmp_path):
    await trattoria.start(redis_url=server.redis_url, ubaldo_data_dir=tmp_path)
    await anna.say("/add 6 uova")
    (folder := tmp_path / "backups").mkdir()
    for name in (
        "daily-2026-03-03",
        "daily-2026-03-04",
        "before-restore-2026-03-01-120000",
        "ubaldo-2020-01-01-120000",
    ):
        (folder / f"{name}{file.ENDING}").touch()
    await back_up(trattoria.app)
    left = sorted(path.name.removesuffix(file.ENDING) for path in folder.iterdir())
    assert left == ["daily-2026-03-04", "daily-2026-03-10-42", "ubaldo-2020-01-01-120000"]
    assert any("egg" in str(record.rows) for record in file.read(folder / f"{left[1]}{file.ENDING}")[1])


async def test_nothing_is_restored_under_a_running_bot(trattoria, saved, server):
    running = asyncio.create_task(trattoria.app.run())
    async with asyncio.timeout(10):
        while not await records.is_served(trattoria.store):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    with pytest.raises(Refusal, match="still_serving"):
        await put_back(saved, server, overwrite=True)
    running.cancel()
    await asyncio.wait([running])


async def test_a_week_of_daily_backups_is_kept_and_a_wiped_store_adds_none(trattoria, anna, tmp_path):
    await anna.say("/add 6 uova")
    for day in range(12):
        if day == 9:
            await trattoria.store.redis.flushall()
        await back_up(trattoria.app)
        trattoria.now += timedelta(days=1)
    assert sorted(path.name[6:16] for path in (tmp_path / "backups").iterdir()) == [
        f"2026-03-{d}" for d in range(12, 19)
    ]
