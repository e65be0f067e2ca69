"""Free facts about a person: a team, a home town, how they like their pasta."""

from datetime import datetime
from enum import StrEnum

from kitchen.lexicon.text import fold
from kitchen.value import Refusal, Value

LONGEST_KEY = 60
LONGEST_VALUE = 200


class Category(StrEnum):
    """In the order they are listed."""

    PERSONAL = "personal"
    FOOD = "food"
    FAMILY = "family"
    WORK = "work"
    HOBBIES = "hobbies"
    OTHER = "other"


class Preference(Value):
    key: str  # empty for a note in the person's own words
    value: str
    category: Category
    chat: int  # where it was told
    changed: datetime

    @classmethod
    def told(cls, key: str, value: str, category: Category, chat: int, now: datetime) -> "Preference":
        key, value = " ".join(key.replace("_", " ").lower().split()), " ".join(value.split())
        if not value:
            raise Refusal("person.nothing_to_keep")
        if len(key) > LONGEST_KEY or len(value) > LONGEST_VALUE:
            raise Refusal("person.too_long", most=LONGEST_VALUE)
        return cls(key=key, value=value, category=category, chat=chat, changed=now)

    @property
    def subject(self) -> tuple[int, str]:
        """What a newer preference must share with this one to replace it."""
        return self.chat, fold(self.key or self.value)
