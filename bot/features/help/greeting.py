"""Hello, thanks and good night, which need no model."""

from collections.abc import Mapping

from bot.buttons import Button
from bot.feature import Feature, PhraseHandler
from bot.readers import Reader
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.tasks import task_line
from kitchen.grammar.phrases import phrases
from kitchen.lexicon.text import tidy

feature = Feature()

_PARTS_OF_THE_DAY = ((5, "night"), (13, "morning"), (17, "afternoon"), (24, "evening"))  # until that hour
_MOST_TASKS = 3
_SMALL_TALK = {  # what he answers to each intent
    "small_talk.ok": "greeting.at_hand",
    "small_talk.never_mind": "greeting.as_you_like",
    "small_talk.lost": "greeting.simply",
    "small_talk.sorry": "greeting.no_harm",
    "small_talk.complaint": "greeting.put_it_right",
    "yes": "greeting.to_what",
    "no": "greeting.to_what",
}


@feature.phrase("greeting.hello")
@feature.phrase("greeting.how")
async def hello(turn: Turn, _: Mapping[str, str]) -> bool:
    words, is_stocked = turn.words, bool(turn.home.pantry.lots)
    part = next(part for until, part in _PARTS_OF_THE_DAY if turn.now.hour < until)
    greeting = words(f"greeting.hello.{part}")
    pending = [task for task in turn.person.agenda(turn.caller.chat, turn.now) if not task.done]
    lines = [
        words("greeting.named", greeting=greeting, name=turn.name)
        if turn.name
        else words("greeting.nameless", greeting=greeting),
        words(f"greeting.then.{part}" if is_stocked else "greeting.nothing_in"),
    ]
    tasks = [words("greeting.pending", count=len(pending)), *(task_line(turn, task) for task in pending[:_MOST_TASKS])]
    buttons = [
        Button(words("dinner.button.cook"), "cook") if is_stocked else Button(words("help.button"), "help"),
        *([Button(words("tasks.button.all"), "tasks", 0, personal=True)] if pending else []),
    ]
    turn.say(join([join(lines, " "), join(tasks) if pending else None], "\n\n"), [buttons])
    return True


def _answering(key: str) -> PhraseHandler:
    async def answer(turn: Turn, _: Mapping[str, str]) -> bool:
        turn.say(turn.words(key))
        return True

    return answer


thanks = feature.phrase("greeting.thanks")(_answering("greeting.welcome"))
bye = feature.phrase("greeting.bye")(_answering("greeting.bye"))
feature.phrase("greeting.wishes")(_answering("greeting.likewise"))
feature.phrase("greeting.praise")(_answering("greeting.praised"))


@feature.phrase("greeting.who")
async def introduce_himself(turn: Turn, _: Mapping[str, str]) -> bool:
    turn.say(turn.words("greeting.who"), [[Button(turn.words("help.button"), "help")]])
    return True


@feature.sentence(Reader.SMALL_TALK)
async def small_talk(turn: Turn, text: str) -> bool:
    """An "ok" or a "that's wrong" answers whatever came before. Where there is a model, it knows what that was."""
    if turn.app.staff:
        return False
    intents = [phrase.intent for phrase in phrases(text, turn.language)] if tidy(text) else ["small_talk.ok"]
    if key := next((key for intent, key in _SMALL_TALK.items() if intent in intents), None):
        turn.say(turn.words(key))
    return key is not None
