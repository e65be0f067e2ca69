"""Keeping a long message within a phone's screen."""

from textwrap import wrap

from bot.rendering.markup import Html, plain

# On a phone 360 px wide: the letters of a line, and the lines that leave room for two rows of buttons in 600 px.
_LINE, _MOST_LINES = 36, 25


def fits(text: Html) -> bool:
    return sum(len(wrap(line, _LINE)) or 1 for line in plain(text).splitlines()) <= _MOST_LINES


def folded(text: Html) -> Html:
    """Telegram shows its first three lines, and the rest at a tap."""
    return Html(f"<blockquote expandable>{text}</blockquote>" if text else "")
