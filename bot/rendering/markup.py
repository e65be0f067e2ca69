"""Telegram's HTML: telling it from people's text, and cutting it to size."""

import html
import re
from collections.abc import Iterable, Iterator

LONGEST_MESSAGE = 4096
_TAG = re.compile(r"<[^<>]*>")
_PIECE = re.compile(r"<[^<>]*>|(?:&#?\w+;|[^<\s]){1,200}|\s")


class Html(str):
    """Text that is safe to send as it is. Any other string is escaped on its way into a message."""

    __slots__ = ()


def escape(text: str) -> Html:
    return text if isinstance(text, Html) else Html(html.escape(text, quote=False))


def join(parts: Iterable[str | None], between: str = "\n") -> Html:
    """The parts that are not empty."""
    return Html(between.join(map(escape, filter(None, parts))))


def plain(text: str) -> str:
    return html.unescape(_TAG.sub("", text)) if isinstance(text, Html) else text


def split(text: Html, longest: int = LONGEST_MESSAGE) -> Iterator[Html]:
    """Messages that each fit, cut between lines where that is enough."""
    if len(text) <= longest // 2:
        yield text
        return
    opened: list[str] = []
    message, size = "", 0
    for line in text.splitlines(keepends=True):
        for piece in [line] if _size(line) <= longest // 2 else _PIECE.findall(line):
            if size + _size(piece) > longest:
                yield Html(message + "".join(f"</{tag[1:-1].split()[0]}>" for tag in reversed(opened)))
                message, size = "".join(opened), 0
            message, size = message + piece, size + _size(piece)
            for tag in _TAG.findall(piece):
                opened = opened[:-1] if tag.startswith("</") else [*opened, tag]
    if plain(Html(message)).strip():
        yield Html(message)


def _size(piece: str) -> int:
    """Telegram counts what is left after parsing, in UTF-16."""
    return len(plain(Html(piece)).encode("utf-16-le", "replace")) // 2
