"""Check the settings, the store, the token and the model."""

import logging
import os
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec

from pydantic_settings import DotEnvSettingsSource
from telegram.error import TelegramError

from bot import console
from bot.feature import all_features
from bot.opening import open_store, open_telegram
from bot.rendering.markup import Html, join
from bot.server_settings import ServerSettings
from bot.settings import FromEnvironment, Settings, read
from kitchen.value import Refusal
from storage.redis import dead_letters, health
from storage.redis.store import FORMAT

_EXTRAS = {
    "ubaldo_whisper_model": ("faster_whisper", "importing.whisper_missing"),
    "otel_exporter_otlp_endpoint": ("opentelemetry.exporter.otlp.proto.http", "console.no_traces"),
}


async def run(_: Namespace, settings: Settings) -> int:
    from kitchen.importers import ocr

    words, failed = console.words(), False
    console.start_logging(logging.CRITICAL)
    checks = (
        (_settings, None),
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
    if not (settings.model or ocr.is_installed()):
        console.tell(words("console.doctor.skipped", what=words("importing.ocr_missing")))
    return int(failed)


async def _settings(settings: Settings) -> Html:
    words, warnings = console.words(), []
    all_features()  # some declare settings of their own, which they read only when they first need them
    kinds: set[type[FromEnvironment]] = {ServerSettings, *FromEnvironment.__subclasses__()}
    values = {name: value for kind in sorted(kinds, key=str) for name, value in read(kind)}
    written = {*DotEnvSettingsSource(Settings).env_vars, *(name for name in os.environ if name.startswith("UBALDO_"))}
    if unknown := sorted(name.upper() for name in written if name.lower() not in values):
        warnings.append(words("console.doctor.unknown", names=unknown))
    if not settings.model and settings.model_fields_set & {"ubaldo_model", "ubaldo_model_url", "openai_api_key"}:
        warnings.append(words("console.doctor.half_a_model"))
    for name, (module, why) in _EXTRAS.items():
        if values[name] and not _is_installed(module):
            raise Refusal(why)
    return _warned(words("console.doctor.settings"), warnings)


def _is_installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:  # its parent
        return False


async def _store(settings: Settings) -> Html:
    words = console.words()
    async with open_store(settings) as store:
        await health.probe(store)
        found = await health.examine(store)
        warnings = [words(warning) for warning in found.warnings]
        if kept := await dead_letters.entries(store):
            warnings.append(words("console.doctor.aside", count=len(kept)))
    if found.nearly_full:
        warnings.append(words("store.alarm.memory"))
    return _warned(words("console.doctor.store", server=found.server, format=FORMAT), warnings)


async def _telegram(settings: Settings) -> Html:
    words, warnings = console.words(), []
    async with open_telegram(settings) as bot:
        with suppress(TelegramError):
            hook = await bot.get_webhook_info()
            if hook.pending_update_count and (why := hook.last_error_message):
                warnings.append(words("console.doctor.webhook", why=why))
        if not bot.can_read_all_group_messages:
            warnings.append(words("console.privacy_mode"))
        return _warned(words("console.doctor.telegram", username=bot.username), warnings)


def _warned(line: Html, warnings: list[Html]) -> Html:
    return join([line, *(console.words()("console.doctor.warning", what=warning) for warning in warnings)])


async def _model(settings: Settings) -> Html:
    from bot.monitoring.model_check import check_model

    assert settings.model
    return _warned(*await check_model(settings.model, console.words()))
