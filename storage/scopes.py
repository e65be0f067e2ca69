"""Where each of ADK's scopes is kept. Commands read these hashes directly, and the model sees them as state."""

from storage.redis.keys import key

APP = "ubaldo"
SESSION_SECONDS = 7 * 24 * 3600


def installation(app: str = APP) -> str:
    return key("app", app)


def profile(person: str, app: str = APP) -> str:
    return key("user", app, person)


def member(person: str, chat: int | str, app: str = APP) -> str:
    return key("seat", app, person, chat)


def session(chat: int | str, session_id: str, app: str = APP) -> str:
    return key("session", app, chat, session_id)


def events(chat: int | str, session_id: str, app: str = APP) -> str:
    return key("events", app, chat, session_id)


def sessions(chat: int | str, app: str = APP) -> str:
    """A chat's sessions, scored by when each last changed."""
    return key("sessions", app, chat)
