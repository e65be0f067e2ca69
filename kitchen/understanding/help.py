"""Reading a call for help, and the small talk that needs no model."""

from kitchen.actions.help import Greet, ShowHelp, Welcome
from kitchen.grammar.phrases import phrases
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers

readers.always("start", Welcome())


@readers.command("help")
def help_(about: str, _: Context) -> Actions:
    return [ShowHelp(about=about)]


@readers.phrase("help.with")
def help_with(slots: Slots, _: Context) -> Actions:
    """ "Help with the list" is about Ubaldo; "help with the dinner for my in-laws" is not."""
    return [ShowHelp(about=slots["topic"])] if len(slots["topic"].split()) == 1 else []


def bare_answer(text: str, context: Context) -> Actions:
    """A yes or a no that nothing waits for. Where there is a model, it knows what came before."""
    intents = {phrase.intent for phrase in phrases(text, context.language)}
    replies = [reply for intent, reply in (("yes", "to_what"), ("no", "as_you_like")) if intent in intents]
    return [] if context.has_model or not replies else [Greet(reply=replies[0])]
