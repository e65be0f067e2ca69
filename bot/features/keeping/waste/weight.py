"""Weights as a report gives them."""

from fractions import Fraction

from bot.rendering.markup import Html
from bot.rendering.words import Words
from kitchen.quantity import Quantity, Unit


def weight(words: Words, grams: Fraction) -> Html:
    """Rounded, since pieces and packs are weighed by the catalogue."""
    rounded = round(grams, -3 if grams >= 20_000 else -2 if grams >= 1000 else -1 if grams >= 100 else 0)
    return words.of(Quantity.of(rounded or int(grams > 0), Unit.G))
