"""From an address to a store."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import certifi
from redis.asyncio import BlockingConnectionPool, ConnectionPool, Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff

from storage.redis.store import Store

_SENTINEL_PORT = 26379
_SENTINEL_SECONDS = 1


class _PrimaryPool(SentinelConnectionPool, BlockingConnectionPool):  # type: ignore[misc]
    """Follows the primary, and waits for a free connection rather than failing."""


class _Sentinels(Sentinel):
    def filter_slaves(self, slaves: Iterable[Mapping[str, Any]]) -> Any:
        """Those that could be promoted. One that Sentinel cannot reach is not, even before it counts as down."""
        return super().filter_slaves(slave for slave in slaves if not slave["is_disconnected"])


def connect(url: str) -> Store:
    """Raises ValueError for an address that cannot be used."""
    options: dict[str, Any] = {
        "decode_responses": True,
        "max_connections": 64,
        "socket_timeout": 15,
        "socket_connect_timeout": 5,
        # No command is retried blindly: whoever sent it knows whether it is safe to send again.
        "retry": Retry(NoBackoff(), 0),
    }
    if url.startswith("rediss") and "ssl_ca_" not in url:  # beside the system's, which may be none on macOS
        options["ssl_ca_certs"] = certifi.where()
    watched = url.partition("://")[0] in ("redis+sentinel", "rediss+sentinel")
    pool = _through_sentinels(url, options) if watched else BlockingConnectionPool.from_url(url, **options)
    try:
        pool.make_connection()  # type: ignore[no-untyped-call]
    except TypeError as error:  # it connects to nothing, but checks the options
        raise ValueError("an unknown option") from error
    return Store(Redis.from_pool(pool))


def _through_sentinels(url: str, options: dict[str, Any]) -> ConnectionPool:
    """`redis+sentinel://user:password@host:port,host:port/service/db?sentinel_password=...`"""
    scheme, _, rest = url.partition("+sentinel://")
    authority, _, rest = rest.partition("/")
    login, at, hosts = authority.rpartition("@")
    path, _, query = rest.partition("?")
    service, _, database = path.partition("/")
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    if not service or not all(address.hostname for address in addresses):
        raise ValueError("no service, or no sentinel")

    given = dict(parse_qsl(query))
    theirs: dict[str, Any] = {name: given.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    ours: dict[str, Any] = dict(parse_url(f"redis://{login}{at}/{database}?{urlencode(given)}"))
    ours["ssl"] = scheme == "rediss"
    theirs |= {name: value for name, value in ours.items() if name.startswith("ssl")}
    theirs |= {"socket_timeout": _SENTINEL_SECONDS, "socket_connect_timeout": _SENTINEL_SECONDS}
    places = [(address.hostname or "", address.port or _SENTINEL_PORT) for address in addresses]
    return _PrimaryPool(unquote(service), _Sentinels(places, sentinel_kwargs=theirs), **options | ours)  # type: ignore[no-untyped-call]
