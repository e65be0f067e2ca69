"""The names of things in Redis."""

from functools import lru_cache
from urllib.parse import quote

PREFIX = "ubaldo:"


@lru_cache(maxsize=8192)
def key(*parts: str | int) -> str:
    """Each part is quoted, so no id or text can reach into another's key."""
    return PREFIX + ":".join(quote(str(part), safe="") for part in parts)
