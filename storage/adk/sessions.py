"""ADK's session service on Redis: a list of events for a session, and a hash for each scope of state."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from google.adk.errors.already_exists_error import AlreadyExistsError
from google.adk.events import Event
from google.adk.sessions import BaseSessionService, Session, State
from google.adk.sessions.base_session_service import GetSessionConfig, ListSessionsResponse
from pydantic_core import to_jsonable_python

from kitchen.value import new_id
from storage import scopes
from storage.records.memories import RECALLED
from storage.records.transcripts import MOST_EVENTS, indexing, keeping
from storage.redis.store import Store
from storage.redis.versioned_hash import VersionedHash
from storage.redis.work import Work
from storage.request_context import RequestContext, current_request

# The `user:` keys that follow a person into every chat. Any other stays in the chat where it was set.
_FOLLOWS = frozenset({"person", "account"})


class RedisSessionService(BaseSessionService):
    """ADK's user is the chat, and `user:` state is the speaker's.

    Inside a request, whatever is written joins the request's commit. Outside one, the user is the speaker and each call
    commits by itself.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    async def create_session(
        self, *, app_name: str, user_id: str, state: dict[str, Any] | None = None, session_id: str | None = None
    ) -> Session:
        session = Session(app_name=app_name, user_id=user_id, id=(session_id or "").strip() or new_id())
        if await self._updated(session) is not None:
            raise AlreadyExistsError(f"Session with id {session.id} already exists.")
        async with joined_work(self._store) as work:
            session.last_update_time = time.time()
            await _write(work, session, state or {})
            session.state = await _state(work, session)
        return session

    async def get_session(
        self, *, app_name: str, user_id: str, session_id: str, config: GetSessionConfig | None = None
    ) -> Session | None:
        session = Session(app_name=app_name, user_id=user_id, id=session_id)
        request = current_request.get(None)
        if not (request and _is_of(request, session)):  # a request's own session always exists
            if (updated := await self._updated(session)) is None:
                return None
            session.last_update_time = updated
        return await self.read(session, config)

    async def read(self, session: Session, config: GetSessionConfig | None = None) -> Session:
        """Fill in a session's state and events. One that only commands have touched has state, but is in no index."""
        request = current_request.get(None)
        session.state = await _state(request.work if request else Work(self._store), session)
        session.events = await self._events(session, config or GetSessionConfig())
        return session

    async def list_sessions(self, *, app_name: str, user_id: str | None = None) -> ListSessionsResponse:
        redis, found = self._store.redis, []
        prefix = scopes.sessions("", app_name)
        users = (
            [user_id]
            if user_id is not None
            else [unquote(k[len(prefix) :]) async for k in redis.scan_iter(f"{prefix}*")]
        )
        for user in users:
            scored: list[Any] = await redis.zrange(scopes.sessions(user, app_name), 0, -1, withscores=True)
            for session_id, updated in scored:
                found.append(Session(app_name=app_name, user_id=user, id=session_id, last_update_time=updated))
        return ListSessionsResponse(sessions=sorted(found, key=lambda session: session.last_update_time))

    async def get_user_state(self, *, app_name: str, user_id: str) -> dict[str, Any]:
        state = await _state(Work(self._store), Session(app_name=app_name, user_id=user_id, id=""))
        return {name.partition(":")[2]: value for name, value in state.items() if name.startswith(State.USER_PREFIX)}

    async def delete_session(self, *, app_name: str, user_id: str, session_id: str) -> None:
        async with joined_work(self._store) as work:
            (await work.hash(scopes.session(user_id, session_id, app_name))).empty()
            work.queue(
                ("DEL", scopes.events(user_id, session_id, app_name)),
                ("ZREM", scopes.sessions(user_id, app_name), session_id),
            )

    async def append_event(self, session: Session, event: Event) -> Event:
        event = await super().append_event(session, event)
        if not event.partial:
            session.last_update_time = event.timestamp
            async with joined_work(self._store) as work:
                await _write(work, session, event.actions.state_delta)
                self._keep(work, session, event)
        return event

    def _keep(self, work: Work, session: Session, event: Event) -> None:
        stored = _lasting(event).model_dump_json(exclude_none=True, exclude_defaults=True)
        work.queue(*keeping(session.user_id, session.id, [stored], session.app_name))

    async def _events(self, session: Session, config: GetSessionConfig) -> list[Event]:
        if config.num_recent_events == 0:
            return []
        name = scopes.events(session.user_id, session.id, session.app_name)
        stored = await self._store.ask("LRANGE", name, -(config.num_recent_events or 0), -1)
        events = [_parsed(text).model_copy() for text in stored]
        if len(events) in (config.num_recent_events, MOST_EVENTS):
            # A window that opens between a call and its response is refused by the model.
            events = events[next((at for at, event in enumerate(events) if event.author == "user"), 0) :]
        return [event for event in events if event.timestamp >= (config.after_timestamp or 0)]

    async def _updated(self, session: Session) -> float | None:
        return await self._store.redis.zscore(scopes.sessions(session.user_id, session.app_name), session.id)


class BackstageSessionService(RedisSessionService):
    """The same state with no events, so that the team's drafts stay out of the conversation."""

    def _keep(self, work: Work, session: Session, event: Event) -> None:
        pass

    async def _events(self, session: Session, config: GetSessionConfig) -> list[Event]:
        return []


@asynccontextmanager
async def joined_work(store: Store) -> AsyncIterator[Work]:
    """The request's, or outside a request one that commits by itself."""
    if request := current_request.get(None):
        yield request.work
    else:
        yield (work := Work(store))
        await work.commit()


@lru_cache(maxsize=1024)
def _parsed(text: str) -> Event:
    """A conversation reads the same events again at every turn. ADK copies their contents before it changes any."""
    return Event.model_validate_json(text)


def _lasting(event: Event) -> Event:
    """Without what a tool recalled: a copy of someone's words in another's exchange could not be forgotten."""
    if any(RECALLED in (answer.response or {}) for answer in event.get_function_responses()):
        event = event.model_copy(deep=True)
        for answer in event.get_function_responses():
            if answer.response and RECALLED in answer.response:
                answer.response[RECALLED] = "not kept"
    return event


def _is_of(request: RequestContext, session: Session) -> bool:
    return (session.user_id, session.id) == (str(request.caller.chat), request.session_id)


async def _hashes(work: Work, session: Session) -> list[VersionedHash]:
    request, app, chat = current_request.get(None), session.app_name, session.user_id
    speaker = request.person_id if request else chat
    return await work.hashes(
        scopes.installation(app),
        scopes.profile(speaker, app),
        scopes.member(speaker, chat, app),
        scopes.session(chat, session.id, app),
    )


async def _state(work: Work, session: Session) -> dict[str, Any]:
    prefixes = (State.APP_PREFIX, State.USER_PREFIX, State.USER_PREFIX, "")
    scoped = zip(prefixes, await _hashes(work, session), strict=True)
    state: dict[str, Any] = {
        prefix + unquote(name): value for prefix, state in scoped for name, value in state.values_as_json().items()
    }
    if isinstance(person := state.get("user:person"), dict):
        for kind in person.keys() & {"preferences", "tasks"}:  # these stay in the chat where they were told
            person[kind] = [told for told in person[kind] if str(told["chat"]) == session.user_id]
    return state


async def _write(work: Work, session: Session, delta: dict[str, Any]) -> None:
    installation, profile, member, own = await _hashes(work, session)
    own.lifetime = scopes.SESSION_SECONDS
    for full_name, value in delta.items():
        scope, _, name = full_name.partition(":")
        if scope == "temp" and name:
            continue
        state = {"app": installation, "user": profile if name in _FOLLOWS else member}.get(scope) if name else None
        (state or own).set_from_json(quote(name if state else full_name, safe=""), to_jsonable_python(value))
    work.queue(*indexing(session.user_id, session.id, session.last_update_time, session.app_name))
