"""A backup on disk: gzipped JSON lines, a heading and then a record for each key."""

import gzip
import hashlib
import os
import tempfile
import zlib
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from kitchen.value import Refusal
from storage.backup.records import Record
from storage.redis.store import FORMAT

ENDING = ".jsonl.gz"
DAYS_KEPT = 7  # of every backup that Ubaldo makes unasked
_GZIP = b"\x1f\x8b"
_LONGEST_HEADING = 1000


class _Mark(BaseModel):
    """What the heading of every format begins with."""

    backup: Literal["ubaldo"]
    format: int


class Heading(_Mark):
    made: datetime
    keys: int
    sha256: str  # of the records' lines, without their ends


def write(path: Path, records: Sequence[Record], made: datetime) -> None:
    """Whole or not at all, and readable by its owner alone."""
    lines = [record.model_dump_json(exclude_none=True).encode() for record in records]
    heading = Heading(backup="ubaldo", format=FORMAT, made=made, keys=len(lines), sha256=_digest(lines))
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(gzip.compress(b"\n".join([heading.model_dump_json().encode(), *lines, b""]), 6))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refusal("backup.cannot_write", path=path, why=error.strerror) from error


def read(path: Path) -> tuple[Heading, list[Record]]:
    """All of it is checked. One that has been unzipped reads the same."""
    try:
        with path.open("rb") as raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == _GZIP else raw
            first = file.readline(_LONGEST_HEADING).removeprefix(b"\xef\xbb\xbf")
            _check_mark(first, path)
            lines = [line for line in map(bytes.strip, file) if line]
        heading = Heading.model_validate_json(first)
        if heading.sha256 != _digest(lines):
            raise Refusal("backup.damaged", path=path)
        return heading, [Record.model_validate_json(line) for line in lines]
    except (EOFError, gzip.BadGzipFile, zlib.error, ValidationError) as error:
        raise Refusal("backup.damaged", path=path) from error
    except OSError as error:
        raise Refusal("backup.cannot_read", path=path, why=error.strerror) from error


def _check_mark(line: bytes, path: Path) -> None:
    try:
        mark = _Mark.model_validate_json(line)
    except ValidationError as error:
        raise Refusal("backup.not_one", path=path) from error
    if mark.format > FORMAT:
        raise Refusal("store.newer_format", found=mark.format, known=FORMAT)


def _digest(lines: Sequence[bytes]) -> str:
    return hashlib.sha256(b"\n".join(lines)).hexdigest()
