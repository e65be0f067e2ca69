"""Local OCR on made-up receipts that are skewed, creased and dim: `python -m benchmarks.receipt_photos FONT.ttf`.

It needs the extra `ocr`, and reads in the sandboxed process, under its limits.
"""

import asyncio
import random
import sys

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from bot.runtime.sandbox import in_the_sandbox
from kitchen import catalogue
from kitchen.importers import ocr
from kitchen.importers.pictures import as_jpeg
from kitchen.importers.receipt import printed_rows, read_receipt

# Degrees of slope, pixels of folds, and light from 0 to 1.
PHOTOS = {
    "flat": (0, 0, 1),
    "skewed": (8, 0, 1),
    "creased": (0, 14, 1),
    "dim": (0, 0, 0.25),
    "all three": (-6, 14, 0.3),
}
ROWS = 20


def photo(lines: list[str], font: str, slope: float, folds: int, light: float, seed: int) -> bytes:
    paper = Image.new("L", (800, 80 + 40 * len(lines)), 235)
    for at, line in enumerate(lines):
        ImageDraw.Draw(paper).text((40, 40 + 40 * at), line, fill=60, font=ImageFont.truetype(font, 28))
    pixels, chance = np.array(paper, float), np.random.default_rng(seed)
    across = np.interp(range(800), np.linspace(0, 800, 5), chance.uniform(-1, 1, 5))  # the paper's profile
    for column, height in enumerate(across):
        pixels[:, column] = np.roll(pixels[:, column], round(folds * height)) * (1 - 0.015 * folds * abs(height))
    tilted = Image.fromarray(pixels.astype("uint8")).rotate(slope, Image.BICUBIC, expand=True, fillcolor=90)
    lit = np.array(tilted.filter(ImageFilter.GaussianBlur(1))) * light * np.linspace(0.7, 1, tilted.width)
    return as_jpeg(Image.fromarray((lit + chance.normal(0, 4, lit.shape)).clip(0, 255).astype("uint8")).convert("RGB"))


async def main(font: str, seed: int) -> None:
    chance = random.Random(seed)
    for (kind, faults), language in ((one, language) for one in PHOTOS.items() for language in ("en", "it")):
        names = {food.id: food.name(language).upper() for food in catalogue.foods().values()}
        foods = chance.sample(sorted(food for food, name in names.items() if len(name) < 20), ROWS)
        cents = {food: chance.randint(49, 999) for food in foods}
        rows = [*((f"{names[food]} 500G", cents[food]) for food in foods), ("TOTAL", sum(cents.values()))]
        lines = [f"{text:34}{price / 100:7.2f}".replace(".", "," if language == "it" else ".") for text, price in rows]
        text = await in_the_sandbox(ocr.text_in, [photo(["CORNER SHOP", *lines], font, *faults, chance.randrange(99))])
        reading = read_receipt(printed_rows(text) or [], {}, language)
        read = {(line.item.food, line.item.quantity.amount, 100 * (line.item.price or 0)) for line in reading.lines}
        agrees = reading.bill.total == reading.bill.added
        right = sum((food, 500, price) in read for food, price in cents.items())
        print(f"{kind:10} {language}  {right} of {ROWS} rows right; total agrees: {agrees}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 3))
