"""Showing a preview, and fixing its rows. Only its card changes."""

import asyncio

from bot.feature import Feature
from bot.features.imports.card import A_PAGE, Drawn, close_up, overview, repeated
from bot.rendering.markup import Html
from bot.turn import Turn
from bot.views.buttons import screen_button
from kitchen.actions.imports import BookPreview, DiscardPreview, FixRow, FixRows, ShowPreview, ShowRow, SwapColumns
from kitchen.actions.screen import OpenScreen
from kitchen.importers.preview import Preview, Source, beyond_the_stock
from kitchen.importers.reading import ImportLine, Reading
from kitchen.value import Refusal, new_id
from storage.records import imports, pending
from storage.records.restoring import lots_met
from storage.records.shopping import shopping_list
from storage.records.spreadsheets import is_from, lots_in, times_back

feature = Feature()

_A_SHORT_PREVIEW = 5  # rows


async def offer(turn: Turn, reading: Reading, source: Source, card: str = "") -> None:
    """Show a preview, in place of any on that `card`."""
    if source is Source.FRIDGE:
        reading = beyond_the_stock(reading, turn.home.pantry)
    await show(turn, await compared(turn, Preview.of(reading, source)), ShowPreview(card=card or new_id()))


async def compared(turn: Turn, preview: Preview) -> Preview:
    """With the household: of its own spreadsheet only the edits are left, and an export's lots are added once."""
    home, stamp = turn.home, preview.stamp
    if stamp and is_from(home, stamp) and not preview.is_of_edits:
        sent, times = await lots_in(home, stamp), times_back(home, stamp)
        return await asyncio.to_thread(preview.of_edits, sent, times, home.pantry, turn.today)
    if stamp and preview.is_of_edits and preview.times_back != times_back(home, stamp):
        raise Refusal("importing.edits.outdated")
    if preview.history:
        brought = {row.lot.id for row in preview.rows if isinstance(row, ImportLine) and row.lot}
        return preview.but(met=frozenset(brought & await lots_met(home)))
    if preview.source is Source.RECEIPT:
        return preview.against(line.food for line in shopping_list(home).lines.values() if not line.is_food)
    return preview


async def opened(turn: Turn, card: str) -> Preview:
    return await turn.reopen(Preview, card, "importing.closed")


async def repeat_of(turn: Turn, preview: Preview) -> Html | None:
    """What to say where the same thing was booked before, and not undone."""
    if preview.is_wanted_again or not (entry := await imports.booked_as(turn.home, preview.fingerprint)):
        return None
    day, name = entry.at.astimezone(turn.now.tzinfo).date(), entry.name or turn.words("talk.someone")
    return turn.words(f"importing.repeat.{preview.source}", date=day, name=name)


async def show(turn: Turn, preview: Preview, at: ShowPreview) -> None:
    """Keep the preview as it is now, draw it, and let the next words answer it."""
    if preview.source is Source.FILE and not preview.is_of_edits:
        foods = {line.item.food for line in preview.lines}
        preview = preview.but(overlap=len(foods & {*turn.home.pantry.foods()}))
    repeat = await repeat_of(turn, preview)
    text, buttons = repeated(turn.words, repeat, at.card) if repeat else overview(turn.words, preview, at)
    screen = screen_button(turn, OpenScreen(page="preview")) if len(preview.rows) > _A_SHORT_PREVIEW else []
    await _draw(turn, at.card, (text, [*buttons, screen]))
    await turn.keep(preview, at.card)
    rows = tuple(row.item.food if isinstance(row, ImportLine) else None for row in preview.rows)
    turn.ask("", about=BookPreview(card=at.card, foods=rows))


@feature.does(ShowPreview)
async def turn_to(turn: Turn, at: ShowPreview) -> None:
    preview = await opened(turn, at.card)
    await show(turn, preview.but(is_wanted_again=True) if at.view == "again" else preview, at)


@feature.does(ShowRow)
async def open_row(turn: Turn, at: ShowRow) -> None:
    await _draw(turn, at.card, close_up(turn.words, await opened(turn, at.card), at.card, at.row))
    turn.ask("", about=FixRow(card=at.card, row=at.row))


@feature.does(FixRow)
async def fix_row(turn: Turn, fix: FixRow) -> None:
    await fix_rows(turn, FixRows(card=fix.card, fixes=(fix,)))


@feature.does(FixRows)
async def fix_rows(turn: Turn, asked: FixRows) -> None:
    preview = await opened(turn, asked.card)
    for fix in asked.fixes:
        preview = _fixed(turn, preview, fix)
    await show(turn, preview, ShowPreview(card=asked.card, page=asked.fixes[0].row // A_PAGE))


@feature.does(SwapColumns)
async def swap_columns(turn: Turn, asked: SwapColumns) -> None:
    preview = await opened(turn, asked.card)
    other = (preview.otherwise or preview).but(otherwise=preview.but(otherwise=None))
    await show(turn, other, ShowPreview(card=asked.card))


@feature.does(DiscardPreview)
async def discard(turn: Turn, discarded: DiscardPreview) -> None:
    await opened(turn, discarded.card)
    await _draw(turn, discarded.card, (turn.words("importing.discarded"), []))
    await turn.drop(discarded.card)
    pending.move_on(turn)


def _fixed(turn: Turn, preview: Preview, fix: FixRow) -> Preview:
    at = fix.row
    if fix.words:
        if not (corrected := preview.corrected(at, fix.words, turn.language, turn.today)):
            raise Refusal("importing.not_a_fix", words=fix.words[:80])
        return corrected
    if fix.how == "not_food":
        return preview.not_food(at)
    if fix.how != "right":
        return preview.but(dropped=preview.dropped | {at} if fix.how == "drop" else preview.dropped - {at})
    if isinstance(line := preview.rows[at], ImportLine) and line.doubts:
        return preview.settled(at, dict(enumerate(line.choices)).get(fix.choice, line.item))
    return preview


async def _draw(turn: Turn, card: str, drawn: Drawn) -> None:
    """In the message that was tapped. After anything else the preview moves down, to where the person is looking."""
    if turn.redraws:
        turn.edit(*drawn)
        return
    if turn.job.submission:  # a fix on the screen should not ring everyone's phone
        turn.edit(*drawn, tag=card)
        return
    if await turn.kept(Preview, card):
        turn.post("deleteMessage", tag=card)
    turn.say(*drawn, tag=card)
