"""Free facts about a person: a team, a home town, how they like their pasta."""

from datetime import datetime

from kitchen.value import Value


class Preference(Value):
    key: str
    value: str
    category: str
    chat: int  # where it was told
    changed: datetime
