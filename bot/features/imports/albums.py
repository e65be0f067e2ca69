"""Telegram delivers an album as one message a photo. Here they become one again."""

import asyncio
from contextlib import suppress

from pydantic import ValidationError

from bot.telegram.updates import Message, Update
from bot.turn import Turn
from kitchen.value import Value
from storage.redis.versioned_hash import Slot

_MOST_PARTS = 10  # Telegram's own limit
_QUIET_SECONDS = 0.7


class Album(Value):
    """The chat's latest, kept so that a part that comes late joins the others."""

    id: str = ""
    parts: tuple[Message, ...] = ()
    card: str | None = None


ALBUM = Slot("album", Album())


async def gathered(turn: Turn, message: Message) -> Album | None:
    """Everything that was sent with this message; None where it has been read already, with an earlier part."""
    if not message.media_group_id:
        return Album(parts=(message,))
    album = turn.room[ALBUM] if turn.room[ALBUM].id == message.media_group_id else Album(id=message.media_group_id)
    if any(part.message_id == message.message_id for part in album.parts):
        return None
    parts = (message, *await turn.once("album", lambda: _queued_parts(turn, album.id)))
    return album.but(parts=(*album.parts, *map(_bare, parts)))


async def _queued_parts(turn: Turn, album: str) -> list[Message]:
    """Those that wait behind this one in the chat's inbox, once no more are coming."""
    parts: list[Message] = []
    for _ in range(_MOST_PARTS):
        await asyncio.sleep(_QUIET_SECONDS)
        before, parts = len(parts), []
        for body in await turn.app.inbox.behind(turn.errand.lease, 5 * _MOST_PARTS):
            with suppress(ValidationError):
                if (message := Update.model_validate_json(body).message) and message.media_group_id == album:
                    parts.append(message)
        if len(parts) == before:
            break
    return parts


def _bare(message: Message) -> Message:
    return message.model_copy(update={"sender": None, "reply_to_message": None, "forward_origin": None})
