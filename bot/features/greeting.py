"""Hello, thanks and good night, which need no model."""

from collections.abc import Mapping

from bot.buttons import Button
from bot.feature import Feature
from bot.features.tasks.wording import task_line
from bot.markup import join
from bot.turn import Turn

feature = Feature()

_PARTS_OF_THE_DAY = ((5, "night"), (13, "morning"), (17, "afternoon"), (24, "evening"))  # until that hour
_MOST_TASKS = 3


@feature.phrase("greeting.hello")
@feature.phrase("greeting.how")
async def hello(turn: Turn, _: Mapping[str, str]) -> bool:
    words = turn.words
    part = next(part for until, part in _PARTS_OF_THE_DAY if turn.now.hour < until)
    greeting = words(f"greeting.hello.{part}")
    pending = [task for task in turn.person.agenda(turn.caller.chat, turn.now) if not task.done]
    lines = [
        words("greeting.named", greeting=greeting, name=turn.name)
        if turn.name
        else words("greeting.nameless", greeting=greeting),
        words(f"greeting.then.{part}"),
    ]
    tasks = [words("greeting.pending", count=len(pending)), *(task_line(turn, task) for task in pending[:_MOST_TASKS])]
    buttons = [
        Button(words("dinner.button.cook"), "cook"),
        *([Button(words("tasks.button.all"), "tasks", 0, personal=True)] if pending else []),
    ]
    turn.say(join([join(lines, " "), join(tasks) if pending else None], "\n\n"), [buttons])
    return True


@feature.phrase("greeting.thanks")
async def thanks(turn: Turn, _: Mapping[str, str]) -> bool:
    turn.say(turn.words("greeting.welcome"))
    return True


@feature.phrase("greeting.bye")
async def bye(turn: Turn, _: Mapping[str, str]) -> bool:
    turn.say(turn.words("greeting.bye"))
    return True
