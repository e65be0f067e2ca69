"""The session service behaves as ADK's own in-memory one does."""

import random
import time

import pytest
from google.adk.errors.already_exists_error import AlreadyExistsError
from google.adk.events import Event, EventActions
from google.adk.sessions import InMemorySessionService
from google.adk.sessions.base_session_service import GetSessionConfig
from google.genai import types

from storage.adk.sessions import RedisSessionService

SOON = time.time() + 3600
# Ids that would collide if they were only joined.
APPS, USERS, SESSIONS = ["a", "a:b"], ["b:c", "c", "*"], ["s", "c:s", "è/1"]
KEYS = ["k", "a/b", "user:k", "user:person", "user:a:b", "app:k", "temp:k", "other:k", "/version"]
VALUES = [1, "due", None, [1, 2.5], {"a": {"b": "ù"}}, "", False]


def event(text, author="user", delta=None, **fields):
    content = types.Content(role="user", parts=[types.Part(text=text) if isinstance(text, str) else text])
    return Event(author=author, content=content, actions=EventActions(state_delta=delta or {}), **fields)


def seen(session):
    return session and (session.id, session.state, [one.model_dump(exclude_none=True) for one in session.events])


async def step(service, dice, number):
    owner = {"app_name": dice.choice(APPS), "user_id": dice.choice(USERS)}
    where = owner | {"session_id": dice.choice(SESSIONS)}
    delta = {dice.choice(KEYS): dice.choice(VALUES) for _ in range(dice.randrange(3))}
    match dice.choices(["create", "append", "get", "list", "delete"], [3, 8, 5, 2, 1])[0]:
        case "create":
            try:
                return seen(await service.create_session(**where, state=delta))
            except AlreadyExistsError:
                return "exists"
        case "append" if session := await service.get_session(**where):
            new = event(str(number), delta=delta, id=str(number), timestamp=SOON + number, partial=dice.random() < 0.1)
            await service.append_event(session, new)
            return seen(session)
        case "get":
            limits = dice.choice([{}, {"num_recent_events": dice.randrange(4)}, {"after_timestamp": SOON + number / 2}])
            return seen(await service.get_session(**where, config=GetSessionConfig(**limits)))
        case "list":
            listed = await service.list_sessions(**dice.choice([owner, {"app_name": owner["app_name"]}]))
            state = await service.get_user_state(**owner)
            return sorted((session.user_id, session.id) for session in listed.sessions), state
        case "delete":
            return await service.delete_session(**where)


@pytest.mark.parametrize("seed", range(2))
async def test_any_sequence_of_calls_gives_what_the_in_memory_service_gives(store, seed):
    ours, theirs = RedisSessionService(store), InMemorySessionService()
    for number in range(250):
        expected = await step(theirs, random.Random(f"{seed} {number}"), number)
        assert await step(ours, random.Random(f"{seed} {number}"), number) == expected, number


async def test_temp_state_lasts_the_turn_and_is_never_stored(store):
    service = RedisSessionService(store)
    session = await service.create_session(app_name="a", user_id="u", state={"temp:first": "fleeting"})
    await service.append_event(session, event("hello", delta={"temp:pantry": "fleeting", "diners": 4}))
    assert session.state["temp:pantry"] == "fleeting"
    assert (await service.get_session(app_name="a", user_id="u", session_id=session.id)).state == {"diners": 4}
    for name in await store.redis.keys():
        kind = await store.redis.type(name)
        held = (
            await store.redis.hgetall(name)
            if kind == "hash"
            else kind == "list" and await store.redis.lrange(name, 0, -1)
        )
        assert "fleeting" not in str(held)


async def test_a_window_never_opens_between_a_call_and_its_response(store):
    service = RedisSessionService(store)
    session = await service.create_session(app_name="a", user_id="u")
    asked = types.Part.from_function_call(name="look", args={})
    answered = types.Part.from_function_response(name="look", response={})
    for one in (event("first"), event(asked, "chef"), event(answered, "chef"), event("second"), event("Mah.", "chef")):
        await service.append_event(session, one)

    async def window(size):
        config = GetSessionConfig(num_recent_events=size)
        found = await service.get_session(app_name="a", user_id="u", session_id=session.id, config=config)
        return [one.content.parts[0].text for one in found.events]

    assert await window(3) == await window(4) == ["second", "Mah."]
