"""List, show, replay or drop the updates and replies that were set aside."""

import json
import logging
from argparse import ArgumentParser, Namespace

from bot import console
from bot.opening import open_store
from bot.settings import Settings
from kitchen.value import Refusal
from storage.redis import dead_letters
from storage.redis.keys import key
from storage.redis.work import Work


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", default="list", choices=("list", "show", "replay", "drop"))
    parser.add_argument("ids", nargs="*", metavar="ID", help="from the list, or all")


async def run(arguments: Namespace, settings: Settings) -> None:
    console.start_logging(logging.ERROR)
    words = console.words()
    async with open_store(settings) as store:
        await dead_letters.trim(store)
        entries = await dead_letters.entries(store)
        if arguments.action == "list":
            for entry in entries:
                kind = words(
                    "console.aside.reply" if entry.queues.startswith(key("outbox")) else "console.aside.update"
                )
                print(f"{entry.id}  {entry.at:%Y-%m-%d %H:%M} UTC  {kind}  {entry.chat}  {entry.cause}")
            if not entries:
                console.tell(words("console.aside.none"))
            return
        chosen = _chosen(entries, arguments.ids)
        if arguments.action == "show":
            for entry in chosen:  # escaped, so that nobody's text can steer the terminal
                print(json.dumps(json.loads(entry.body), indent=2))
        elif arguments.action == "replay":
            count = sum([await dead_letters.replay(store, entry) for entry in chosen])
            console.tell(words("console.aside.replayed", count=count))
        else:
            work = Work(store)
            work.queue(*map(dead_letters.drop, chosen))
            await work.commit()
            console.tell(words("console.aside.dropped", count=len(chosen)))


def _chosen(entries: list[dead_letters.Aside], ids: list[str]) -> list[dead_letters.Aside]:
    """In the order in which they came."""
    if not ids:
        raise Refusal("console.aside.which")
    if unknown := set(ids) - {"all", *(entry.id for entry in entries)}:
        raise Refusal("console.aside.unknown", id=min(unknown))
    return [entry for entry in entries if "all" in ids or entry.id in ids]
