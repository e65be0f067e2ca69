"""A voice note is shown as it was understood, and then read as if typed."""

import asyncio

from agent.model import whisper
from agent.model.budget import NoAnswer
from agent.senses import listen
from bot.execute import all_or_nothing
from bot.fetching import download, showing_progress
from bot.heeding import hear
from bot.inputs import text
from bot.settings import FromEnvironment, read
from bot.turn import Turn
from kitchen.actions.action import Source
from kitchen.actions.imports import SentFile
from kitchen.importers.limits import MOST_AUDIO_MINUTES
from kitchen.recall.secrets import masked
from kitchen.value import Refusal

_LONGEST = 4096  # as much as can be typed in one message


class _Settings(FromEnvironment):
    ubaldo_whisper_model: str | None = None


async def heard(turn: Turn, recording: SentFile, mime_type: str, seconds: int) -> None:
    """A transcript is a model's output, so what it would take away waits for a yes."""
    if seconds > MOST_AUDIO_MINUTES * 60:
        raise Refusal("file.too_long", most=MOST_AUDIO_MINUTES)
    async with showing_progress(turn, turn.words("importing.listening")):
        words = " ".join((await _transcript(turn, recording, mime_type)).split()).lstrip("/ ")[:_LONGEST]
    if not any(map(str.isalnum, words)):
        raise Refusal("importing.nothing_heard")
    turn.say(turn.words("importing.heard", text=masked(words)))
    hear(turn, masked(words))
    turn.source = Source.MODEL
    try:
        async with all_or_nothing(turn):
            await text.read(turn, words)
    except Refusal as refusal:  # the transcript stays on show, since it may be the cause
        turn.refuse(turn.words.refusal(refusal))


async def _transcript(turn: Turn, recording: SentFile, mime_type: str) -> str:
    local, agents = read(_Settings).ubaldo_whisper_model, turn.app.agents
    # ADK hands an OpenAI-compatible server pictures only.
    if not local and not (agents and agents.choice.is_gemini):
        raise Refusal("importing.no_ears")
    sound = await turn.once("sound", lambda: download(turn, recording))
    if local:
        return await turn.once("words", lambda: asyncio.to_thread(whisper.transcribe, sound, local, turn.language))
    try:
        return await listen(sound, mime_type or "audio/ogg", turn.language)
    except NoAnswer as silence:
        raise Refusal("importing.cannot_listen", why=turn.words(f"talk.trouble.{silence.trouble}")) from None
