"""A sentence with an "oops" before it or a "cheers" after it is the same sentence."""

import re

from bot.feature import Feature
from bot.readers import Reader
from bot.turn import Turn
from kitchen.grammar.phrases import phrases

feature = Feature()

_MOST_ASIDES = 3
_DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}\b")  # "ciaooo"


@feature.sentence(Reader.WITHOUT_ASIDES)
async def without_its_asides(turn: Turn, text: str) -> bool:
    mark = "?" if "?" in text else ""
    for _ in range(_MOST_ASIDES):
        rests = [phrase.slots["rest"] for phrase in phrases(text, turn.language) if phrase.intent == "aside"]
        if rests:
            text = rests[0] + mark
        elif _DRAWN_OUT.search(text):
            text = _DRAWN_OUT.sub(r"\1", text)
        else:
            break
        if await turn.app.features.read(turn, text, before=Reader.WITHOUT_ASIDES):
            return True
    return False
