"""The metrics and alarms that come of model calls and audits."""

from agent.model.budget import ModelUsed, Trouble
from agent.ticket import Audited
from bot.feature import Feature
from bot.monitoring import metrics
from bot.turn import Turn

feature = Feature()


@feature.hears(ModelUsed)
async def count_the_call(turn: Turn, used: ModelUsed) -> None:
    if used.replayed:
        return
    metrics.MODEL_CALLS.labels(used.role, used.trouble or "ok").inc()
    metrics.MODEL_SECONDS.labels(used.role).observe(used.seconds)
    metrics.MODEL_TOKENS.labels(used.role, "in").inc(used.tokens_in)
    metrics.MODEL_TOKENS.labels(used.role, "out").inc(used.tokens_out)
    if used.trouble in (Trouble.KEY, Trouble.QUOTA, Trouble.RETIRED):
        turn.app.alarms.sound(f"model_{used.trouble}")


@feature.hears(Audited)
async def count_the_audit(_: Turn, audited: Audited) -> None:
    metrics.AUDITS.labels("passed" if audited.passed else "failed").inc()
