"""Files, photos and receipts that are sent to the chat."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial

from agent.model.budget import NoAnswer, Trouble
from agent.senses import look, reread
from bot.execute import do
from bot.feature import Feature
from bot.features.imports.barcodes import identified
from bot.features.imports.previewing import offer
from bot.fetching import download, showing_progress
from bot.runtime.sandbox import in_the_sandbox
from bot.turn import Turn
from kitchen.actions.imports import ReadFiles, ReadReceipt, SentFile, ShowImportHelp
from kitchen.actions.recipes import PreviewRecipes
from kitchen.importers import ocr
from kitchen.importers.files import File
from kitchen.importers.preview import Source
from kitchen.importers.reading import Reading
from kitchen.importers.receipt import Lesson, printed_rows, read_receipt
from kitchen.importers.recipes import is_recipe, read_text
from kitchen.importers.shelf import read_shelf, unclear, with_second_opinions
from kitchen.importers.uploads import Uploads, is_light, read_uploads
from kitchen.value import Refusal
from storage.records.imports import lessons

feature = Feature()


@feature.does(ShowImportHelp)
async def how_to_import(turn: Turn, _: ShowImportHelp) -> None:
    turn.say(turn.words("importing.how"))


@feature.does(ReadReceipt)
async def pasted(turn: Turn, receipt: ReadReceipt) -> None:
    reading = read_receipt(printed_rows(receipt.text) or [], lessons(turn.home), turn.language)
    await offer(turn, await _reread(turn, reading), Source.RECEIPT)


@feature.does(ReadFiles)
async def uploaded(turn: Turn, sent: ReadFiles) -> None:
    """A refusal names the files."""
    try:
        async with showing_progress(turn, turn.words("importing.reading")):
            uploads = await turn.once("uploads", partial(_fetch_and_read, turn, sent.files))
            reading, source = await _understand(turn, uploads, " ".join(file.caption for file in sent.files).strip())
    except Refusal as refusal:
        if names := [file.name[:60] for file in sent.files if file.name]:
            raise Refusal("importing.refused", names=names, why=turn.words.refusal(refusal)) from None
        raise
    if reading != Reading():
        await offer(turn, reading, source, sent.card)


async def _fetch_and_read(turn: Turn, sent: Sequence[SentFile]) -> Uploads:
    files = [File(file.name, await download(turn, file)) for file in sent]
    return await read_aside(files, turn.language, turn.today, lessons(turn.home))


async def read_aside(files: Sequence[File], language: str, today: date, learnt: Mapping[str, Lesson]) -> Uploads:
    if is_light(files):
        return await asyncio.to_thread(read_uploads, files, language, today, learnt)
    return await in_the_sandbox(read_uploads, files, language, today, learnt)


async def _understand(turn: Turn, uploads: Uploads, caption: str) -> tuple[Reading, Source]:
    reading, source = await _reread(turn, uploads.reading), Source.FILE
    if uploads.pictures:
        try:
            seen, source = await _look(turn, uploads, caption)
            reading += seen
        except Refusal as refusal:
            if not (uploads.barcodes or uploads.recipes or reading.lines):
                raise
            turn.say(turn.words("importing.some_pictures", why=turn.words.refusal(refusal)))
    if uploads.recipes:
        await do(turn, PreviewRecipes(found=uploads.recipes.found, skipped=uploads.recipes.skipped))
    if uploads.barcodes:
        reading, source = reading + await identified(turn, uploads.barcodes), Source.SHOPPING
    return reading, Source.RECEIPT if reading.bill else source


async def _reread(turn: Turn, reading: Reading) -> Reading:
    """What code could not read goes to a model, if one answers, before the person is asked."""
    if reading.stamp or reading.history or not (rows := unclear(reading)):
        return reading
    try:
        opinions = await turn.once("reread", partial(reread, rows, turn.language, of_a_receipt=bool(reading.bill)))
    except NoAnswer:
        return reading
    return with_second_opinions(reading, opinions, turn.language, turn.today)


async def _read_here(turn: Turn, pictures: Sequence[bytes], trouble: Trouble) -> Reading:
    """With no model to look at them, a receipt or a printed recipe is read by OCR."""
    if ocr.is_installed():
        text = await turn.once("ocr", partial(in_the_sandbox, ocr.text_in, pictures))
        if rows := printed_rows(text):
            return read_receipt(rows, lessons(turn.home), turn.language)
        if is_recipe(text):
            await do(turn, PreviewRecipes(found=read_text(text, turn.language).found))
            return Reading()
    if trouble is not Trouble.NO_MODEL:
        raise Refusal("importing.cannot_look", why=turn.words(f"talk.trouble.{trouble}"))
    raise Refusal("importing.no_print" if ocr.is_installed() else "importing.no_eyes")


async def _look(turn: Turn, uploads: Uploads, caption: str) -> tuple[Reading, Source]:
    try:
        sight = await look(uploads.pictures, caption, turn.language)
    except NoAnswer as silence:
        return uploads.printed or await _read_here(turn, uploads.pictures, silence.trouble), Source.RECEIPT
    reading, source = Reading(), Source.FRIDGE if sight.kind == "fridge" else Source.SHOPPING
    if sight.kind == "recipe":
        await do(turn, PreviewRecipes(found=read_text(sight.text, turn.language).found))
        return reading, source
    if sight.kind == "receipt":
        reading = read_receipt(sight.rows, lessons(turn.home), turn.language)
    elif sight.kind != "other":
        reading = read_shelf(sight.foods, turn.language, turn.today)
    if not (reading.lines or reading.unread):
        raise Refusal("importing.nothing_seen")
    return reading, source
