"""Public files in two halves: one to look at while tuning, and one to take figures on."""

import argparse
import hashlib
from pathlib import Path


def half_asked_for(description: str | None, pattern: str) -> tuple[list[Path], argparse.Namespace]:
    """The files of the folder on the command line, split by a hash of their path within it."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tuning", action="store_true", help="the half that the readers were tuned on")
    parser.add_argument("--rows", action="store_true", help="print what each row was read as")
    asked = parser.parse_args()

    def is_for_tuning(path: Path) -> bool:
        return hashlib.sha256(path.relative_to(asked.folder).as_posix().encode()).digest()[0] % 2 == 0

    return [path for path in sorted(asked.folder.rglob(pattern)) if is_for_tuning(path) == asked.tuning], asked
