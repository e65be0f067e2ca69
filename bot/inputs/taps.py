"""A tap on a button."""

import re

from bot.buttons import ANEW, IN_PLACE, STORED, Stored, action_in
from bot.execute import execute, journaled
from bot.turn import Turn
from kitchen.actions.action import Action, Source, all_actions
from kitchen.value import Refusal
from storage.records.proposals import waiting


async def tap(turn: Turn, data: str) -> None:
    if not (pressed := turn.seal.read(data)):
        raise Refusal("talk.not_your_button")
    name, argument = pressed
    if handler := turn.app.features.buttons.get(name):
        async with journaled(turn, turn.words("talk.action.this")):
            await handler(turn, argument)
    elif action := await _action(turn, name, argument):
        await execute(turn, [action], Source.PERSON)
    else:
        await _out_of_date(turn, name)


async def _action(turn: Turn, name: str, argument: str) -> Action | None:
    if name[0] in (IN_PLACE, ANEW):
        turn.edits_the_tapped = name[0] == IN_PLACE
        return action_in(name, argument)
    if name[0] != STORED or not (stored := await turn.kept(Stored, argument)):
        return None
    if stored.is_spent:
        raise Refusal("talk.settled")
    if stored.once:
        await turn.keep(stored.but(is_spent=True), argument)
    turn.edits_the_tapped = not stored.anew
    return stored.action


async def _out_of_date(turn: Turn, name: str) -> None:
    """The page that the first word of its name stands for, or else the open recipe card."""
    turn.take_buttons()
    turn.say(turn.words("talk.out_of_date"))
    turn.edits_the_tapped, actions, area = False, all_actions(), re.findall("[a-z]+|$", name)[0]
    page = actions.get(f"{area}.show") or actions.get(f"{area}s.show")
    if page := page or (actions.get("dinner.show") if waiting(turn) else None):
        await execute(turn, [page()], Source.PERSON)
