"""Check the settings, the store, the token and the model."""

import logging
from argparse import Namespace
from contextlib import suppress

from telegram.error import TelegramError

from bot import console
from bot.markup import Html, join
from bot.opening import open_store, open_telegram
from bot.server_settings import ServerSettings
from bot.settings import Settings, read
from kitchen.value import Refusal
from storage import aside, health
from storage.store import FORMAT


async def run(_: Namespace, settings: Settings) -> int:
    words, failed = console.words(), False
    console.start_logging(logging.CRITICAL)
    read(ServerSettings)
    console.tell(words("console.doctor.ok", what=words("console.doctor.settings")))
    checks = (
        (_store, None),
        (_telegram, None if settings.telegram_bot_token else "console.doctor.no_token"),
        (_model, None if settings.model else "console.no_model"),
    )
    for check, why_not in checks:
        try:
            line = (
                words("console.doctor.skipped", what=words(why_not))
                if why_not
                else words("console.doctor.ok", what=await check(settings))
            )
        except Refusal as refusal:
            line, failed = words("console.doctor.failed", what=words.refusal(refusal)), True
        console.tell(line)
    return int(failed)


async def _store(settings: Settings) -> Html:
    words = console.words()
    async with open_store(settings) as store:
        await health.probe(store)
        found = await health.examine(store)
        warnings = [words(risk) for risk in await health.risks(store)]
        if kept := await aside.entries(store):
            warnings.append(words("console.doctor.aside", count=len(kept)))
    if found.nearly_full:
        warnings.append(words("store.alarm.memory"))
    return _warned(words("console.doctor.store", server=found.server, format=FORMAT), warnings)


async def _telegram(settings: Settings) -> Html:
    words, warnings = console.words(), []
    async with open_telegram(settings) as api:
        with suppress(TelegramError):
            hook = await api.call("getWebhookInfo")
            if hook.get("pending_update_count") and (why := hook.get("last_error_message")):
                warnings.append(words("console.doctor.webhook", why=why))
        return _warned(words("console.doctor.telegram", username=api.me.username), warnings)


def _warned(line: Html, warnings: list[Html]) -> Html:
    return join([line, *(console.words()("console.doctor.warning", what=warning) for warning in warnings)])


async def _model(settings: Settings) -> Html:
    from agent.models import probe

    assert settings.model
    used = await probe(settings.model)
    if used.trouble:
        raise Refusal(f"console.doctor.{used.trouble}", model=settings.model.name)
    return console.words()("console.doctor.model", model=settings.model.name, seconds=round(used.seconds, 1))
