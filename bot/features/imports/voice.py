"""A voice note is shown as it was understood, and then treated as typed."""

import asyncio

from agent.model import whisper
from agent.model.budget import NoAnswer
from agent.senses import listen
from bot.buttons import Button
from bot.feature import Feature
from bot.features.imports.fetching import download, showing_progress
from bot.heeding import hear
from bot.inputs import text as router
from bot.rendering.markup import join
from bot.settings import FromEnvironment, read
from bot.telegram.updates import File, Message
from bot.turn import Turn
from kitchen.importers.limits import MOST_AUDIO_MINUTES
from kitchen.lot import Lot
from kitchen.people.person import Person
from kitchen.value import Refusal, Value

feature = Feature()

_LONGEST = 4096  # as much as can be typed in one message


class _Settings(FromEnvironment):
    ubaldo_whisper_model: str | None = None


class Heard(Value):
    text: str


@feature.attachment(10)
async def voice_note(turn: Turn, message: Message) -> bool:
    is_sound = message.document and message.document.mime_type.startswith("audio/")
    if not (recording := message.voice or message.audio or (message.document if is_sound else None)):
        return False
    if recording.duration > MOST_AUDIO_MINUTES * 60:
        raise Refusal("file.too_long", most=MOST_AUDIO_MINUTES)
    async with showing_progress(turn, turn.words("importing.listening")):
        text = " ".join((await _transcript(turn, recording)).split()).lstrip("/ ")[:_LONGEST]
    if not any(map(str.isalnum, text)):
        raise Refusal("importing.nothing_heard")
    await _as_if_typed(turn, text)
    return True


@feature.button("heard_yes")
async def heard_right(turn: Turn, card: str) -> None:
    if heard := await turn.kept(Heard, card):
        await turn.drop(card)
        turn.edit(turn.words("importing.heard", text=heard.text))
        await router.read(turn, heard.text)


@feature.button("heard_no")
async def heard_wrong(turn: Turn, card: str) -> None:
    if await turn.kept(Heard, card):
        await turn.drop(card)
        turn.edit(turn.words("stock.nothing_booked"))


async def _transcript(turn: Turn, recording: File) -> str:
    local, staff = read(_Settings).ubaldo_whisper_model, turn.app.staff
    # ADK hands an OpenAI-compatible server pictures only.
    if not local and not (staff and staff.choice.is_gemini):
        raise Refusal("importing.no_ears")
    sound = await turn.once("sound", lambda: download(turn, recording))
    if local:
        return await turn.once("words", lambda: asyncio.to_thread(whisper.transcribe, sound, local, turn.language))
    try:
        return await listen(sound, recording.mime_type or "audio/ogg", turn.language)
    except NoAnswer as silence:
        raise Refusal("importing.cannot_listen", why=turn.words(f"talk.trouble.{silence.trouble}")) from None


async def _as_if_typed(turn: Turn, text: str) -> None:
    """A transcript is a model's output, so where it would take something away it waits for a tap."""
    words, lots, person = turn.words, list(turn.home.pantry.lots.values()), turn.person
    heard = words("importing.heard", text=text)
    turn.say(heard)
    hear(turn, text)
    try:
        await router.read(turn, text)
    except Refusal as refusal:
        raise Refusal("importing.heard_but", heard=heard, why=words.refusal(refusal)) from None
    # Shopping that was just booked crosses itself off the list, and that is no loss.
    has_deleted = lots == list(turn.home.pantry.lots.values()) and _has_deleted(turn)
    if not (has_deleted or _has_lost(person, turn.person) or any(_has_shrunk(lot, turn) for lot in lots)):
        return
    turn.work.discard()
    await turn.open(turn.app.settings.ubaldo_timezone)
    card = await turn.keep(Heard(text=text))
    yes = Button(words("talk.yes"), "heard_yes", card, "success", personal=True)
    no = Button(words("talk.no"), "heard_no", card, "danger", personal=True)
    turn.say(join([heard, words("importing.heard_right")]), [[yes, no]])


def _has_deleted(turn: Turn) -> bool:
    shared = (drawer for drawer in turn.work.opened if turn.home.id in drawer.key)
    return any(command[0] in ("HDEL", "DEL") for drawer in shared for command in drawer.changes()[0])


def _has_lost(before: Person, now: Person) -> bool:
    is_less_careful = now.restrictions | before.restrictions != now.restrictions
    return is_less_careful or len(now.tasks) < len(before.tasks) or len(now.preferences) < len(before.preferences)


def _has_shrunk(lot: Lot, turn: Turn) -> bool:
    now = turn.home.pantry.lots.get(lot.id)
    return now is None or (now.quantity.amount or 0) < (lot.quantity.amount or 0)
