"""Things to do, and when to be reminded of them."""

from datetime import datetime

from kitchen.value import Value


class Task(Value):
    id: int
    text: str
    chat: int  # where it was told, and where the reminder goes
    due: datetime | None = None
