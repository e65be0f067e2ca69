"""A last reading before the model: a sentence made only of known words is said again plainly, and read as that."""

from bot.feature import Feature
from bot.readers import Reader
from bot.turn import Turn
from kitchen.grammar.gist import paraphrases
from storage.records.table import everyone

feature = Feature()

_PLAIN_READERS = Reader.TASK_BY_ITS_WORDS  # those before this; a plain sentence has no asides or slips


@feature.sentence(Reader.GIST)
async def in_other_words(turn: Turn, text: str) -> bool:
    for plainly in paraphrases(text, turn.language, [diner.name for diner in everyone(turn)], today=turn.today):
        if await turn.app.features.read(turn, plainly, before=_PLAIN_READERS):
            return True
    return False
