"""A second reading, before the model is asked: with shorthand spelled out, or a mistyped word mended."""

from bot.feature import Feature
from bot.inputs.transition import by_template as known_phrase
from bot.readers import Reader
from bot.turn import Turn
from kitchen.grammar.slips import in_full, respellings

feature = Feature()


@feature.sentence(Reader.WITHOUT_SLIPS)
async def as_it_was_meant(turn: Turn, text: str) -> bool:
    whole = in_full(text, turn.language)
    if whole != text and await turn.app.features.read(turn, whole, before=Reader.WITHOUT_SLIPS):
        return True
    for mended in respellings(whole, turn.language):
        if await known_phrase(turn, mended):  # only a whole template is sure enough to bear a guess
            return True
    return False
