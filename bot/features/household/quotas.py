"""Daily quotas of model calls, for each person and each household. All that needs no model goes on without it."""

from datetime import date
from zoneinfo import ZoneInfo

from pydantic import Field

from agent.model.budget import ModelUsed, ModelWanted, NoAnswer, Trouble
from bot.access import TERMINAL
from bot.feature import Feature
from bot.settings import FromEnvironment, read
from bot.turn import Turn
from storage.records import usage

feature = Feature()


class QuotaSettings(FromEnvironment):
    """Model calls a day."""

    ubaldo_person_calls: int = Field(default=100, ge=0)
    ubaldo_household_calls: int = Field(default=250, ge=0)


@feature.hears(ModelWanted)
async def check_the_quota(turn: Turn, _: ModelWanted) -> None:
    """Asked once an update, so that a dinner that was begun is finished."""
    store, day = turn.work.store, quota_day(turn)

    async def is_spent() -> bool:
        most = read(QuotaSettings)
        person = await usage.of_person(store, day, turn.person_id)
        household = await usage.of_household(store, day, turn.home.id)
        return person.calls >= most.ubaldo_person_calls or household.calls >= most.ubaldo_household_calls

    if turn.app.settings.rate_limits and turn.caller.chat != TERMINAL and await turn.once("ration", is_spent):
        raise NoAnswer(Trouble.RATIONED)


@feature.hears(ModelUsed)
async def count(turn: Turn, used: ModelUsed) -> None:
    if not used.replayed:
        tokens = used.tokens_in + used.tokens_out
        await usage.count_call(turn.work.store, quota_day(turn), turn.home.id, turn.person_id, tokens)


def quota_day(turn: Turn) -> date:
    """In the installation's time zone: a household could change its own to get a new day."""
    return turn.moment.astimezone(ZoneInfo(turn.app.settings.ubaldo_timezone)).date()
