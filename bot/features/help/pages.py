"""`/start` and `/help`."""

from bot.buttons import Button
from bot.feature import Command, Feature, commands
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen.actions.help import ShowHelp
from kitchen.actions.meals import ProposeDinner
from kitchen.grammar import clues

feature = Feature()

TOPICS = ("pantry", "dinner", "shopping", "people")


@feature.command("start")
async def start(turn: Turn, _: str) -> None:
    words = turn.words
    if turn.home.pantry.lots:
        cook = Button(words("dinner.button.cook"), ProposeDinner(), anew=True)
        turn.say(words("help.welcome_back"), [[cook, Button(words("help.button"), ShowHelp(), anew=True)]])
    else:
        turn.say(words("help.welcome"))


@feature.does(ShowHelp)
async def show(turn: Turn, wanted: ShowHelp) -> None:
    topics = (_by_id(turn)[command].topic for command in hinted(turn, wanted.about))
    topic = wanted.about if wanted.about in TOPICS else next(topics, None)
    buttons = [Button(turn.words(f"help.topic.{name}"), ShowHelp(about=name)) for name in TOPICS]
    turn.edit(_page(turn, topic) if topic else turn.words("help.overview"), [buttons])


def command_button(turn: Turn, command: str) -> Button:
    return Button(_line(_by_id(turn)[command]), "meant", f"{command}:")


def hinted(turn: Turn, text: str) -> list[str]:
    """Of the commands that /help lists, those that the text's words point to."""
    names = {command.name: command.id for command in commands(turn.language) if command.topic}
    return clues.commands_hinted(text, turn.language, names)


def _by_id(turn: Turn) -> dict[str, Command]:
    return {command.id: command for command in commands(turn.language)}


def _page(turn: Turn, name: str) -> Html:
    listed = [command for command in commands(turn.language) if command.topic == name]
    listed.sort(key=lambda command: (not command.menu, command.menu, command.name))
    return join([turn.words(f"help.about.{name}"), join(map(_line, listed))], "\n\n")


def _line(command: Command) -> Html:
    return Html(f"/{command.name} – {command.about}")
