"""What came of playing a case once, and the file that keeps a run: a line of JSON for each."""

from pathlib import Path

from pydantic import ValidationError

from agent.model.budget import Trouble
from kitchen.value import Refusal, Value


class Call(Value):
    role: str
    seconds: float
    tokens_in: int
    tokens_out: int
    trouble: Trouble | None = None


class Result(Value):
    model: str
    case: str
    edition: str
    attempt: int
    held_aside: bool
    everyday: bool
    faults: tuple[str, ...]
    violations: tuple[str, ...]
    messages: int
    handed_over: int  # messages that code did not understand whole
    calls: tuple[Call, ...]
    first_drafts: tuple[bool, ...]  # whether each passed the audit
    fallbacks: int = 0  # dinners that the Chef was asked for and the cookbook gave
    pretences: int = 0  # answers that only spoke of a call or a change
    seconds: float
    transcript: tuple[str, ...]

    @property
    def key(self) -> tuple[str, str, int]:
        return self.case, self.edition, self.attempt

    @property
    def passed(self) -> bool:
        return not self.faults and not self.violations


def read_run(path: Path) -> list[Result]:
    """The latest result of each attempt at a case. A line that a crash cut short is left out."""
    try:
        lines = path.read_text(encoding="utf-8").split("\n")
    except (OSError, UnicodeError):
        raise Refusal("evaluation.not_a_run", path=path) from None
    results = {}
    for line in filter(None, lines):
        try:
            result = Result.model_validate_json(line)
        except ValidationError as invalid:
            if not (line.startswith('{"model"') and invalid.errors()[0]["type"] == "json_invalid"):
                raise Refusal("evaluation.not_a_run", path=path) from None
        else:
            results[result.case, result.attempt] = result
    return list(results.values())


def append(path: Path, result: Result) -> None:
    try:
        with path.open("a", encoding="utf-8") as file:
            file.write("\n" + result.model_dump_json())  # the break comes first, to end a line that was cut short
    except OSError:
        raise Refusal("evaluation.unwritable", path=path) from None
