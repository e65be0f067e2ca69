"""What fits on a phone's buttons. Telegram gives those of a row equal widths, and cuts any label that is wider.

Sizes are in pixels, as Telegram for Android draws a group's chat on a screen 360 wide.
"""

import unicodedata
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

KEYBOARD = 293
_BETWEEN_BUTTONS, _PADDING = 5, 10
_MOST_IN_A_ROW = 6  # a thumb needs 44 px
_ALPHABET = {  # Roboto Medium at 15 px
    4: " ijl!:;,'’[]|",
    4.5: "I.‹›·",
    5.5: 'ftr()"-',
    6.5: "/“”*",
    7.5: "vxyz?«»",
    8: "aceksL",
    8.5: "bdghnopquEFJ0123456789+=−",
    9.5: "BKPRSTXYZ#&",
    10.5: "ACDGOQUV…",
    11.5: "wHN%½",
    13.5: "mMW@✓☐✕",
    0: "\N{VARIATION SELECTOR-16}\N{ZERO WIDTH JOINER}",
}
_WIDTHS = {letter: width for width, letters in _ALPHABET.items() for letter in letters}
_OTHER_LETTER, _PICTURE = 11, 19


@lru_cache(maxsize=2048)
def width(label: str) -> float:
    return sum(map(_width_of, label))


def room(in_a_row: int) -> float:
    """For each label."""
    return (KEYBOARD - _BETWEEN_BUTTONS * (in_a_row - 1)) / in_a_row - _PADDING


@lru_cache(maxsize=512)
def wrap(widths: tuple[float, ...]) -> tuple[int, ...]:
    """How many labels go in each row: the fewest rows in which none is cut, and of those the most even."""
    best: list[tuple[int, ...]] = [()]  # for the first 0, 1, 2... labels
    for end in range(1, len(widths) + 1):
        counts = [
            count
            for count in range(1, min(end, _MOST_IN_A_ROW) + 1)
            if count == 1 or max(widths[end - count : end]) <= room(count)
        ]
        best.append(min(((*best[end - count], count) for count in counts), key=_untidiness))
    return best[-1]


def shorten(label: str) -> str:
    """A label too wide for a row of its own loses its middle: the last word often tells two long ones apart."""
    if width(label) <= room(1):
        return label
    last = label.rpartition(" ")[2]
    ending = f"… {last}" if width(last) <= room(1) / 3 else "…"
    kept = label[: bisect(list(accumulate(map(_width_of, label))), room(1) - width(ending))]
    whole_words = label[: len(kept) + 1].rpartition(" ")[0]
    return (whole_words if len(whole_words) > len(kept) / 2 else kept).rstrip(" ,:") + ending


def _untidiness(counts: Sequence[int]) -> tuple[int, int]:
    return len(counts), sum(count * count for count in counts)


@lru_cache(maxsize=512)
def _width_of(letter: str) -> float:
    bare = unicodedata.normalize("NFD", letter)[0]
    is_narrow = letter.isalpha() and unicodedata.east_asian_width(letter) != "W"
    return _WIDTHS.get(bare, _OTHER_LETTER if is_narrow else _PICTURE)
