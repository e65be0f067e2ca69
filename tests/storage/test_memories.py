"""Searching what was said."""

from datetime import UTC, datetime, timedelta

from google.adk.events import Event
from google.adk.sessions import Session
from google.genai import types

from kitchen.recall.memory import Memory
from storage.adk.memory_service import RedisMemoryService
from storage.records.memories import Memories
from storage.redis.work import Work

NOW = datetime(2026, 3, 10, tzinfo=UTC)


async def told(store, *texts, chat=1):
    """One a day, up to yesterday."""
    memories = Memories(work := Work(store), chat)
    for days, text in enumerate(reversed(texts), 1):
        memories.add(Memory.of(NOW - timedelta(days=days), "anna", "Anna", text))
    await work.commit()

    async def ask(question):
        return [memory.text for memory in await memories.search(question, NOW)]

    return ask


async def test_a_memory_is_found_by_other_forms_words_and_languages(store):
    pasta, dog, aubergines = "Ieri ho bruciato gli spaghetti", "Il cane si chiama Otto", "I was roasting aubergines"
    ask = await told(store, pasta, dog, aubergines)
    assert await ask("cosa bruciavo?") == await ask("what happened to the pasta?") == [pasta]
    assert await ask("do I have a pet?") == await ask("CANI") == [dog]
    assert await ask("roasted") == await ask("eggplant") == await ask("le melanzane") == [aubergines]
    assert await ask("il gatto") == await ask("e tu che ne sai?") == await ask("") == await ask("[* (!") == []


async def test_a_rare_word_outweighs_a_common_one_however_old(store):
    ask = await told(store, "Il risotto di Cremona", *(f"Il risotto numero {number}" for number in range(60)))
    assert (await ask("risotto a Cremona"))[0] == "Il risotto di Cremona"
    assert len(await ask("risotto")) == 5


async def test_of_two_statements_that_disagree_the_later_leads(store):
    old, new = "Abito a Lucca", "Da marzo abito a Torino, vicino al fiume"
    ask = await told(store, old, new, "Dove abito?")
    assert (await ask("dove abito?"))[:2] == [new, old]


async def test_a_session_added_twice_is_remembered_once_and_can_be_deleted(store):
    def said(author, text):
        return Event(author=author, invocation_id="1", content=types.Content(parts=[types.Part(text=text)]))

    service, where = RedisMemoryService(store), {"app_name": "a", "user_id": "u"}
    session = Session(**where, id="s", events=[said("user", "Vado a Nantes, pin 48213"), said("chef", "Mah.")])
    await service.add_session_to_memory(session)
    await service.add_session_to_memory(session)
    (found,) = (await service.search_memory(**where, query="Nantes")).memories
    assert found.content.parts[0].text == "Vado a Nantes, pin •••"
    assert not (await service.search_memory(app_name="a", user_id="other", query="Nantes")).memories
    await service.delete_memory(**where, memory_id=found.id)
    assert await store.redis.keys() == []


async def test_memories_follow_a_group_that_moves(store):
    await told(store, "Vado a Nantes", chat=-1)
    await told(store, "Torno da Nantes", chat=-2)
    work = Work(store)
    await Memories(work, -1).move_to(Memories(work, -2))
    await Memories(work, -3).move_to(Memories(work, -4))
    await work.commit()
    assert [len(await Memories(work, chat).search("Nantes", NOW)) for chat in (-1, -2, -4)] == [0, 2, 0]
