"""Tidying the store: dead letters, and the traces of what was deleted."""

from bot.feature import Feature
from bot.notices.household import HouseholdDeleted
from bot.notices.people import Forgetting, Unsaying
from bot.runtime.jobs import daily
from bot.services import Services
from bot.turn import Turn
from storage import scrubbing
from storage.records.forgetting import erase_set_aside
from storage.records.memories import chats_in_reach
from storage.redis import dead_letters

feature = Feature()


@feature.hears(Forgetting)
async def forget_their_updates(turn: Turn, forgetting: Forgetting) -> None:
    await erase_set_aside(turn, forgetting.chats, turn.app.outbox)
    scrubbing.scrub_soon(turn, forgetting.chats)


@feature.hears(Unsaying)
async def forget_those_updates(turn: Turn, unsaying: Unsaying) -> None:
    await erase_set_aside(turn, chats_in_reach(turn), turn.app.outbox, unsaying.words)
    scrubbing.scrub_soon(turn, chats_in_reach(turn))


@feature.hears(HouseholdDeleted)
async def forget_its_updates(turn: Turn, _: HouseholdDeleted) -> None:
    kept = await dead_letters.entries(turn.app.store)
    turn.work.queue(*(dead_letters.drop(entry) for entry in kept if entry.chat == str(turn.caller.chat)))
    scrubbing.scrub_soon(turn)


@feature.timer(scrubbing.SCRUB)
async def scrub_the_files(turn: Turn, progress: str) -> None:
    await scrubbing.go_on(turn, progress, turn.app.outbox)


@daily
async def trim_dead_letters(app: Services) -> None:
    await dead_letters.trim(app.store)


@daily
async def compact_the_journal(app: Services) -> None:
    """Until it is rewritten, the embedded store's file holds every message and all that was deleted."""
    if not app.settings.redis_url:
        await app.store.redis.bgrewriteaof()
