"""A chat as a phone shows it, drawn and measured by headless Chromium."""

import html
import json
import math
import os
import re
import shutil
import subprocess
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.phone.playing import Bubble
from bot.rendering.fitting import KEYBOARD

_PHONE, _TALLEST_PHONE, _GAP = 360, 1000, 16
_COMMAND = re.compile(r"(?<![\w</])/[a-z_]+\b")
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync "
    "--disable-component-update --hide-scrollbars --default-background-color=00000000"
)


@dataclass
class Drawing:
    pictures: list[Image.Image]  # each a row of phones
    cut: list[str]  # labels that end in an ellipsis
    heights: list[int]  # of each bubble, with its buttons


def draw(chats: list[list[Bubble]], *, across: int, scale: int) -> Drawing:
    """Each chat starts on a phone of its own, and goes on in the next when that is full."""
    template = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    chat = "".join(f"<section>{''.join(map(_message, bubbles))}</section>" for bubbles in chats)
    with TemporaryDirectory() as folder:
        page, shot = Path(folder, "chat.html"), Path(folder, "chat.png")
        page.write_text(
            template.substitute(chat=chat, across=across, height=_TALLEST_PHONE, keyboard=KEYBOARD), "utf-8"
        )
        measured = json.loads(html.unescape(_chromium(page, "--dump-dom").split("<title>")[1].split("</title>")[0]))
        rows = [math.ceil(row) for row in measured["rows"]]
        width = min(across, measured["phones"]) * (_PHONE + _GAP) - _GAP
        window = f"--window-size={width},{sum(rows) + _GAP * len(rows) + 200}"  # a window is taller than its page
        _chromium(page, f"--screenshot={shot}", window, f"--force-device-scale-factor={scale}")
        with Image.open(shot) as whole:
            tops = [sum(rows[:row]) + _GAP * row for row in range(len(rows))]
            boxes = [(0, top, width, top + row) for top, row in zip(tops, rows, strict=True)]
            pictures = [whole.crop([side * scale for side in box]) for box in boxes]
    return Drawing(pictures, measured["cut"], measured["heights"])


def _message(bubble: Bubble) -> str:
    if bubble.kind in ("tapped", "waited"):
        return f'<div class="{bubble.kind}">{bubble.html}</div>'
    name = f'<span class="name">{bubble.name}</span>' if bubble.name else ""
    text = _COMMAND.sub(r"<a>\g<0></a>", bubble.html)
    rows = "".join(f'<div class="row">{"".join(map(_button, row))}</div>' for row in bubble.keyboard)
    return f'<div class="message {bubble.kind}"><div class="bubble">{name}{_file(bubble)}{text}</div>{rows}</div>'


def _button(button: dict[str, str]) -> str:
    return f'<span class="{button.get("style", "")}">{html.escape(button["text"])}</span>'


def _file(bubble: Bubble) -> str:
    if not bubble.file:
        return ""
    name, content = bubble.file
    if name.endswith(".png"):
        return f'<img src="data:image/png;base64,{b64encode(content).decode()}">'
    return f"<b>📄 {html.escape(name)}</b>\n"


def _chromium(page: Path, *flags: str) -> str:
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        raise SystemExit("Chromium is needed. On Debian: apt install chromium fonts-roboto fonts-noto-color-emoji")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [program, *_FLAGS.split(), *as_root, f"--user-data-dir={page.parent / 'profile'}", *flags, page.as_uri()]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8", timeout=180).stdout
