"""What was read from a receipt or a file, as a table to put right before it is taken in."""

import htpy as h

from bot.features.imports.card import footing, heading, row_text
from bot.features.imports.previewing import repeat_of
from bot.rendering.markup import Html
from bot.screen.parts import Drawn, View, empty, rich
from bot.turn import Turn
from kitchen.actions.imports import BookPreview, DiscardPreview, FixRow, ShowPreview, SwapColumns
from kitchen.importers.preview import Preview, Source
from kitchen.importers.reading import ImportLine
from storage.records import pending

_AT_FIRST = 150


async def open_previews(turn: Turn) -> dict[str, Preview]:
    """Those that the person has been shown in this chat, by card, the latest first."""
    cards = [about.card for about in await pending.asked_about(turn) if isinstance(about, BookPreview | FixRow)]
    return {card: preview for card in cards if (preview := await turn.kept(Preview, card))}


async def table(view: View) -> Drawn:
    turn, words = view.turn, view.turn.words
    card = view.query.get("card") or next(iter(await open_previews(turn)), "")
    if not (preview := await turn.kept(Preview, card)):
        return Drawn(view("preview.title"), empty("🧾", view("preview.empty")), live=5)
    closing = [await view.button(view.text("importing.button.discard"), DiscardPreview(card=card), "danger")]
    if repeat := await repeat_of(turn, preview):
        closing.append(await view.button(view.text("importing.button.again"), ShowPreview(card=card, view="again")))
    elif preview.has_something:
        if preview.overlap or preview.met:
            recount = BookPreview(card=card, replace=True)
            closing.append(await view.button(view.text("importing.button.recount"), recount))
        label = view.text("importing.button.apply" if preview.is_of_edits else "importing.button.add")
        closing.append(await view.button(label, BookPreview(card=card), "success"))
    shown = range(len(preview.rows))[: view.number("most") or _AT_FIRST]
    swap = None
    if preview.otherwise:
        label = view.text("importing.button.swap", column=preview.otherwise.headings.amount[:30])
        swap = await view.button(label, SwapColumns(card=card))
    body = [
        h.p(".prose")[rich(repeat or heading(words, preview))],
        h.ol(".card.rows", data_tell="nothing")[[await _row(view, preview, FixRow(card=card, row=at)) for at in shown]],
        view.more("preview", len(preview.rows) - len(shown), len(shown), card=card),
        h.p(".prose")[rich(footing(words, preview))],
        swap,
        h.div("#closing.line.closing")[closing],
    ]
    return Drawn(view("preview.title"), body, live=5)


async def _row(view: View, preview: Preview, fix: FixRow) -> h.Element:
    at, row, buttons = fix.row, preview.rows[fix.row], []
    if isinstance(row, ImportLine):
        buttons += [await view.button(view.name(item), fix.but(choice=n)) for n, item in enumerate(row.choices)]
        ways = ["right"] if row.doubts else []
        ways += ["not_food"] if row.doubts and preview.source is Source.RECEIPT else []
        buttons += [await view.button(view.text(f"importing.button.{how}"), fix.but(how=how)) for how in ways]
    how = "restore" if at in preview.dropped else "drop"
    label = view("preview.fix", number=at + 1)
    box = h.input(type="text", name="words", placeholder=view("preview.example"), aria_label=label, required=True)
    return h.li(id=f"row-{at}", class_={"doubtful": preview.needs_a_look(at)})[
        h.p(".prose")[rich(Html(row_text(view.turn.words, preview, at)))],
        h.form(".line", await view.does(fix), id=f"fix-{at}", data_auto=True)[
            box,
            await view.button(view.text(f"importing.button.{how}"), fix.but(how=how), "quiet")
            if isinstance(row, ImportLine)
            else None,
        ],
        h.div(".line")[buttons] if buttons else None,
    ]
