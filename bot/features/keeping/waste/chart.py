"""The picture of `/report`, drawn to be read at a third of its size."""

import io
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.features.keeping.waste.weight import weight
from bot.rendering.markup import plain
from bot.rendering.words import Words
from kitchen import catalogue
from kitchen.stock.waste import Report, Week

_FONT = Path(__file__).with_name("DejaVuSans.ttf")  # Pillow's own has no accents
_WIDTH, _MARGIN = 1080, 56
_RIGHT = _WIDTH - _MARGIN
_PLOT_LEFT, _PLOT_TOP, _PLOT_BOTTOM = 200, 330, 740
_WORST_TOP, _WORST_ROW = 860, 72
_WIDEST_BAR = 110
_FEWEST_SLOTS, _MOST_LABELS = 4, 5
_SMALL, _LARGE = 36, 68
# Blue and orange stay apart for the colour-blind.
_PAPER, _INK, _FAINT, _RULE, _EATEN, _WASTED = "#ffffff", "#1f2328", "#59636e", "#d8dee4", "#7fb2d8", "#d9480f"


class _Canvas:
    def __init__(self, words: Words, height: int) -> None:
        self.words = words
        self.image = Image.new("RGB", (_WIDTH, height), _PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self._fonts = {size: ImageFont.truetype(_FONT, size) for size in (_SMALL, _LARGE)}

    def write(
        self,
        x: float,
        y: float,
        text: str,
        anchor: str = "lm",
        *,
        size: int = _SMALL,
        ink: str = _INK,
        room: int = _WIDTH,
    ) -> float:
        """Returns how wide it came out, cut to `room`."""
        font, text = self._fonts[size], plain(text)
        while font.getlength(text) > room:
            text = text[:-2].rstrip() + "…"
        self.pen.text((x, y), text, ink, font, anchor)
        return font.getlength(text)


def draw(report: Report, words: Words) -> bytes:
    height = _WORST_TOP + _WORST_ROW * (len(report.worst) + 1) if report.worst else _WORST_TOP if report.weeks else 480
    canvas = _Canvas(words, height)
    if report.weeks:
        _heading(canvas, report)
        _bars(canvas, report.weeks)
        _worst(canvas, report)
    else:
        canvas.write(_WIDTH / 2, 200, words("waste.chart.no_data"), "mm", size=_LARGE)
        canvas.write(_WIDTH / 2, 290, words("waste.chart.come_back"), "mm", ink=_FAINT)
    file = io.BytesIO()
    canvas.image.save(file, "PNG")
    return file.getvalue()


def _heading(canvas: _Canvas, report: Report) -> None:
    words = canvas.words
    title = (
        words("waste.chart.title", percent=report.percent_wasted) if report.wasted else words("waste.chart.no_waste")
    )
    canvas.write(_MARGIN, 90, title, size=_LARGE)
    canvas.write(_MARGIN, 165, words("waste.chart.period", count=len(report.weeks)), ink=_FAINT)
    x: float = _MARGIN
    for key, grams, colour in (("eaten", report.eaten, _EATEN), ("wasted", report.wasted, _WASTED)):
        canvas.pen.rounded_rectangle((x, 227, x + 36, 263), 6, colour)
        x += 100 + canvas.write(x + 50, 245, words(f"waste.chart.{key}", weight=weight(words, grams)))


def _bars(canvas: _Canvas, weeks: Sequence[Week]) -> None:
    """Waste stands on the axis, where its weeks are easiest to compare."""
    most = max(week.eaten + week.wasted for week in weeks)
    step = next(size for power in count() for size in (10**power, 2 * 10**power, 5 * 10**power) if 4 * size >= most)
    top = step * max(-(-most // step), 1)

    def y_of(grams: Fraction) -> float:
        return _PLOT_BOTTOM - float(grams / top) * (_PLOT_BOTTOM - _PLOT_TOP)

    for grams in map(Fraction, range(0, top + 1, step)):
        canvas.pen.line((_PLOT_LEFT, y_of(grams), _RIGHT, y_of(grams)), _RULE, 2)
        label = weight(canvas.words, grams) if grams else "0"
        canvas.write(_PLOT_LEFT - 16, y_of(grams), label, "rm", ink=_FAINT, room=_PLOT_LEFT - 24)
    slot = (_RIGHT - _PLOT_LEFT) / max(len(weeks), _FEWEST_SLOTS)
    half, every = min(slot * 0.76, _WIDEST_BAR) / 2, -(-len(weeks) // _MOST_LABELS)
    for at, week in enumerate(weeks):
        x = _PLOT_LEFT + slot * (at + 0.5)
        for grams, colour in ((week.eaten + week.wasted, _EATEN), (week.wasted, _WASTED)):
            if grams:
                canvas.pen.rectangle((x - half, min(y_of(grams), _PLOT_BOTTOM - 4), x + half, _PLOT_BOTTOM), colour)
        if (len(weeks) - 1 - at) % every == 0:
            month = canvas.words(f"waste.month.{week.monday.month}")
            canvas.pen.line((x, _PLOT_BOTTOM, x, _PLOT_BOTTOM + 12), _FAINT, 2)
            canvas.write(min(x, _WIDTH - 84), _PLOT_BOTTOM + 42, f"{week.monday.day} {month}", "mm", ink=_FAINT)


def _worst(canvas: _Canvas, report: Report) -> None:
    words, left, right = canvas.words, 480, 850
    for row, (food, grams) in enumerate(report.worst, 1):
        y = _WORST_TOP + _WORST_ROW * row
        end = left + max(float(grams / report.worst[0][1]) * (right - left), 6)
        canvas.write(_MARGIN, y, words.of(catalogue.food(food)), room=left - _MARGIN - 16)
        canvas.pen.rectangle((left, y - 20, end, y + 20), _WASTED)
        canvas.write(end + 16, y, weight(words, grams))
    if report.worst:
        canvas.write(_MARGIN, _WORST_TOP + 8, words("waste.chart.worst"), ink=_FAINT)
