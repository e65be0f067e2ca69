"""What is never kept, what is erased on request, and what is handed over."""

import json

from pydantic import JsonValue

from bot.feature import Feature
from bot.features.memory.notices import Unsaying
from bot.notices import Exporting, Forgetting
from bot.turn import Turn
from kitchen.secrets import masked
from kitchen.value import Refusal
from storage import scopes
from storage.memories import THREAD, Memories
from storage.transcripts import Transcripts
from storage.visit import ACCOUNT

feature = Feature()


@feature.sentence(5)
async def refuse_a_secret(_: Turn, text: str) -> bool:
    if masked(text) != text:
        raise Refusal("memory.secret")
    return False


@feature.hears(Unsaying)
async def forget_one_thing(turn: Turn, unsaying: Unsaying) -> None:
    await Transcripts(turn.work, turn.caller.chat).erase(turn.person_id, unsaying.words)


@feature.hears(Forgetting)
async def forget_the_person(turn: Turn, forgetting: Forgetting) -> None:
    for chat in forgetting.chats:
        transcripts = Transcripts(turn.work, chat)
        await (transcripts.clear() if str(chat) == turn.person_id else transcripts.erase(turn.person_id))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    """A group sees the file, so there it holds only what was said there."""
    chats = {turn.caller.chat} | (turn.profile[ACCOUNT].chats if turn.caller.in_private else set())
    exporting.sections["conversations"] = [await _said_in(turn, chat) for chat in sorted(chats)]


async def _said_in(turn: Turn, chat: int) -> JsonValue:
    person, transcripts = turn.person_id, Transcripts(turn.work, chat)
    memories = await Memories(turn.work, chat).those(lambda memory: memory.person == person)
    sessions = await turn.work.drawers(*(scopes.session(chat, session) for session in await transcripts.sessions()))
    return {
        "chat": chat,
        "memories": [memory.model_dump(mode="json", exclude={"person"}) for memory in memories],
        "summaries": [one.text for session in sessions for one in session[THREAD].remarks if one.person == person],
        "events": [json.loads(event) for exchange in await transcripts.of(person) for event in exchange.events],
    }
