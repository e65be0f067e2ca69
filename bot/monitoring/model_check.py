"""The model's part of `ubaldo doctor`."""

from dataclasses import replace

from agent.model.budget import Trouble
from agent.model.choice import ModelChoice
from agent.probe import Trial, probe
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from kitchen.value import Refusal


async def check_model(choice: ModelChoice, words: Words) -> tuple[Html, list[Html]]:
    """What works, and warnings. Refuses with the request that failed, what to do, and the provider's own reason."""
    trial, warnings = await probe(choice), []
    if trial.trouble is Trouble.QUOTA and choice.falls_back_to:
        spare = replace(choice, name=choice.falls_back_to)
        if not (second := await probe(spare)).trouble:
            warnings.append(_failure(choice, trial, words))
            choice, trial = spare, second
    if trial.trouble:
        raise Refusal("model.check.failed", why=_failure(choice, trial, words))
    if not trial.called_a_tool:
        warnings.append(words("model.check.no_call"))
    return words("model.check.ok", model=choice.name, seconds=round(trial.seconds, 1)), warnings


def _failure(choice: ModelChoice, trial: Trial, words: Words) -> Html:
    where = words("model.check.where", model=choice.name, step=words(f"model.check.step.{trial.step}"))
    reason = words("model.check.reason", reason=trial.reason) if trial.reason else None
    return join([where, words(f"model.check.trouble.{trial.trouble}"), reason], " ")
