"""Check the settings, the store, the token and the model."""

import logging
from argparse import Namespace

from bot import console
from bot.markup import Html
from bot.opening import open_store, open_telegram
from bot.settings import Settings
from kitchen.value import Refusal
from storage.store import FORMAT


async def run(_: Namespace, settings: Settings) -> int:
    words, failed = console.words(), False
    console.start_logging(logging.CRITICAL)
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
    async with open_store(settings) as store:
        info = await store.redis.info("server")
    server = f"Valkey {info['valkey_version']}" if "valkey_version" in info else f"Redis {info['redis_version']}"
    return console.words()("console.doctor.store", server=server, format=FORMAT)


async def _telegram(settings: Settings) -> Html:
    async with open_telegram(settings) as api:
        return console.words()("console.doctor.telegram", username=api.me.username)


async def _model(settings: Settings) -> Html:
    from agent.models import probe

    assert settings.model
    used = await probe(settings.model)
    if used.trouble:
        raise Refusal(f"console.doctor.{used.trouble}", model=settings.model.name)
    return console.words()("console.doctor.model", model=settings.model.name, seconds=round(used.seconds, 1))
