"""The commands, as help and hints show them."""

from bot.feature import commands
from bot.rendering.markup import Html
from kitchen.grammar import clues


def command_line(language: str, command_id: str) -> Html:
    command = next(one for one in commands(language) if one.id == command_id)
    return Html(f"/{command.name} – {command.about}")


def hinted(language: str, text: str) -> list[str]:
    """Of the commands that /help lists, those that the text's words point to."""
    names = {command.name: command.id for command in commands(language) if command.topic}
    return clues.commands_hinted(text, language, names)
