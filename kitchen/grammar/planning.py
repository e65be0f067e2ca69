"""How often something happens."""

from kitchen.grammar.days import period_in
from kitchen.grammar.meal_words import Rest


def read_period(text: str, language: str) -> tuple[int, str, bool]:
    """The days of "a week" or "every 3 days" (0 for none), the other words, and whether it is for each person."""
    days, others = period_in(text, language)
    rest = Rest(others, language)
    each = bool(days) and rest.take("each")
    return days, rest.text, each
