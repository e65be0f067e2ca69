"""Hello, thanks and good night, which need no model."""

from bot.buttons import Button
from bot.feature import Feature
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.buttons import cook_button, help_button
from bot.views.tasks import task_line
from kitchen.actions.help import AskFor, Greet
from kitchen.actions.tasks import ShowTasks

feature = Feature()

_PARTS_OF_THE_DAY = ((5, "night"), (13, "morning"), (17, "afternoon"), (24, "evening"))  # until that hour
_MOST_TASKS = 3


@feature.does(Greet)
async def greet(turn: Turn, greeting: Greet) -> None:
    if greeting.reply == "hello":
        _hello(turn)
    else:
        turn.say(turn.words(f"greeting.{greeting.reply}"), [[help_button(turn)]] if greeting.reply == "who" else [])


@feature.does(AskFor)
async def ask_for(turn: Turn, asking: AskFor) -> None:
    key = f"greeting.missing.{asking.label}"
    turn.ask(turn.words(key if turn.words.has(key) else "greeting.missing.food"), about=asking)


def _hello(turn: Turn) -> None:
    words, is_stocked = turn.words, bool(turn.home.pantry.lots)
    part = next(part for until, part in _PARTS_OF_THE_DAY if turn.now.hour < until)
    greeting = words(f"greeting.hello.{part}")
    pending = [task for task in turn.person.agenda(turn.caller.chat, turn.now) if not task.done]
    lines = [
        words("greeting.named" if turn.name else "greeting.nameless", greeting=greeting, name=turn.name),
        words(f"greeting.then.{part}" if is_stocked else "greeting.nothing_in"),
    ]
    tasks = [words("greeting.pending", count=len(pending)), *(task_line(turn, task) for task in pending[:_MOST_TASKS])]
    buttons = [
        cook_button(turn) if is_stocked else help_button(turn),
        *([Button(words("tasks.button.all"), ShowTasks(), personal=True, anew=True)] if pending else []),
    ]
    turn.say(join([join(lines, " "), join(tasks) if pending else None], "\n\n"), [buttons])
