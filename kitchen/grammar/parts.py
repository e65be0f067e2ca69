"""What a text about groceries is made of."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache

from kitchen.food import FoodId
from kitchen.grammar.amounts import Amount
from kitchen.grammar.prices import Price
from kitchen.lexicon.words import Vocabulary, templates


class Kind(StrEnum):
    """A kind that is a key of the `[marks]` in the data is matched by those words."""

    WORD = "word"
    AMOUNT = "amount"
    PRICE = "price"
    NOTE = "note"  # a word in brackets
    AND = "and"
    COMMA = "comma"
    STOP = "stop"
    COLON = "colon"
    FILLER = "filler"
    FRIDGE = "fridge"
    FREEZER = "freezer"
    CUPBOARD = "cupboard"
    PANTRY = "pantry"  # anywhere in the house
    FROZEN = "frozen"
    OPENED = "opened"
    OLDEST = "oldest"
    NEWEST = "newest"
    TODAY = "today"  # the lot that was bought then
    YESTERDAY = "yesterday"
    EXPIRES = "expires"
    SPOILT = "spoilt"  # past its date, which may not be given
    USE_BY = "use_by"
    BEST_BEFORE = "best_before"
    IT = "it"  # the food that was last spoken of
    BOTH = "both"
    ALL = "all"  # "the last of the"
    BLOCKER = "blocker"  # a word that is in no name


SEPARATORS = frozenset({Kind.AND, Kind.COMMA, Kind.STOP})
DATES = frozenset({Kind.EXPIRES, Kind.SPOILT, Kind.USE_BY, Kind.BEST_BEFORE})
PLACES = frozenset({Kind.FRIDGE, Kind.FREEZER, Kind.CUPBOARD, Kind.PANTRY})


@dataclass(slots=True)
class Part:
    kind: Kind
    start: int
    end: int
    amount: Amount | None = None
    day: date | None = None
    price: Price | None = None
    food: FoodId | None = None  # that these very words name
    spot: str = ""  # a place, by the household's own name
    in_brackets: bool = False


@cache
def list_marks(language: str) -> Vocabulary[Kind]:
    return Vocabulary(marks_of(language, "groceries"))


def marks_of(language: str, topic: str) -> Iterator[tuple[Iterable[str], Kind]]:
    return ((phrases, Kind(kind)) for phrases, kind in templates(language, topic, "marks"))
