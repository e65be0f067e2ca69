"""The foods in stock that a sentence names."""

from bot.turn import Turn
from kitchen.grammar.in_stock import Named, read_in_stock
from kitchen.grammar.shopping import bare


def foods_named(turn: Turn, text: str) -> list[Named]:
    """Nothing unless it names only foods: "ho aperto la finestra" is not ours."""
    named, unread = read_in_stock(bare(text), turn.home.pantry, turn.language, turn.today)
    return [] if unread or "?" in text or not all(one.is_a_food for one in named) else named
