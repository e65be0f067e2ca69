"""`ubaldo import`."""

import asyncio

import pytest

from bot.cli import main


@pytest.fixture
def ubaldo(tmp_path, monkeypatch, capsys):
    (tmp_path / "pantry.csv").write_text("name,amount\neggs,6\nrice,#REF!\n")
    monkeypatch.chdir(tmp_path)
    for name, value in {"LC_ALL": "C", "UBALDO_DATA_DIR": "data", "REDIS_URL": "", "GOOGLE_API_KEY": ""}.items():
        monkeypatch.setenv(name, value)

    async def run(*arguments):
        return await asyncio.to_thread(main, arguments), "".join(capsys.readouterr())

    return run


async def test_a_dry_run_prints_what_was_understood_and_touches_nothing(ubaldo, tmp_path):
    status, said = await ubaldo("import", "--dry-run", "pantry.csv")
    assert status == 0
    assert "6 eggs" in said
    assert "row 3" in said
    assert not (tmp_path / "data").exists()


async def test_a_file_is_booked_once_unless_it_is_wanted_again(ubaldo, server_url, real_store, monkeypatch):
    monkeypatch.setenv("REDIS_URL", server_url)
    runs = [await ubaldo("import", *options, "pantry.csv") for options in ([], [], ["--again"])]
    assert [(status, "put one thing away" in said) for status, said in runs] == [(0, True), (1, False), (0, True)]


async def test_an_import_is_undone_in_the_chat(ubaldo, server_url, real_store, monkeypatch, tmp_path):
    monkeypatch.setenv("REDIS_URL", server_url)
    assert (await ubaldo("import", "pantry.csv"))[1].endswith("• 6 eggs\n")  # and no buttons
    (tmp_path / "typed").write_text("/undo\n")
    with (tmp_path / "typed").open() as typed:
        monkeypatch.setattr("sys.stdin", typed)
        assert "Undone" in (await ubaldo("chat"))[1]
    assert (await ubaldo("import", "pantry.csv"))[0] == 0


async def test_a_missing_file_is_named(ubaldo):
    status, said = await ubaldo("import", "larder.csv")
    assert (status, said.partition(":")[0]) == (1, "Cannot open larder.csv")
