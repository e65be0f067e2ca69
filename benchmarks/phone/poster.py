"""Make the README's picture from a real conversation."""

import asyncio
from pathlib import Path

from PIL import Image

from benchmarks.phone.playing import play, steady
from benchmarks.phone.screen import draw

_PICTURE = Path(__file__).parents[2] / "docs" / "chat.png"
_CONVERSATION = """
I bought 500 g of spaghetti, 6 eggs, 2 courgettes and 200 g of parmesan
I don't like mushrooms
there are two of us
what's for dinner?
[success]
how much spaghetti is left?
we need milk and coffee
"""

if __name__ == "__main__":
    steady()
    bubbles = [bubble for bubble in asyncio.run(play(_CONVERSATION, "en")) if bubble.kind != "edited"]
    card = next(at for at, bubble in enumerate(bubbles) if bubble.kind == "tapped") - 1
    (picture,) = draw([bubbles[:card], [bubbles[card]], bubbles[card + 1 :]], across=3, scale=2).pictures
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(_PICTURE, optimize=True)
    print(_PICTURE)
