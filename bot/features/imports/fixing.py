"""Turning a preview's pages, and fixing or dropping its rows."""

from bot.feature import Feature
from bot.features.imports.answering import is_a_booking
from bot.features.imports.card import A_PAGE, close_up, overview
from bot.features.imports.previewing import opened, show
from bot.turn import Turn
from kitchen.grammar.phrases import is_a_known_sentence, phrases
from kitchen.importers.preview import Preview
from kitchen.importers.reading import Line

feature = Feature()


@feature.button("import_page")
async def page(turn: Turn, argument: str) -> None:
    preview, card, number = await _meant(turn, argument)
    await show(turn, preview, card, number)


@feature.button("import_pick")
async def pick(turn: Turn, argument: str) -> None:
    preview, card, number = await _meant(turn, argument)
    turn.edit(*overview(turn.words, preview, card, number, picking=True))


@feature.button("import_row")
async def row(turn: Turn, argument: str) -> None:
    preview, card, at = await _meant(turn, argument)
    turn.edit(*close_up(turn.words, preview, card, at))
    turn.expect("import_row", argument)


@feature.button("import_drop")
async def drop(turn: Turn, argument: str) -> None:
    preview, card, at = await _meant(turn, argument)
    await _show(turn, preview.but(dropped=preview.dropped | {at}), card, at)


@feature.button("import_restore")
async def restore(turn: Turn, argument: str) -> None:
    preview, card, at = await _meant(turn, argument)
    await _show(turn, preview.but(dropped=preview.dropped - {at}), card, at)


@feature.button("import_not_food")
async def not_food(turn: Turn, argument: str) -> None:
    preview, card, at = await _meant(turn, argument)
    await _show(turn, preview.not_food(at), card, at)


@feature.button("import_choose")
async def choose(turn: Turn, argument: str) -> None:
    """With no choice, the row is right as it is."""
    argument, _, choice = argument.rpartition(":")
    preview, card, at = await _meant(turn, argument)
    if isinstance(line := preview.rows[at], Line) and line.doubts and int(choice or -1) < len(line.choices):
        await _show(turn, preview.settled(at, line.choices[int(choice)] if choice else line.item), card, at)


@feature.answer("import_row")
async def typed(turn: Turn, argument: str, text: str) -> bool:
    card, _, at = argument.partition(":")
    preview = await turn.kept(Preview, card)
    if not preview or "?" in text or is_a_booking(turn, text) or is_a_known_sentence(text, turn.language):
        return False
    if not (fixed := preview.corrected(int(at), text, turn.language, turn.today)):
        turn.say(turn.words("importing.not_a_fix"))
        return True
    await _show_below(turn, fixed, card, int(at))
    return True


@feature.answer("import_words")
async def said_of_a_row(turn: Turn, card: str, text: str) -> bool:
    """With no row open, the words must name theirs: "drop the soap", "number 3 is 500 g of rice"."""
    said = next((one for one in phrases(text, turn.language) if one.intent in ("preview.drop", "preview.fix")), None)
    preview = await turn.kept(Preview, card) if said else None
    if not (said and preview) or (at := preview.row_called(said.slots["row"], turn.language)) is None:
        return False
    if said.intent == "preview.fix":
        return await typed(turn, f"{card}:{at}", said.slots["meant"])
    await _show_below(turn, preview.but(dropped=preview.dropped | {at}), card, at)
    return True


async def _show_below(turn: Turn, preview: Preview, card: str, at: int) -> None:
    """The card moves below the correction, where the person is looking."""
    turn.post("deleteMessage", tag=card)
    await show(turn, preview, card, at // A_PAGE, anew=True)


async def _meant(turn: Turn, argument: str) -> tuple[Preview, str, int]:
    card, _, number = argument.partition(":")
    turn.take_question()
    return await opened(turn, card), card, int(number)


async def _show(turn: Turn, preview: Preview, card: str, at: int) -> None:
    await show(turn, preview, card, at // A_PAGE)
