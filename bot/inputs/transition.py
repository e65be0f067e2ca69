"""TEMPORARY: offers text to the pure readers and to the features' old ones, until none of those is left."""

from bot.execute import execute, journaled
from bot.inputs.context import context_of
from bot.readers import Reader
from bot.turn import Turn
from kitchen.grammar.phrases import phrases
from kitchen.understanding.readers import Actions, all_readers
from kitchen.understanding.understand import understand
from storage.records.proposals import move_on


async def offer(turn: Turn, text: str, before: float) -> bool:
    old, pure, context = turn.app.features.sentences, all_readers().sentences, await context_of(turn)
    assert not old.keys() & pure.keys()
    for order in sorted({*old, *pure, Reader.PHRASES}):
        if order >= before:
            break
        if order == Reader.WITHOUT_ASIDES:
            reading = understand(text, context)
            if not reading.unread and (reading.actions or reading.refused):
                move_on(turn)
                await execute(turn, reading.actions, turn.source)
                for _, refusal in reading.refused:
                    turn.refuse(turn.words.refusal(refusal))
                return True
        if order == Reader.PHRASES:
            is_read = await by_template(turn, text)
        elif order in pure:
            is_read = await _done(turn, pure[order](text, context))
        elif order in (Reader.WITHOUT_ASIDES, Reader.WITHOUT_SLIPS, Reader.GIST, Reader.CLAUSES, Reader.MODEL):
            is_read = await old[order](turn, text)
        else:
            async with journaled(turn, turn.words("talk.action.this")):
                is_read = await old[order](turn, text)
        if is_read:
            return True
    return False


async def by_template(turn: Turn, text: str) -> bool:
    features, readers, context = turn.app.features, all_readers(), await context_of(turn)
    for phrase in phrases(text, turn.language):
        intent, args, is_read = phrase.intent, phrase.slots.get("args", ""), False
        if intent in readers.phrases:
            is_read = await _done(turn, readers.phrases[intent](phrase.slots, context))
        elif intent in readers.commands and intent not in features.phrases:
            is_read = await _done(turn, readers.commands[intent](args, context))
        elif intent in features.phrases or intent in features.commands:
            async with journaled(turn, turn.words("talk.action.this")):
                if intent in features.phrases:
                    is_read = await features.phrases[intent](turn, phrase.slots)
                else:
                    await features.commands[intent](turn, args)
                    is_read = True
        if is_read:
            return True
    return False


async def _done(turn: Turn, actions: Actions) -> bool:
    await execute(turn, actions, turn.source)
    return bool(actions)
