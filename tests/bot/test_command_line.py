import json
import os
import subprocess
import sys

import pytest

from bot.cli import main


@pytest.fixture
def environment(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("UBALDO_", "TELEGRAM_", "GOOGLE_", "OPENAI_", "REDIS_", "LC_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("UBALDO_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.chdir(tmp_path)
    return monkeypatch


def chat(*lines):
    code = "import sys, bot.cli; status = bot.cli.main([]); sys.exit(status or 'google.adk' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], input="\n".join(lines), text=True, capture_output=True, check=True
    )
    return done.stdout


@pytest.mark.usefixtures("environment")
def test_with_nothing_set_he_cooks_in_the_terminal_and_remembers(tmp_path):
    assert "[1] ↩️ Annulla" in chat("ho comprato 6 uova", "ho comprato 2 mele", "1")
    assert "Cucinata da" in chat("cosa cucino?", "l'ho fatta", "/export")
    (exported,) = tmp_path.glob("ubaldo-*.json")
    ((food, left),) = [(row["food"], row["amount"]) for row in json.loads(exported.read_text())["pantry"]]
    assert food == "egg"
    assert left < 6


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", "secret words"),
        ("TELEGRAM_API_URL", "secret.example"),
        ("UBALDO_TIMEZONE", "Europe/Secret"),
        ("UBALDO_ACCESS", "secret"),
        ("UBALDO_MODEL_SECONDS", "secret"),
        ("REDIS_URL", "secret"),
        ("REDIS_URL", "unix:///nowhere/secret.sock"),
    ],
)
def test_a_wrong_setting_gives_one_line_that_names_it_and_not_its_value(environment, tmp_path, capsys, name, value):
    (tmp_path / ".env").write_text(f"{name}={value}\n")
    assert main(["chat"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert name in line
    assert "secret" not in line.lower()


@pytest.mark.usefixtures("environment")
def test_the_doctor_says_what_works_and_what_is_not_set(capsys):
    assert main(["doctor"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()][:4] == ["ok", "ok", "-", "-"]
