"""What access to a private chat and to a group have in common."""

from bot.access.membership import Standing, standing
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen.data import FALLBACK, known
from storage.records.admissions import pass_of
from storage.records.households import HOMES, groups_of


async def open_request(turn: Turn) -> None:
    await turn.open(turn.app.settings.ubaldo_timezone)
    if not turn.home.state.exists:
        turn.work.queue(("SADD", HOMES, turn.home.id))


async def welcome_of(turn: Turn, person: str) -> Standing:
    """IN for whoever was invited, or is still in the group of some household."""
    held = await pass_of(turn.work, person)
    if held.barred:
        return Standing.LEFT
    if held.invited or turn.app.settings.ubaldo_access == "open":
        return Standing.IN
    answers = set()
    for home in await groups_of(turn.work, person):
        answers.add(await standing(turn, home, person))
        if Standing.IN in answers:
            return Standing.IN
    return Standing.UNKNOWN if Standing.UNKNOWN in answers else Standing.LEFT


def phone_language(turn: Turn) -> str:
    return known(turn.job.alarm.argument if turn.job.alarm else turn.caller.language) or FALLBACK


def say(turn: Turn, message: str, **fields: object) -> None:
    """For a turn whose household is not open: it speaks the phone's language."""
    text = Words(phone_language(turn))(message, **fields)
    turn.post("sendMessage", text=text)
