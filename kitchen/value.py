"""What everything that is stored is built on."""

import secrets
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Immutable, so that it can be shared between turns and compared by identity to see what changed."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes) if changes else self


def new_id() -> str:
    """Short enough for a button's 64 bytes, and not to be guessed."""
    return secrets.token_hex(6)


class Refusal(Exception):
    """A rule says no. `reason` is the key of the message that tells why, and `details` fill it."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
