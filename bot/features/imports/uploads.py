"""Files, photos and receipts that are sent to the chat."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial

from agent.model.budget import NoAnswer, Trouble
from agent.senses import look
from bot.feature import Feature
from bot.features.imports.albums import ALBUM, gathered
from bot.features.imports.fetching import download, showing_progress
from bot.features.imports.lessons import LESSONS
from bot.features.imports.notices import BarcodesSeen, RecipesRead
from bot.features.imports.previewing import offer
from bot.readers import Reader
from bot.runtime.sandbox import in_the_back_room
from bot.telegram.updates import Message
from bot.turn import Turn
from kitchen.importers.files import File
from kitchen.importers.preview import Preview, Source
from kitchen.importers.reading import Reading
from kitchen.importers.receipt import Lesson, printed_rows, read_receipt
from kitchen.importers.recipes import read_text
from kitchen.importers.shelf import read_shelf
from kitchen.importers.uploads import Uploads, is_light, read_uploads
from kitchen.value import Refusal

feature = Feature()


@feature.command("import")
async def how_to_import(turn: Turn, _: str) -> None:
    turn.say(turn.words("importing.how"))


@feature.sentence(Reader.RECEIPT)
async def pasted_receipt(turn: Turn, text: str) -> bool:
    """As a shop's app or a phone's own text recognition gives it."""
    if rows := printed_rows(text) if "\n" in text else None:
        await offer(turn, read_receipt(rows, turn.home.drawer.shelf(LESSONS), turn.language), Source.RECEIPT)
    return bool(rows)


@feature.attachment(50)
async def uploaded(turn: Turn, message: Message) -> bool:
    if not (message.document or message.photo):
        return False
    if not (album := await gathered(turn, message)):
        return True
    turn.take_question()  # the subject has changed
    if album.card and not await turn.kept(Preview, album.card):  # its first parts are settled already
        album = album.but(parts=album.parts[len(turn.room[ALBUM].parts) :], card=None)
    try:
        async with showing_progress(turn, turn.words("importing.reading")):
            uploads = await turn.once("uploads", partial(_fetch_and_read, turn, album.parts))
            reading, source = await _understand(turn, uploads, " ".join(part.caption for part in album.parts).strip())
    except Refusal as refusal:  # said and not raised, so that the album's other parts do not each repeat it
        names = [part.document.file_name[:60] for part in album.parts if part.document and part.document.file_name]
        why = turn.words.refusal(refusal)
        turn.say(turn.words("importing.refused", names=names, why=why) if names else why)
    else:
        if reading != Reading():
            album = album.but(card=await offer(turn, reading, source, album.card))
    if album.id:
        turn.room[ALBUM] = album
    return True


async def _fetch_and_read(turn: Turn, parts: Sequence[Message]) -> Uploads:
    sent = [
        part.document or max(part.photo, key=lambda size: size.width) for part in parts if part.document or part.photo
    ]
    files = [File(file.file_name, await download(turn, file)) for file in sent]
    return await read_aside(files, turn.language, turn.today, turn.home.drawer.shelf(LESSONS))


async def read_aside(files: Sequence[File], language: str, today: date, lessons: Mapping[str, Lesson]) -> Uploads:
    if is_light(files):
        return await asyncio.to_thread(read_uploads, files, language, today, lessons)
    return await in_the_back_room(read_uploads, files, language, today, lessons)


async def _understand(turn: Turn, uploads: Uploads, caption: str) -> tuple[Reading, Source]:
    reading, source = uploads.reading, Source.FILE
    if uploads.pictures:
        try:
            seen, source = await _look(turn, uploads, caption)
            reading += seen
        except Refusal as refusal:
            if not (uploads.barcodes or uploads.recipes or reading.lines):
                raise
            turn.say(turn.words("importing.some_pictures", why=turn.words.refusal(refusal)))
    if uploads.recipes:
        await turn.announce(RecipesRead(uploads.recipes))
    if uploads.barcodes:
        await turn.announce(scanned := BarcodesSeen(tuple(uploads.barcodes)))
        reading, source = sum(scanned.readings, reading), Source.SHOPPING
    return reading, Source.RECEIPT if reading.bill else source


async def _look(turn: Turn, uploads: Uploads, caption: str) -> tuple[Reading, Source]:
    try:
        sight = await look(uploads.pictures, caption, turn.language)
    except NoAnswer as silence:
        if uploads.printed:
            return uploads.printed, Source.RECEIPT
        key = "importing.no_eyes" if silence.trouble is Trouble.NO_MODEL else "importing.cannot_look"
        raise Refusal(key, why=turn.words(f"talk.trouble.{silence.trouble}")) from None
    reading, source = Reading(), Source.FRIDGE if sight.kind == "fridge" else Source.SHOPPING
    if sight.kind == "recipe":
        await turn.announce(RecipesRead(read_text(sight.text, turn.language)))
        return reading, source
    if sight.kind == "receipt":
        reading = read_receipt(sight.rows, turn.home.drawer.shelf(LESSONS), turn.language)
    elif sight.kind != "other":
        reading = read_shelf(sight.foods, turn.language, turn.today)
    if not (reading.lines or reading.unread):
        raise Refusal("importing.nothing_seen")
    return reading, source
