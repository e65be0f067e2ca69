"""What is never kept, what is erased on request, and what is handed over."""

from pydantic import JsonValue

from bot.feature import Feature
from bot.notices.household import ChatMoved, Exporting, HouseholdDeleted
from bot.notices.people import Forgetting, Unsaying
from bot.turn import Turn
from storage.records.forgetting import erase_wishes
from storage.records.memories import THREAD, Memories, chats_in_reach
from storage.records.transcripts import Transcripts

feature = Feature()


@feature.hears(Unsaying)
async def forget_one_thing(turn: Turn, unsaying: Unsaying) -> None:
    for chat in chats_in_reach(turn):
        await Transcripts(turn.work, chat).erase(turn.person_id, unsaying.words)
    await erase_wishes(turn, chats_in_reach(turn), unsaying.words)


@feature.hears(Forgetting)
async def forget_the_person(turn: Turn, forgetting: Forgetting) -> None:
    for chat in forgetting.chats:
        transcripts = Transcripts(turn.work, chat)
        await (transcripts.clear() if str(chat) == turn.person_id else transcripts.erase(turn.person_id))


@feature.hears(HouseholdDeleted)
async def forget_the_group(turn: Turn, _: HouseholdDeleted) -> None:
    if not turn.caller.in_private:
        await Transcripts(turn.work, turn.caller.chat).clear()


@feature.hears(ChatMoved)
async def follow_the_group(turn: Turn, moved: ChatMoved) -> None:
    await Memories(turn.work, moved.old_chat).move_to(Memories(turn.work, moved.new_chat))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["conversations"] = [await _said_in(turn, chat) for chat in chats_in_reach(turn)]


async def _said_in(turn: Turn, chat: int) -> JsonValue:
    person, transcripts = turn.person_id, Transcripts(turn.work, chat)
    memories = await Memories(turn.work, chat).those(lambda memory: memory.person == person)
    sessions = await transcripts.hashes()
    return {
        "chat": chat,
        "memories": [memory.model_dump(mode="json", exclude={"person"}) for memory in memories],
        "summaries": [one.text for session in sessions for one in session[THREAD].remarks if one.person == person],
        "events": [event for exchange in await transcripts.of(person) for event in exchange.spoken()],
    }
