"""The plain-words form of every command and feature."""

from bot.feature import Feature
from bot.readers import Reader
from bot.turn import Turn
from kitchen.grammar.phrases import phrases

feature = Feature()


@feature.sentence(Reader.PHRASES)
async def known_phrase(turn: Turn, text: str) -> bool:
    features = turn.app.features
    for phrase in phrases(text, turn.language):
        if handler := features.phrases.get(phrase.intent):
            if await handler(turn, phrase.slots):
                return True
        elif command := features.commands.get(phrase.intent):
            await command(turn, phrase.slots.get("args", ""))
            return True
    return False
