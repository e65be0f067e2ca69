"""`/start` and `/help`."""

from collections.abc import Mapping

from bot.buttons import Button
from bot.feature import Command, Feature, commands
from bot.inputs import text as router
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen.grammar import clues

feature = Feature()

TOPICS = ("pantry", "dinner", "shopping", "people")


@feature.command("start")
async def start(turn: Turn, _: str) -> None:
    words = turn.words
    if turn.home.pantry.lots:
        turn.say(
            words("help.welcome_back"),
            [[Button(words("dinner.button.cook"), "cook"), Button(words("help.button"), "help")]],
        )
    else:
        turn.say(words("help.welcome"))


@feature.command("help")
async def help_(turn: Turn, about: str) -> None:
    if name := _topic_of(turn, about):
        turn.say(_page(turn, name), _topics(turn))
    else:
        turn.say(turn.words("help.overview"), _topics(turn))


@feature.phrase("help.with")
async def help_with(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Help with the list" is about Ubaldo; "help with the dinner for my in-laws" is not."""
    if is_a_topic := len(slots["topic"].split()) == 1 and bool(_topic_of(turn, slots["topic"])):
        await help_(turn, slots["topic"])
    return is_a_topic


@feature.button("help")
async def topic(turn: Turn, name: str) -> None:
    if name:
        turn.edit(_page(turn, name), _topics(turn))
    else:
        await help_(turn, "")


@feature.button("command")
async def as_if_typed(turn: Turn, command: str) -> None:
    await router.read(turn, f"/{command}")


def command_button(turn: Turn, command: str) -> Button:
    return Button(_line(_by_id(turn)[command]), "command", command)


def hinted(turn: Turn, text: str) -> list[str]:
    """Of the commands that /help lists, those that the text's words point to."""
    names = {command.name: command.id for command in commands(turn.language) if command.topic}
    return clues.commands_hinted(text, turn.language, names)


def _topic_of(turn: Turn, about: str) -> str | None:
    return next((_by_id(turn)[command].topic for command in hinted(turn, about)), None)


def _by_id(turn: Turn) -> dict[str, Command]:
    return {command.id: command for command in commands(turn.language)}


def _page(turn: Turn, name: str) -> Html:
    listed = [command for command in commands(turn.language) if command.topic == name]
    listed.sort(key=lambda command: (not command.menu, command.menu, command.name))
    return join([turn.words(f"help.about.{name}"), join(map(_line, listed))], "\n\n")


def _line(command: Command) -> Html:
    return Html(f"/{command.name} – {command.about}")


def _topics(turn: Turn) -> list[list[Button]]:
    return [[Button(turn.words(f"help.topic.{name}"), "help", name) for name in TOPICS]]
