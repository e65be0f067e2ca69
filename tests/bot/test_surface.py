"""What must hold of every feature, message and setting."""

import ast
import re
import string
from collections import Counter
from pathlib import Path

import pytest

from bot.feature import all_features, command_ids, commands
from bot.features.help.pages import TOPICS
from bot.rendering.markup import Html
from bot.rendering.words import messages
from bot.settings import FromEnvironment
from kitchen.data import LANGUAGES
from kitchen.understanding.readers import all_readers
from tests.rig.telegram import visible

ROOT = Path(__file__).parents[2]


def texts(message):
    return list(message.values()) if isinstance(message, dict) else message if isinstance(message, list) else [message]


def fields(message):
    return {field for text in texts(message) for _, field, _, _ in string.Formatter().parse(str(text)) if field}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_message_with_the_same_fields(language):
    ours, english = messages(language), messages("en")
    assert ours.keys() == english.keys()
    assert [key for key in ours if fields(ours[key]) - {"count"} != fields(english[key]) - {"count"}] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_is_html_that_telegram_takes(language):
    said = [text for message in messages(language).values() for text in texts(message) if isinstance(text, str)]
    assert all(len(visible(Html(text), "HTML")) < 700 for text in said)


def test_every_key_that_the_code_names_is_a_message():
    named = set()
    for path in (path for package in ("bot", "kitchen", "storage") for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and re.search(r"(words(\(\))?|Refusal|NoServer)$", ast.unparse(node.func)):
                named |= {first.value for first in node.args[:1] if isinstance(first, ast.Constant)}
    assert {key for key in named if "." in key} - messages("en").keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_has_a_name_of_its_own_and_a_place_in_help(language):
    known = commands(language)
    assert Counter(command.id for command in known) == Counter([*all_features().commands, *all_readers().commands])
    assert all(command_ids()[command.name] == command.id for command in known)
    assert all(re.fullmatch("[a-z_]{1,32}", command.name) and command.topic in ("", *TOPICS) for command in known)
    assert sum(bool(command.menu) for command in known) <= 10


def test_every_setting_is_listed_in_the_example():
    all_features()
    listed = set(re.findall(r"^#?(\w+)=", (ROOT / ".env.example").read_text(), re.MULTILINE))
    assert listed == {name.upper() for kind in FromEnvironment.__subclasses__() for name in kind.model_fields}
