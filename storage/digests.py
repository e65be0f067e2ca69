"""Which words each message had when it was last read. Telegram reports edits that change none, as after a reaction."""

from hashlib import blake2s

from storage.redis.keys import key
from storage.redis.store import Store
from storage.redis.versioned_hash import Command

_REMEMBERED = 500  # of a chat's messages; an edit comes within two days


def digest_of(words: str) -> str:
    return blake2s(" ".join(words.split()).encode(errors="replace"), digest_size=6).hexdigest()


def digests_key(chat: int, person: str) -> str:
    return key("digests", chat, person)


def note(chat: int, person: str, message: int, digest: str) -> Command:
    """It takes the place of an older message's, so the hash does not grow."""
    return "HSET", digests_key(chat, person), f"at{message % _REMEMBERED}", f"{message} {digest}"


async def last_read(store: Store, chat: int, person: str, message: int) -> str | None:
    """None for a message that was never read, or long ago. Format 1 kept a field for each message."""
    recent, old = await store.ask("HMGET", digests_key(chat, person), f"at{message % _REMEMBERED}", message)
    noted, _, digest = str(recent).partition(" ")
    return digest if noted == str(message) else old or None
