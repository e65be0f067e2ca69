"""Getting what was deleted out of the server's own files: its append-only journal and its snapshot."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Literal

from redis.asyncio import Redis
from redis.exceptions import NoPermissionError, ResponseError

from kitchen.value import Value
from storage.redis.chat_queues import ChatQueues
from storage.redis.keys import key
from storage.redis.store import Store
from storage.request_context import Alarm, RequestContext

log = logging.getLogger(__name__)

SCRUB = "store.scrub"  # the timer

_A_STEP = timedelta(seconds=2)
_AFTER_A_FAILURE = timedelta(seconds=15)
_BUSY = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")


class _Progress(Value):
    """It travels in the timer, so it outlives a crash of the bot."""

    chats: tuple[int, ...]
    started: Literal["journal", "snapshot"] | None = None
    server: str = ""  # the run of the server that was asked: a restart or a failover loses the rewrite


def scrub_soon(request: RequestContext, chats: Iterable[int] = (), after: timedelta = _A_STEP) -> None:
    """Have the files rewritten once this request has committed, and the replies to these chats have left."""
    _come_back(request, _Progress(chats=tuple(sorted({request.caller.chat, *chats}))), after)


async def go_on(request: RequestContext, argument: str, outbox: ChatQueues) -> None:
    """Take one step, and set the timer for the next. A file that the server forbids rewriting is logged and left."""
    request.work.discard()  # opening the request may have founded a household where one was just deleted
    store, progress = request.work.store, _Progress.model_validate_json(argument)
    try:
        info = await store.redis.info()
    except ResponseError as error:
        if not _is_forbidden(error):
            raise
        log.warning("The store forbids INFO, so its files keep what was forgotten until it rewrites them")
        return
    afresh = _Progress(chats=progress.chats)
    if progress.server != info.get("run_id", ""):
        progress = afresh
    # A rewrite that was already running has copied the data as it was before.
    if any(info.get(name) for name in _BUSY) or (not progress.started and await _is_replying(outbox, progress.chats)):
        _come_back(request, progress, _A_STEP)
    elif _has_failed(progress, info):
        log.warning("The store could not rewrite its %s, which keeps what was forgotten", progress.started)
        _come_back(request, afresh, _AFTER_A_FAILURE)
    else:
        if not progress.started:
            await store.run("repack", [key("aside"), *(_queue(request.inbox, chat) for chat in progress.chats)])
        try:
            if following := await _start_the_next(store, progress, info):
                _come_back(request, following, _A_STEP)
        except ResponseError as error:  # another rewrite got in first, or the server could not fork
            log.info("The store put off a rewrite: %s", error)
            _come_back(request, progress, _AFTER_A_FAILURE)


async def _start_the_next(store: Store, progress: _Progress, info: dict[str, Any]) -> _Progress | None:
    """None where no file is left."""
    redis, asked = store.redis, progress.but(server=info.get("run_id", ""))
    if not progress.started and info.get("aof_enabled") and await _ask(redis, "BGREWRITEAOF"):
        return asked.but(started="journal")
    if progress.started != "snapshot" and await _has_a_snapshot(redis, info) and await _ask(redis, "BGSAVE"):
        return asked.but(started="snapshot")
    return None


async def _has_a_snapshot(redis: Redis, info: dict[str, Any]) -> bool:
    """One is also written for a replica, or by hand."""
    if info.get("rdb_saves") or info.get("connected_slaves"):
        return True
    try:
        return bool((await redis.config_get("save")).get("save"))
    except ResponseError:
        return True


async def _ask(redis: Redis, command: str) -> bool:
    try:
        await redis.execute_command(command)  # type: ignore[no-untyped-call]
    except ResponseError as error:
        if not _is_forbidden(error):
            raise
        log.warning("The store forbids %s, so that file keeps what was forgotten until it is rewritten", command)
        return False
    return True


def _is_forbidden(error: ResponseError) -> bool:
    """Managed services rename or switch off a command, each in its own words."""
    return isinstance(error, NoPermissionError) or "command" in str(error).lower()


def _has_failed(progress: _Progress, info: dict[str, Any]) -> bool:
    status = "aof_last_bgrewrite_status" if progress.started == "journal" else "rdb_last_bgsave_status"
    return bool(progress.started and info.get(status, "ok") != "ok")


async def _is_replying(outbox: ChatQueues, chats: tuple[int, ...]) -> bool:
    """A reply may repeat what was forgotten."""
    return bool(await outbox.store.redis.exists(*(_queue(outbox, chat) for chat in chats)))


def _queue(queues: ChatQueues, chat: int) -> str:
    return f"{queues.key}:lane:{chat}"


def _come_back(request: RequestContext, progress: _Progress, after: timedelta) -> None:
    request.set_timer(request.handled_at + after, Alarm(timer=SCRUB, argument=progress.model_dump_json()))
