"""A command that the model suggests. A tap runs it as if the person had typed it."""

from datetime import datetime, timedelta

from agent.tools.commands import CommandSuggested, ScreenWanted
from bot.buttons import Button
from bot.feature import Feature
from bot.inputs.text import run_command
from bot.turn import Turn
from kitchen.value import Value

feature = Feature()

_HOLDS = timedelta(minutes=10)  # later, "the last change" and "what is ticked" are other things


class _Suggestion(Value):
    command: str
    words: str
    until: datetime


@feature.hears(CommandSuggested)
async def ask(turn: Turn, suggested: CommandSuggested) -> None:
    words = turn.words
    card = await turn.keep(
        _Suggestion(command=suggested.command, words=suggested.words, until=turn.handled_at + _HOLDS)
    )
    yes = Button(words("talk.yes"), "suggested_yes", card, "success", personal=True)
    no = Button(words("talk.no"), "suggested_no", card, "danger", personal=True)
    turn.say(words(f"model.suggest.{suggested.command}", what=suggested.words), [[yes, no]])


@feature.button("suggested_yes")
async def run(turn: Turn, card: str) -> None:
    if not (suggestion := await turn.kept(_Suggestion, card)):
        return
    await turn.drop(card)
    if suggestion.until < turn.moment:
        turn.edit(turn.words("model.too_late"))
    else:
        turn.take_buttons()
        await run_command(turn, suggestion.command, suggestion.words)


@feature.button("suggested_no")
async def decline(turn: Turn, card: str) -> None:
    if await turn.kept(_Suggestion, card):
        await turn.drop(card)
        turn.edit(turn.words("model.declined"))


@feature.hears(ScreenWanted)
async def show(turn: Turn, wanted: ScreenWanted) -> None:
    await run_command(turn, wanted.command, "")
