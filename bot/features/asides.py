"""A sentence with an "oops" before it or a "cheers" after it is the same sentence."""

from bot.feature import Feature
from bot.turn import Turn
from kitchen.grammar.phrases import phrases

feature = Feature()

_ORDER = 80
_MOST_ASIDES = 3


@feature.sentence(_ORDER)
async def without_its_asides(turn: Turn, text: str) -> bool:
    readers = [reader for order, reader in sorted(turn.app.features.sentences.items()) if order < _ORDER]
    mark = "?" if "?" in text else ""
    for _ in range(_MOST_ASIDES):
        rests = [phrase.slots["rest"] for phrase in phrases(text, turn.language) if phrase.intent == "aside"]
        if not rests:
            break
        text = rests[0] + mark
        for reader in readers:
            if await reader(turn, text):
                return True
    return False
