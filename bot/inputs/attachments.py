"""What is sent and not typed: a voice note, a file, a picture, or an album of them."""

import asyncio
from contextlib import suppress

from telegram import Audio, Message, Voice

from bot.execute import execute
from bot.inputs import voice
from bot.telegram.updates import file_in, parsed
from bot.turn import Turn
from kitchen.actions.action import Source
from kitchen.actions.imports import ReadFiles, SentFile
from kitchen.importers.preview import Preview
from kitchen.value import Value, new_id
from storage.redis.versioned_hash import ValueField

_MOST_PARTS = 10  # Telegram's own limit
_QUIET_SECONDS = 0.7


class _Album(Value):
    """Telegram delivers an album as one message a file. The chat's latest is kept, so that a late part can join it."""

    id: str = ""
    files: tuple[SentFile, ...] = ()
    card: str | None = None  # of its preview


_ALBUM = ValueField("album", _Album(), journaled=False)


async def received(turn: Turn, message: Message) -> None:
    file = file_in(message)
    kind = getattr(file, "mime_type", None) or ""
    if isinstance(file, Voice | Audio):  # the library's own `duration` is about to change its type
        await voice.heard(turn, _sent(message), kind, file.to_dict()["duration"])
    elif kind.startswith("audio/"):
        await voice.heard(turn, _sent(message), kind, 0)
    elif album := message.media_group_id:
        await _with_its_album(turn, _sent(message), album)
    else:
        await execute(turn, [ReadFiles(files=(_sent(message),), card=new_id())], Source.PERSON)


async def _with_its_album(turn: Turn, file: SentFile, album_id: str) -> None:
    """The first part is read with those that wait behind it. A late one joins their preview, if that is open."""
    album = turn.chat[_ALBUM] if turn.chat[_ALBUM].id == album_id else _Album(id=album_id)
    if any(one.message == file.message for one in album.files):
        return
    files = (file, *await turn.once("album", lambda: _queued_parts(turn, album_id)))
    if album.card and await turn.kept(Preview, album.card):
        read = ReadFiles(files=(*album.files, *files), card=album.card)
    else:
        read = ReadFiles(files=files, card=new_id())
    turn.chat[_ALBUM] = album.but(files=read.files, card=read.card)
    await execute(turn, [read], Source.PERSON)


async def _queued_parts(turn: Turn, album_id: str) -> list[SentFile]:
    """Those that wait behind this one in the chat's inbox, once no more are coming."""
    files: list[SentFile] = []
    for _ in range(_MOST_PARTS):
        await asyncio.sleep(_QUIET_SECONDS)
        before, files = len(files), []
        for body in await turn.app.inbox.behind(turn.job.lease, 5 * _MOST_PARTS):
            with suppress(Exception):  # one that cannot be read is set aside in its own turn
                part = parsed(body).message
                if part and part.media_group_id == album_id and (part.document or part.photo):
                    files.append(_sent(part))
        if len(files) == before:
            break
    return files


def _sent(message: Message) -> SentFile:
    file = file_in(message)
    assert file, "the message carries nothing that he opens"
    name, size, caption = getattr(file, "file_name", None) or "", file.file_size or 0, message.caption or ""
    return SentFile(id=file.file_id, name=name, size=size, caption=caption, message=message.message_id)
