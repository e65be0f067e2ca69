"""The data that ships with the kitchen. Each folder with a two-letter name is a language."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.name for path in FOLDER.glob("[a-z][a-z]")))
FALLBACK = "en"


def known(code: str | None) -> str | None:
    """The language of a phone or a locale, as in `it-CH` and `it_IT.UTF-8`, where it is one of ours."""
    language = re.split("[-_.@]", code or "")[0].lower()
    return language if language in LANGUAGES else None


@lru_cache(maxsize=16)  # not all: most are read once, and made into something else
def read_toml(*parts: str) -> dict[str, Any]:
    """Shared between its callers, so none may change it."""
    return tomllib.loads(FOLDER.joinpath(*parts).read_text(encoding="utf-8"))


@lru_cache(maxsize=16)
def languages_from(first: str) -> tuple[str, ...]:
    """Every language, the speaker's first: people mix them."""
    return tuple(sorted(LANGUAGES, key=lambda language: language != first))
