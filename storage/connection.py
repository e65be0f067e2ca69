"""From an address to a store."""

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from storage.store import Store


def connect(url: str) -> Store:
    # No command is retried blindly: whoever sent it knows whether it is safe to send again.
    pool = BlockingConnectionPool.from_url(
        url,
        decode_responses=True,
        max_connections=64,
        socket_timeout=15,
        socket_connect_timeout=5,
        retry=Retry(NoBackoff(), 0),
    )
    return Store(Redis.from_pool(pool))
