"""What everything that is stored is built on."""

import secrets
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Immutable, so that it can be shared between turns and compared by identity to see what changed."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """`model_copy`, at a quarter of the cost: a turn makes many."""
        if not changes:
            return self
        copy, put = object.__new__(type(self)), object.__setattr__
        put(copy, "__dict__", self.__dict__ | changes)
        put(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        put(copy, "__pydantic_extra__", None)
        put(copy, "__pydantic_private__", None)
        return copy


def new_id() -> str:
    """Short enough for a button's 64 bytes, and not to be guessed."""
    return secrets.token_hex(6)


class Refusal(Exception):
    """A rule says no. `reason` is the key of the message that tells why, and `details` fill it."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
