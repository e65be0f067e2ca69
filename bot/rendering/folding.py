"""Keeping a long message within a phone's screen."""

from itertools import accumulate
from textwrap import wrap

from bot.rendering.markup import Html, plain

# On a phone 360 px wide: the letters of a line, and the lines that leave room for two rows of buttons in 600 px.
_LINE, _MOST_LINES = 36, 25
_FOLDED_LINES = 3  # that Telegram still shows
_LEAST_SHOWN = 8


def fits(text: Html) -> bool:
    return _height(text) <= _MOST_LINES


def folded(text: Html) -> Html:
    """Telegram shows its first three lines, and the rest at a tap."""
    return Html(f"<blockquote expandable>{text}</blockquote>" if text else "")


def within_a_screen(text: Html) -> Html:
    """The end of a list that is too long is folded. What follows the list stays in sight."""
    if text.count("\n•") <= _LEAST_SHOWN or "<blockquote" in text or fits(text):
        return text
    lines = text.split("\n")
    bullets = [at for at, line in enumerate(lines) if line.startswith("•")]
    first, end = bullets[0], bullets[-1] + 1
    if not all(lines[first:end]):  # several lists, and a warning may stand between them
        end = lines.index("", first)
    room = max(_MOST_LINES - _FOLDED_LINES - _height("\n".join(lines[end:])), first + _LEAST_SHOWN)
    start = sum(height <= room for height in accumulate(map(_height, lines[:end])))
    if end - start <= _FOLDED_LINES:
        return text
    return Html("\n".join([*lines[:start], folded(Html("\n".join(lines[start:end]))), *lines[end:]]))


def _height(text: str) -> int:
    return sum(len(wrap(line, _LINE)) or 1 for line in plain(Html(text)).splitlines()) or 1
