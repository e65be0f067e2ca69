"""Play conversations with the real bot and draw them as a 360 px phone shows them; name what does not fit."""

import argparse
import asyncio
import sys
from pathlib import Path

from benchmarks.phone import playing
from benchmarks.phone.playing import Bubble, NoSuchButton, play, steady
from benchmarks.phone.screen import draw
from bot.rendering import fitting
from bot.rendering.markup import Html, plain

_TALLEST = 600  # what a 360 x 780 phone leaves between its bars


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=playing.__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("conversations", nargs="*", type=Path, help="NAME.LANGUAGE.txt; by default, all the tours")
    parser.add_argument("--out", type=Path, default=Path("dist/phone"), help="a folder for the pictures")
    parser.add_argument("--text", action="store_true", help="print the chat, and start no browser")
    options = parser.parse_args()
    faults = 0
    for path in options.conversations or sorted(Path(__file__).with_name("tours").glob("*.txt")):
        steady()
        try:
            bubbles = asyncio.run(play(path.read_text(encoding="utf-8"), path.stem.rpartition(".")[2], path.parent))
        except NoSuchButton as error:
            parser.exit(2, f"{path}: {error}\n")
        if options.text:
            print(f"# {path.stem}", *map(_as_text, bubbles), sep="\n")
        else:
            faults += _look_at(bubbles, options.out / path.stem)
    return 1 if faults else 0


def _look_at(bubbles: list[Bubble], stem: Path) -> int:
    drawing = draw([bubbles], across=5, scale=1)
    stem.parent.mkdir(parents=True, exist_ok=True)
    for number, picture in enumerate(drawing.pictures, 1):
        picture.save(path := f"{stem}.{number}.png")
        print(path)
    tall = [(height, bubble) for height, bubble in zip(drawing.heights, bubbles, strict=True) if height > _TALLEST]
    rows = [row for bubble in bubbles for row in bubble.keyboard]
    clipped = {one["text"] for row in rows for one in row if fitting.width(one["text"]) > fitting.room(len(row))}
    for label in dict.fromkeys(drawing.cut):
        print(f"  {'clipped on purpose' if label in clipped else 'cut'}: {label}")
    for height, bubble in tall:
        print(f"  {height} px tall: {plain(Html(bubble.html)).splitlines()[0]}")
    return len(set(drawing.cut) - clipped) + len(tall)


def _as_text(bubble: Bubble) -> str:
    sign = {"said": "\n> ", "tapped": "\n> tap: ", "waited": "\n> wait: ", "edited": "(edited) ", "sent": ""}
    rows = [" ".join(f"[{button['text']}]" for button in row) for row in bubble.keyboard]
    return "\n".join([sign[bubble.kind] + plain(Html(bubble.html)), *rows])


if __name__ == "__main__":
    sys.exit(main())
