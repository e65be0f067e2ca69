"""Which words each message had when it was last read. Telegram reports edits that change none, as after a reaction."""

from hashlib import blake2s

from storage.redis.keys import key
from storage.redis.store import Store
from storage.redis.versioned_hash import Command


def digest_of(words: str) -> str:
    return blake2s(" ".join(words.split()).encode(errors="replace"), digest_size=6).hexdigest()


def digests_key(chat: int, person: str) -> str:
    return key("digests", chat, person)


def note(chat: int, person: str, message: int, digest: str) -> Command:
    return "HSET", digests_key(chat, person), message, digest


async def last_read(store: Store, chat: int, person: str, message: int) -> str | None:
    """None for a message that was never read."""
    digest: str | None = await store.ask("HGET", digests_key(chat, person), message)
    return digest
