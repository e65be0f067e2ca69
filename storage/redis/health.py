"""What the server says of itself, and whether it can be trusted with the data."""

import re
import shlex
from collections.abc import Awaitable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from redis import exceptions
from redis.asyncio.sentinel import SentinelConnectionPool
from redis.exceptions import RedisError, ResponseError

from storage.redis.keys import key
from storage.redis.scripting import Unreplicated
from storage.redis.store import Store, is_lasting

_OLDEST = [6, 2]  # it brought COPY, and ranges of a stream that leave their ends out
_NEARLY_FULL = 0.9
_REPLICA_LAG_SECONDS = 3
_CLUSTER_ERRORS = (
    exceptions.ClusterError,
    exceptions.AskError,
    exceptions.TryAgainError,
    exceptions.ClusterCrossSlotError,
)


class TooOld(ResponseError):
    """The server lacks commands that a commit may need halfway through."""


class Risk(Enum):
    """A way in which a server can lose what it has acknowledged. The value is the command that mends it."""

    EVICTS = "CONFIG SET maxmemory-policy noeviction"
    NOT_PERSISTENT = "CONFIG SET appendonly yes appendfsync always"
    LAZY_SYNC = "CONFIG SET appendfsync always"
    HIDDEN = "ACL SETUSER {user} +info"
    NO_WAIT = "ACL SETUSER {user} +wait"

    @property
    def message(self) -> str:
        return f"store.risk.{self.name.lower()}"


@dataclass(frozen=True, slots=True)
class Health:
    server: str
    used_bytes: int
    nearly_full: bool
    risks: tuple[Risk, ...]
    hides_sync: bool  # only CONFIG tells `appendfsync`, and managed services forbid it

    @property
    def warnings(self) -> list[str]:
        """The keys of the messages for a server that is used all the same."""
        return [risk.message for risk in self.risks] + ["store.hides_sync"] * self.hides_sync


async def probe(store: Store) -> None:
    """Raises unless the store would take an update now."""
    await store.run("probe", [key("probe"), key("probe", "channel")])


async def examine(store: Store) -> Health:
    """Also sets how many replicas must confirm a write. Raises for a cluster, an old server and one that loads."""
    info = await _unless_forbidden(store.redis.info()) or {}
    if info.get("cluster_enabled"):
        raise exceptions.ClusterError
    if [*map(int, re.findall(r"\d+", str(info.get("redis_version", 7))))] < _OLDEST:
        raise TooOld
    if info.get("loading"):  # meanwhile it reports that it does not persist
        raise exceptions.BusyLoadingError
    policy = info.get("maxmemory_policy") or await _setting(store, "maxmemory-policy")
    journal = {0: "no", 1: "yes"}.get(info.get("aof_enabled", -1)) or await _setting(store, "appendonly")
    sync = await _setting(store, "appendfsync")
    replicas = await _replicas_to_wait_for(store, info)
    cannot_wait = replicas > 0 and await _unless_forbidden(store.redis.wait(0, 1)) is None
    store.replicas = 0 if cannot_wait else replicas
    found = {
        Risk.EVICTS: policy not in (None, "noeviction"),
        Risk.NOT_PERSISTENT: journal == "no",
        Risk.LAZY_SYNC: journal == "yes" and sync not in (None, "always"),
        Risk.HIDDEN: None in (policy, journal),
        Risk.NO_WAIT: cannot_wait,
    }
    name = "Valkey" if "valkey_version" in info else "Redis"
    used, most = info.get("used_memory", 0), info.get("maxmemory", 0)
    return Health(
        server=f"{name} {info.get(f'{name.lower()}_version', '')}".strip(),
        used_bytes=used,
        nearly_full=0 < most * _NEARLY_FULL < used,
        risks=tuple(risk for risk, is_there in found.items() if is_there),
        hides_sync=journal == "yes" and sync is None,
    )


async def remedy(store: Store, risk: Risk) -> str:
    """The shell command that mends the risk on this server. It holds no password."""
    pool = store.redis.connection_pool
    given = pool.connection_kwargs
    if isinstance(pool, SentinelConnectionPool):
        host, port = await pool.get_master_address()  # type: ignore[no-untyped-call]
    else:
        host, port = given.get("host", "localhost"), given.get("port", 6379)
    where = ["-s", given["path"]] if "path" in given else ["-h", host, "-p", str(port)]
    command = [word.format(user=given.get("username") or "default") for word in risk.value.split()]
    return shlex.join(["redis-cli", *where, *(["--askpass"] if given.get("password") else []), *command])


def diagnose(error: RedisError | TimeoutError, *, embedded: bool = False) -> str:
    """The key of the message that says what is wrong, and what to do about it."""
    if isinstance(error, exceptions.AuthenticationError):
        return "store.wrong_password"
    if isinstance(error, exceptions.OutOfMemoryError):
        return "store.out_of_memory"
    if isinstance(error, exceptions.ReadOnlyError):
        return "store.read_only"
    if isinstance(error, TooOld):
        return "store.too_old"
    if isinstance(error, Unreplicated):
        return "store.no_replica"
    if isinstance(error, _CLUSTER_ERRORS) or "not allowed in cluster mode" in str(error):
        return "store.cluster"
    if isinstance(error, ResponseError):
        known = {"MISCONF": "store.cannot_save", "NOREPLICAS": "store.no_replica", "WRONGTYPE": "store.foreign_key"}
        return known.get(error.status_code or "", "store.forbidden")
    if embedded:
        return "store.embedded_down"
    return "store.bad_certificate" if "CERTIFICATE_VERIFY_FAILED" in str(error) else "store.unreachable"


async def _replicas_to_wait_for(store: Store, info: dict[str, Any]) -> int:
    """All that keep up, and all that Sentinel could promote. Where there has been one, never fewer than one."""
    listed = (info.get(f"slave{number}", {}) for number in range(info.get("connected_slaves", 0)))
    count = sum(one.get("state") == "online" and one.get("lag", 0) <= _REPLICA_LAG_SECONDS for one in listed)
    if isinstance(pool := store.redis.connection_pool, SentinelConnectionPool):
        return max(1, count, len(await pool.sentinel_manager.discover_slaves(pool.service_name)))
    return max(count, min(store.replicas, 1))


async def _setting(store: Store, name: str) -> str | None:
    return (await _unless_forbidden(store.redis.config_get(name)) or {}).get(name)


async def _unless_forbidden(answer: Awaitable[Any]) -> Any:
    try:
        return await answer
    except ResponseError as error:
        if is_lasting(error):
            return None
        raise
