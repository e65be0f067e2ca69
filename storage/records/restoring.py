"""The parts of an export that are a person's own, and a household's history, on their way back in."""

from collections.abc import Iterable, Sequence

from kitchen.importers.restoring import Said, damaged, is_plausible, joined, unheard_of
from kitchen.ledger import Entry, Reason, standing
from kitchen.people.person import Person
from kitchen.value import Value
from storage.home import Home
from storage.records.memories import Memories, chats_in_reach
from storage.records.person import keep_task
from storage.redis.versioned_hash import MapField
from storage.request_context import PERSON, RequestContext

_RECALLED = MapField("recalled", int)  # how many memories each step brought, so that the journal has a change to undo


class _Recalled(Value):
    """The memories that an import added. They are in no hash, so the journal cannot take them back."""

    ids: frozenset[str]


def restore_person(request: RequestContext, brought: Person) -> None:
    """They become the speaker's, and the reminders ring in this chat."""
    before = request.person
    request.profile[PERSON] = joined(before, brought, request.caller.chat, request.now)
    for task in request.person.tasks:
        if not before.task(task.id):
            keep_task(request, task.but(topic=request.caller.topic))
    if request.person_id in request.home.members:
        request.join_household()


async def restore_memories(request: RequestContext, brought: Iterable[Said], step: str) -> None:
    memories = [said.memory(request.person_id) for said in brought]
    if not all(is_plausible(memory.at) for memory in memories):
        raise damaged("conversations")
    new = {memory.id: memory for memory in memories}
    for chat in chats_in_reach(request) if new else ():
        for memory in await Memories(request.work, chat).those(bool):
            new.pop(memory.id, None)
    for memory in new.values():
        Memories(request.work, request.caller.chat).add(memory)
    if new:
        request.chat.map(_RECALLED)[step] = len(new)
        await request.keep(_Recalled(ids=frozenset(new)), f"recalled{step}")


async def take_back_memories(request: RequestContext, step: str) -> None:
    """Those that an import restored in that step of the journal, if any."""
    if recalled := await request.kept(_Recalled, f"recalled{step}"):
        await Memories(request.work, request.caller.chat).remove(set(recalled.ids))
        await request.drop(f"recalled{step}")


async def restore_history(request: RequestContext, brought: Sequence[Entry], owner: str | None) -> None:
    """What the export's `owner` did becomes the speaker's, so that forgetting them reaches it."""
    if entries := unheard_of(brought, await request.home.history()) if brought else []:
        await request.home.add_to_the_past(
            it.but(person=request.person_id) if it.person == owner else it for it in entries
        )


async def lots_met(home: Home) -> set[str]:
    """The ids of the lots that the household has or has had, here or where its history comes from."""
    entries = (entry for entry in standing(await home.history()) if entry.reason is not Reason.UNDONE)
    return {move.lot.id for entry in entries for move in entry.moves}
