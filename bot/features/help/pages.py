"""`/start` and `/help`."""

from bot.buttons import Button
from bot.feature import Feature, commands
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import cook_button, help_button
from bot.views.commands import command_line, hinted
from kitchen.actions.help import ShowHelp, Welcome

feature = Feature()

TOPICS = ("pantry", "dinner", "shopping", "people")


@feature.does(Welcome)
async def welcome(turn: Turn, _: Welcome) -> None:
    if turn.home.pantry.lots:
        turn.say(turn.words("help.welcome_back"), [[cook_button(turn), help_button(turn)]])
    else:
        turn.say(turn.words("help.welcome"))


@feature.does(ShowHelp)
async def show(turn: Turn, wanted: ShowHelp) -> None:
    topic_of = {command.id: command.topic for command in commands(turn.language)}
    topics = (topic_of[command] for command in hinted(turn.language, wanted.about))
    topic = wanted.about if wanted.about in TOPICS else next(topics, None)
    buttons = [Button(turn.words(f"help.topic.{name}"), ShowHelp(about=name)) for name in TOPICS]
    turn.edit(_page(turn, topic) if topic else turn.words("help.overview"), [buttons])


def _page(turn: Turn, name: str) -> Html:
    listed = [command for command in commands(turn.language) if command.topic == name]
    listed.sort(key=lambda command: (not command.menu, command.menu, command.name))
    return join([turn.words(f"help.about.{name}"), join(command_line(turn.language, one.id) for one in listed)], "\n\n")
