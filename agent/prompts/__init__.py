"""What the models are told."""

import json
import tomllib
from functools import cache
from pathlib import Path

from pydantic_core import to_jsonable_python


@cache
def prompt(name: str) -> str:
    return Path(__file__).with_name(f"{name}.md").read_text(encoding="utf-8")


def language_name(language: str) -> str:
    """A small model that is told "it" answers in English."""
    return _language_names().get(language, language)


@cache
def _language_names() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("languages.toml").read_text(encoding="utf-8"))


def as_data(value: object) -> str:
    """JSON in which people's text can neither end its string nor open a tag."""
    text = json.dumps(to_jsonable_python(value), ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", "\\u003c").replace(">", "\\u003e")
