"""The commands, as help and hints show them."""

from bot.feature import commands
from bot.rendering.markup import Html
from kitchen.recall.terms import stems


def command_line(language: str, command_id: str) -> Html:
    command = next(one for one in commands(language) if one.id == command_id)
    return Html(f"/{command.name} – {command.about}")


def hinted(language: str, text: str) -> list[str]:
    """Of the commands that /help lists, those whose name has a word of the text; or else whose description has."""
    said, listed = {*stems(text)}, [command for command in commands(language) if command.topic]
    named = [command.id for command in listed if said.intersection(stems(command.name))]
    return named or [command.id for command in listed if said.intersection(stems(command.about))]
