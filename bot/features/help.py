"""`/start` and `/help`."""

from bot.buttons import Button, rows
from bot.feature import Feature, commands
from bot.markup import Html, join
from bot.turn import Turn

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
async def help_(turn: Turn, _: str) -> None:
    turn.say(turn.words("help.overview"), _topics(turn))


@feature.button("help")
async def topic(turn: Turn, name: str) -> None:
    if not name:
        await help_(turn, "")
        return
    listed = [
        Html(f"/{command.name} – {command.about}") for command in commands(turn.language) if command.topic == name
    ]
    turn.edit(join([turn.words(f"help.about.{name}"), join(listed)], "\n\n"), _topics(turn))


def _topics(turn: Turn) -> list[list[Button]]:
    return rows([Button(turn.words(f"help.topic.{name}"), "help", name) for name in TOPICS], 2)
