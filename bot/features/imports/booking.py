"""A preview is confirmed: its food becomes one ledger entry, and one Undo takes back all that it brought."""

import asyncio

from bot.execute import do
from bot.feature import Feature
from bot.features.imports.card import A_PAGE, change_text
from bot.features.imports.previewing import compared, opened, repeat_of, show
from bot.features.imports.restoring import restore
from bot.notices.pantry import Echoed
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.buttons import cook_button
from bot.views.lists import some_of
from bot.views.shopping import telling
from kitchen.actions.imports import BookPreview, ShowPreview
from kitchen.actions.shopping import NoteTrip
from kitchen.importers.preview import Source
from kitchen.ledger import Reason
from kitchen.shopping.spending import LARGEST_TOTAL
from kitchen.stock.verb import Verb
from storage.home import LABELS
from storage.records import imports
from storage.records.shopping import shopping_list
from storage.records.spreadsheets import note_edits

feature = Feature()


@feature.does(BookPreview)
async def book(turn: Turn, confirmed: BookPreview) -> None:
    words, home, card = turn.words, turn.home, confirmed.card
    preview = await compared(turn, await opened(turn, card))  # the household may have changed since it was shown
    if await repeat_of(turn, preview):
        await show(turn, preview, ShowPreview(card=card))
        return
    preview = preview.but(is_a_recount=confirmed.replace)
    lines, is_shopping = preview.lines, preview.source in (Source.RECEIPT, Source.SHOPPING)
    await asyncio.to_thread(preview.book, home.pantry, turn.today)
    home.state.map(LABELS).update(preview.labels(home.labels))
    imports.learn(home, preview.lessons)
    reason = Reason.BOUGHT if is_shopping else Reason.COUNTED
    if (entry := await turn.sign(reason, note=words(f"importing.note.{preview.source}"))) and preview.fingerprint:
        imports.note_booked(home, preview.fingerprint, entry)
    if preview.stamp and preview.is_of_edits:
        note_edits(home, preview.stamp, lines)
    shopping = shopping_list(home)
    settled = [shopping.lines.pop(key) for key, line in list(shopping.lines.items()) if line.food in preview.ticks]
    restored = await restore(turn, preview) if preview.sections or preview.history else None
    await turn.drop(card)
    turn.post("deleteMessage", tag=card)

    echoed = Echoed(Verb.BOUGHT if is_shopping else Verb.HAVE, tuple(line.item for line in lines if not line.was))
    await turn.announce(echoed)
    done = "importing.edits.booked" if preview.is_of_edits else "importing.booked"
    listed = [change_text(words, line) if preview.is_of_edits else line.item for line in lines]
    said = [
        words(done, count=len(lines), name=turn.name or words("talk.someone")) if lines else None,
        words.bullets(some_of(words, listed, A_PAGE)),
        restored,
        telling(words, "list.crossed_off", settled),
        words("importing.learned", count=len(preview.lessons)) if preview.lessons else None,
    ]
    cook = [cook_button(turn)] if lines else []
    turn.say(join([*said, *echoed.lines]) or words("importing.discarded"), [*echoed.buttons, cook])
    if (bill := preview.bill) and not (bill.gap or bill.is_subtotal) and bill.total and 0 < bill.total <= LARGEST_TOTAL:
        await do(turn, NoteTrip(total=bill.total))
