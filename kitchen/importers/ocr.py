"""The text of a photo, read on this machine. It takes the extra `ocr`, and belongs in the sandboxed process."""

import cmath
import math
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from statistics import median
from typing import Any

from kitchen.importers.receipt import printed_rows
from kitchen.importers.tally import tally

Box = tuple[str, Sequence[complex]]  # some words, and their corners clockwise from the top left

_FOLDS = (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5)  # degrees
_SETTINGS = {
    "Global.use_cls": False,  # it turns upright rows over
    "Global.log_level": "error",
    "EngineConfig.onnxruntime.intra_op_num_threads": 2,  # each thread counts against the sandbox's memory
}


def is_installed() -> bool:
    return bool(find_spec("rapidocr") and find_spec("onnxruntime"))


def text_in(jpegs: Sequence[bytes]) -> str:
    """Where a photo begins with the rows that the last one ended with, they are given once."""
    from rapidocr import RapidOCR

    engine: Callable[[bytes], Any] = RapidOCR(params=_SETTINGS)
    lines: list[str] = []
    for found in map(engine, jpegs):
        corners = ([complex(*corner) for corner in box] for box in (found.boxes if found.txts else ()))
        more = rows_of(list(zip(found.txts or (), corners, strict=True)))
        lines += more[max((count for count in range(2, len(more) + 1) if lines[-count:] == more[:count]), default=0) :]
    return "\n".join(lines)


def rows_of(boxes: Sequence[Box]) -> list[str]:
    """A name and its price are one row, however the paper slopes.

    A fold between them shifts every price alike, so of the slopes near that of the words, the one is taken at which
    the prices add up, or else that leaves the fewest rows.
    """
    slope = median([cmath.phase(corners[1] - corners[0]) for _, corners in boxes] or [0])
    return min((_rows(boxes, slope + math.radians(degrees)) for degrees in _FOLDS), key=_badness)


def _badness(rows: list[str]) -> tuple[bool, int]:
    printed = printed_rows("\n".join(rows))
    return not printed or bool(tally(printed)[1].gap), len(rows)


def _rows(boxes: Sequence[Box], slope: float) -> list[str]:
    upright = [(sum(it) / 4 * cmath.rect(1, -slope), abs(it[3] - it[0]), text) for text, it in boxes]
    rows: list[list[tuple[float, str]]] = []
    for centre, height, text in sorted(upright, key=lambda box: box[0].real):
        row = min(rows, key=lambda row: abs(row[-1][0] - centre.imag), default=[])
        if not row or abs(row[-1][0] - centre.imag) > height / 2:
            rows.append(row := [])
        row.append((centre.imag, text))
    return [" ".join(text for _, text in row) for row in sorted(rows)]
