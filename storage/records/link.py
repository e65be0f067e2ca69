"""Which household a chat uses, where that has changed."""

from datetime import UTC, datetime

from kitchen.value import Value
from storage.redis.versioned_hash import ValueField


class Link(Value):
    own: str = ""  # a private chat's own household, while the chat is linked to a group's
    since: datetime = datetime.fromtimestamp(0, UTC)  # what was said before was booked elsewhere


LINK = ValueField("link", Link())
