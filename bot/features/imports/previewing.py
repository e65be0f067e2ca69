"""Offering a preview, and its yes or no. Nothing is booked before the tap, and then all of it is one ledger entry."""

import asyncio

from bot.buttons import Button
from bot.feature import Feature
from bot.features.imports.answering import await_a_word
from bot.features.imports.card import A_PAGE, change_text, overview
from bot.features.imports.lessons import learn
from bot.features.imports.restoring import Restored, restore
from bot.features.imports.undoing import way_back
from bot.notices.pantry import Echoed
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen.importers.preview import Preview, Source, beyond_the_stock
from kitchen.importers.reading import Line, Reading
from kitchen.ledger import Reason
from kitchen.stock.verb import Verb
from kitchen.value import Refusal, new_id
from storage.home import LABELS
from storage.records.restoring import lots_met
from storage.records.spreadsheets import is_from, lots_in, note_edits, times_back
from storage.redis.versioned_hash import Shelf
from storage.traces import Trace, traced

feature = Feature()

_MOST_REMEMBERED = 200
_BOOKED = Shelf("imported", int)  # the ledger entry of each fingerprint


async def offer(turn: Turn, reading: Reading, source: Source, card: str | None = None) -> str:
    """Show a preview, in place of `card` where one is given; the id of its card."""
    if source is Source.FRIDGE:
        reading = beyond_the_stock(reading, turn.home.pantry)
    preview = await compared(turn, Preview.of(reading, source))
    if card:
        turn.post("deleteMessage", tag=card)
    card = card or new_id()
    if repeat := await repeat_of(turn, preview):
        turn.say(repeat, [_again(turn, await turn.keep(preview, card))], tag=card)
    else:
        await show(turn, preview, card, anew=True)
    return card


async def compared(turn: Turn, preview: Preview) -> Preview:
    """With the household: of its own spreadsheet only the edits are left, and an export's lots are added once."""
    home, stamp = turn.home, preview.stamp
    if stamp and is_from(home, stamp) and not preview.is_of_edits:
        sent, times = await lots_in(home, stamp), times_back(home, stamp)
        return await asyncio.to_thread(preview.of_edits, sent, times, home.pantry, turn.today)
    if stamp and preview.is_of_edits and preview.times_back != times_back(home, stamp):
        raise Refusal("importing.edits.outdated")
    if preview.history:
        brought = {row.lot.id for row in preview.rows if isinstance(row, Line) and row.lot}
        return preview.but(met=frozenset(brought & await lots_met(home)))
    return preview


async def show(turn: Turn, preview: Preview, card: str, page: int = 0, *, anew: bool = False) -> None:
    """Keep the preview as it is now, and draw it: in the message that was tapped, or in a new one."""
    if preview.source is Source.FILE and not preview.is_of_edits:
        foods = {line.item.food for line in preview.lines}
        preview = preview.but(overlap=len(foods & {*turn.home.pantry.foods()}))
    text, buttons = overview(turn.words, preview, await turn.keep(preview, card), page)
    if anew:
        turn.say(text, buttons, tag=card)
    else:
        turn.edit(text, buttons)
    await_a_word(turn, card, yes="import_yes", no="import_no", otherwise="import_words")


async def opened(turn: Turn, card: str) -> Preview:
    if preview := await turn.kept(Preview, card):
        return preview
    raise Refusal("importing.closed")


@feature.button("import_yes")
async def confirmed(turn: Turn, card: str) -> None:
    if not (preview := await turn.kept(Preview, card)):  # a second tap
        return
    if repeat := await repeat_of(turn, preview):  # its twin was confirmed meanwhile
        turn.edit(repeat, [_again(turn, card)])
    else:
        await book(turn, preview, card)


@feature.button("import_recount")
async def recounted(turn: Turn, card: str) -> None:
    """A food that the file does not list stays as it is."""
    if preview := await turn.kept(Preview, card):
        await book(turn, preview.but(is_a_recount=True), card)


@feature.button("import_again")
async def wanted_again(turn: Turn, card: str) -> None:
    await show(turn, (await opened(turn, card)).but(is_wanted_again=True), card)


@feature.button("import_no")
async def discarded(turn: Turn, card: str) -> None:
    if await turn.kept(Preview, card):
        await turn.drop(card)
        turn.edit(turn.words("stock.nothing_booked"))


async def book(turn: Turn, preview: Preview, card: str) -> None:
    preview = await compared(turn, preview)  # the household may have changed since it was shown
    words, lines = turn.words, preview.lines
    await turn.drop(card)
    if len(lines) > 20 * A_PAGE:
        await asyncio.to_thread(preview.book, turn.home.pantry, turn.today)
    else:
        preview.book(turn.home.pantry, turn.today)
    turn.home.drawer.shelf(LABELS).update(preview.labels(turn.home.labels))
    learn(turn, preview.lessons)
    is_shopping = preview.source in (Source.RECEIPT, Source.SHOPPING)
    entry = await turn.sign(
        Reason.BOUGHT if is_shopping else Reason.COUNTED, note=words(f"importing.note.{preview.source}")
    )
    restored, is_an_export = Restored(), bool(preview.sections or preview.history)

    async def the_rest() -> None:
        nonlocal restored
        if preview.stamp and preview.is_of_edits:
            note_edits(turn.home, preview.stamp, lines)
        if is_an_export:
            restored = await restore(turn, preview)

    trace = await traced(turn.work, the_rest) if is_an_export or preview.is_of_edits else Trace()
    if entry and preview.fingerprint:
        _remember(turn, preview.fingerprint, int(entry.id))
    echoed = Echoed(Verb.BOUGHT if is_shopping else Verb.HAVE, tuple(line.item for line in lines if not line.was))
    await turn.announce(echoed)
    done = "importing.edits.booked" if preview.is_of_edits else "importing.booked"
    said = [
        words(done, count=len(lines), name=turn.name or words("talk.someone")) if lines else None,
        words.bullets(change_text(words, line) if preview.is_of_edits else line.item for line in lines[:A_PAGE]),
        words("stock.and_more", count=len(lines) - A_PAGE) if len(lines) > A_PAGE else None,
        restored.said(words) if is_an_export else None,
        words("importing.learned", count=len(preview.lessons)) if preview.lessons else None,
    ]
    cook = [Button(words("dinner.button.cook"), "cook")] if lines else []
    buttons = [[*await way_back(turn, entry, trace, restored.recalled), *cook], *echoed.buttons]
    is_in_a_chat = turn.errand.alarm is None  # and not on the command line
    turn.edit(join([*said, *echoed.lines]) or words("stock.nothing_booked"), buttons if is_in_a_chat else [])


async def repeat_of(turn: Turn, preview: Preview) -> Html | None:
    """What to say where the same thing was booked before, and not undone."""
    booked = turn.home.drawer.shelf(_BOOKED).get(preview.fingerprint)
    if booked is None or preview.is_wanted_again or not (entry := await turn.home.unless_undone(str(booked))):
        return None
    day, name = entry.at.astimezone(turn.now.tzinfo).date(), entry.name or turn.words("talk.someone")
    return turn.words(f"importing.repeat.{preview.source}", date=day, name=name)


def _again(turn: Turn, card: str) -> list[Button]:
    return [
        Button(turn.words("importing.button.again"), "import_again", card),
        Button(turn.words("importing.button.discard"), "import_no", card, "danger"),
    ]


def _remember(turn: Turn, fingerprint: str, entry: int) -> None:
    shelf = turn.home.drawer.shelf(_BOOKED)
    shelf[fingerprint] = entry
    if len(shelf) > _MOST_REMEMBERED:
        del shelf[min(shelf, key=shelf.__getitem__)]
