"""The text of a photo, read on this machine. It takes the extra `ocr`, and belongs in the sandboxed process."""

import cmath
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from statistics import median
from typing import Any

Box = tuple[str, Sequence[complex]]  # some words, and their corners clockwise from the top left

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
    """A name and its price are one row, however the paper slopes or bends between them."""
    edges = [(corners[0], corners[1] - corners[0]) for _, corners in boxes]
    placed = []
    for text, corners in boxes:
        near = sorted(edges, key=lambda edge: abs(edge[0].imag - corners[0].imag) / abs(edge[1]))[:7]
        level = cmath.rect(1, -median(cmath.phase(edge) for _, edge in near))
        placed.append((sum(corners) / 4, level, abs(corners[3] - corners[0]), text))
    rows: list[list[tuple[complex, complex, str]]] = []
    for centre, level, height, text in sorted(placed, key=lambda box: box[0].real):
        offsets = [abs(((centre - row[-1][0]) * row[-1][1]).imag) for row in rows]
        if not rows or min(offsets) > 0.55 * height:
            rows.append([(centre, level, text)])
        else:
            rows[offsets.index(min(offsets))].append((centre, level, text))
    upright = cmath.rect(1, -median([cmath.phase(edge) for _, edge in edges] or [0]))
    return [" ".join(box[2] for box in row) for row in sorted(rows, key=lambda row: (row[0][0] * upright).imag)]
