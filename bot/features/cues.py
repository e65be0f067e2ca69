"""Sentences about the list, the dates and the plan that no template fits."""

from bot.feature import Feature
from bot.turn import Turn
from kitchen.grammar.cues import cued_phrases

feature = Feature()


@feature.sentence(75)
async def by_its_cues(turn: Turn, text: str) -> bool:
    features = turn.app.features
    for reading in cued_phrases(text, turn.language, turn.today):
        if not (handler := features.phrases.get(reading.intent)):
            await features.commands[reading.intent](turn, "")
            return True
        if await handler(turn, reading.slots):
            return True
    return False
