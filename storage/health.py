"""What the server says of itself."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from redis.exceptions import AuthenticationError, OutOfMemoryError, ReadOnlyError, RedisError, ResponseError

from storage.keys import key
from storage.store import Store

_NEARLY_FULL = 0.9
_REPLICA_LAG_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Health:
    server: str = "Redis"
    used_bytes: int = 0
    nearly_full: bool = False


async def probe(store: Store) -> None:
    """Raises unless the store takes writes. The key never exists, so nothing reaches the disk."""
    await store.redis.set(key("probe"), "", xx=True)


async def examine(store: Store) -> Health:
    """Also tells the store whether it has a replica that keeps up."""
    info = await _info(store)
    replicas = (info.get(f"slave{number}", {}) for number in range(info.get("connected_slaves", 0)))
    store.has_replica = any(
        replica.get("state") == "online" and replica.get("lag", 0) <= _REPLICA_LAG_SECONDS for replica in replicas
    )
    if not info:
        return Health()
    server = f"Valkey {info['valkey_version']}" if "valkey_version" in info else f"Redis {info.get('redis_version')}"
    used, most = info.get("used_memory", 0), info.get("maxmemory", 0)
    return Health(server, used, 0 < most * _NEARLY_FULL < used)


async def risks(store: Store) -> list[str]:
    """The settings of the server that can lose data, as keys of messages."""
    info, found = await _info(store), []
    if info.get("maxmemory_policy", "noeviction") != "noeviction":
        found.append("store.risk.evicts")
    if info.get("aof_enabled") == 0:
        found.append("store.risk.not_persistent")
    else:
        with suppress(ResponseError):  # managed services forbid CONFIG
            if (await store.redis.config_get("appendfsync")).get("appendfsync", "always") != "always":
                found.append("store.risk.lazy_sync")
    return found


def diagnose(error: RedisError | TimeoutError, *, embedded: bool = False) -> str:
    """The key of the message that says what is wrong, and what to do about it."""
    if isinstance(error, AuthenticationError):
        return "store.wrong_password"
    if isinstance(error, OutOfMemoryError):
        return "store.out_of_memory"
    if isinstance(error, ReadOnlyError):
        return "store.read_only"
    if isinstance(error, ResponseError):
        known = {"MISCONF": "store.cannot_save", "NOREPLICAS": "store.no_replica"}
        return known.get(error.status_code or "", "store.forbidden")
    if embedded:
        return "store.embedded_down"
    return "store.bad_certificate" if "CERTIFICATE_VERIFY_FAILED" in str(error) else "store.unreachable"


async def _info(store: Store) -> dict[str, Any]:
    with suppress(ResponseError):  # a user may not be allowed to ask
        return dict(await store.redis.info())
    return {}
