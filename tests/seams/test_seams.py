"""A food, a recipe and a language are data, a command or an action is files of its own: add each to a copy."""

import csv
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import tomli_w

ROOT = Path(__file__).parents[2]
ADDITIONS = tomllib.loads(Path(__file__).with_name("additions.toml").read_text(encoding="utf-8"))
TABBED = {"delimiter": "\t", "quoting": csv.QUOTE_NONE, "quotechar": None}


def merged(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {name: merged(old.get(name), value) for name, value in new.items()}
    return new


def add_rows(path, additions):
    reader = csv.DictReader(path.read_text(encoding="utf-8").splitlines(), **TABBED)
    rows = {row["id"]: row for row in reader}
    rows |= {row["id"]: rows.get(row.get("like"), {}) | row for row in additions}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, reader.fieldnames, extrasaction="ignore", lineterminator="\n", **TABBED)
        writer.writeheader()
        writer.writerows(rows.values())


def add(copy, files):
    for name, addition in files.items():
        path = copy / name
        if path.suffix == ".tsv":
            add_rows(path, addition)
        elif path.suffix == ".toml":
            old = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
            path.write_text(tomli_w.dumps(merged(old, addition)), encoding="utf-8")
        else:
            path.write_text(addition, encoding="utf-8")


def test_a_food_a_recipe_and_a_language_are_only_data():
    touched = [Path(name) for kind in ("food", "recipe", "language") for name in ADDITIONS[kind]]
    assert {path.suffix for path in touched} == {".toml", ".tsv"}


def test_a_language_edits_no_file_of_another():
    assert [name for name in ADDITIONS["language"] if "es" not in Path(name).parts] == []


def test_a_command_and_an_action_edit_no_file_that_was_there():
    assert [name for name in ADDITIONS["command"] | ADDITIONS["action"] if (ROOT / name).exists()] == []


def test_he_knows_what_was_added(tmp_path):
    for package in ("agent", "bot", "kitchen", "storage", "tests"):
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for kind in ("food", "recipe", "command", "action"):
        add(tmp_path, ADDITIONS[kind])
    for folder in ("kitchen/data", "bot/messages"):
        shutil.copytree(tmp_path / folder / "en", tmp_path / folder / "es")
    add(tmp_path, ADDITIONS["language"])

    talk = [sys.executable, "-m", "pytest", "-q", "--tb=short", "tests/seams/afterwards.py"]
    run = subprocess.run(talk, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
