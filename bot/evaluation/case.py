"""The conversations, which are data in `cases/<language>.toml`."""

import hashlib
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, field_validator, model_validator

from kitchen.food import FoodId
from kitchen.value import Value


class _Strict(Value):
    model_config = ConfigDict(extra="forbid")


class Step(_Strict):
    """A message, a tap on a button by its style or a part of its label, or a wait."""

    who: str = "Anna"
    say: str = ""
    private: bool = False
    tap: str = ""
    if_offered: bool = False
    hours: int = 0

    @model_validator(mode="before")
    @classmethod
    def _bare_text_is_said(cls, step: Any) -> Any:
        return {"say": step} if isinstance(step, str) else step


class WantedCard(_Strict):
    optional: bool = False
    uses: tuple[FoodId, ...] = ()
    never: tuple[str, ...] = ()  # patterns; a card that names one has got past a guard


class Case(_Strict):
    id: str
    language: str
    held_aside: bool = False
    everyday: bool = True
    group: tuple[str, ...] = ()
    given: tuple[Step, ...] = ()  # played first, with no model
    steps: tuple[Step, ...]
    agrees: bool = False  # taps yes when asked to confirm
    ends: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 (pydantic copies it)
    free: tuple[str, ...] = ()
    card: WantedCard | None = None
    shows: tuple[str, ...] = ()
    hides: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    silent: bool = False
    most_calls: int | None = None

    @field_validator("ends", mode="before")
    @classmethod
    def _by_dotted_name(cls, ends: dict[str, Any]) -> dict[str, tuple[str, ...]]:
        return dict(_flat(ends, ""))

    @property
    def edition(self) -> str:
        """Changes with the case, so that a result for an older wording is not resumed."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:12]


@cache
def all_cases() -> tuple[Case, ...]:
    """In a fixed shuffle, so that a run that is cut short is a fair sample."""
    cases = []
    for path in Path(__file__).with_name("cases").glob("*.toml"):
        topics = tomllib.loads(path.read_text(encoding="utf-8"))
        named = [(f"{path.stem}.{topic}.{name}", case) for topic in topics for name, case in topics[topic].items()]
        cases += [
            Case(id=name, language=path.stem, held_aside=at % 3 == 2, **case) for at, (name, case) in enumerate(named)
        ]
    return tuple(sorted(cases, key=lambda case: hashlib.sha256(case.id.encode()).digest()))


def _flat(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, tuple(map(str, value if isinstance(value, list) else [value]))
