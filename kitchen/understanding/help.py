"""Reading a call for help, and the small talk that needs no model."""

from kitchen.actions.help import Greet, ShowHelp, Welcome
from kitchen.grammar.clues import commands_hinted
from kitchen.grammar.phrases import is_a_known_sentence, phrases
from kitchen.lexicon.text import tidy
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, PhraseReader, Readers, Slots

readers = Readers()

# The reply to each intent.
_GREETINGS = {
    "greeting.hello": "hello",
    "greeting.how": "hello",
    "greeting.thanks": "welcome",
    "greeting.bye": "bye",
    "greeting.wishes": "likewise",
    "greeting.praise": "praised",
    "greeting.who": "who",
}
_SMALL_TALK = {
    "small_talk.ok": "at_hand",
    "small_talk.never_mind": "as_you_like",
    "small_talk.lost": "simply",
    "small_talk.sorry": "no_harm",
    "small_talk.complaint": "put_it_right",
    "yes": "to_what",
    "no": "to_what",
}


@readers.command("start")
def start(_: str, __: Context) -> Actions:
    return [Welcome()]


@readers.command("help")
def help_(about: str, _: Context) -> Actions:
    return [ShowHelp(about=about)]


@readers.phrase("help.with")
def help_with(slots: Slots, context: Context) -> Actions:
    """ "Help with the list" is about Ubaldo; "help with the dinner for my in-laws" is not."""
    topic, language = slots["topic"], context.language
    is_his = len(topic.split()) == 1 and (commands_hinted(topic, language, {}) or is_a_known_sentence(topic, language))
    return [ShowHelp(about=topic)] if is_his else []


def small_talk(text: str, context: Context) -> Actions:
    """An "ok" or a "that's wrong" answers whatever came before. Where there is a model, it knows what that was."""
    if context.has_model:
        return []
    intents = [phrase.intent for phrase in phrases(text, context.language)] if tidy(text) else ["small_talk.ok"]
    return next(([Greet(reply=reply)] for intent, reply in _SMALL_TALK.items() if intent in intents), [])


def _replying(reply: str) -> PhraseReader:
    return lambda _, __: [Greet(reply=reply)]


readers.phrases.update({intent: _replying(reply) for intent, reply in _GREETINGS.items()})
