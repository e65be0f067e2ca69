"""Reading an answer to the open question, and "undo"."""

from kitchen.actions.conversation import Answer, UndoLast
from kitchen.grammar.phrases import phrases
from kitchen.lexicon.text import fold
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, all_readers, readers

readers.always("undo", UndoLast())


def answer(text: str, context: Context) -> Actions:
    """A choice, by its label or by a yes or a no; or else the value that was asked for. A no also cancels."""
    if not context.question:
        return []
    card, question = context.question
    said = {phrase.intent for phrase in phrases(text, context.language) if not phrase.slots}
    for at, choice in enumerate(question.choices):
        if choice.word in said or ("?" not in text and _letters(choice.label) == _letters(text) != ""):
            return [Answer(question=card, choice=at)]
    reader = all_readers().answers.get(type(question.about)) if question.about else None
    if actions := reader(text, question.about, context) if reader else []:
        return [Answer(question=card, actions=tuple(actions))]
    return [Answer(question=card)] if "no" in said else []


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
