"""Run the bot on Telegram."""

import asyncio
import logging
import signal
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial

from telegram.error import TelegramError

from bot import access, console
from bot.app import App
from bot.monitoring import logs, tracing
from bot.opening import open_agents, open_store, open_telegram
from bot.rendering.markup import plain
from bot.runtime.jobs import Fatal, run_daily_jobs
from bot.server_settings import ServerSettings
from bot.serving.polling import Poller
from bot.serving.profile import publish_profile
from bot.serving.warming import warm_up
from bot.serving.watch import Watch
from bot.settings import Settings, read
from storage.redis import health
from storage.redis.work import Conflict

log = logging.getLogger(__name__)

_STORE_PATIENCE_SECONDS = 180  # a new container may wait over a minute for its private network


async def run(_: Namespace, settings: Settings) -> None:
    server = read(ServerSettings)
    as_json = server.ubaldo_log_format == "json" if server.ubaldo_log_format else not sys.stderr.isatty()
    logs.start(logging.getLevelNamesMapping()[server.ubaldo_log_level.upper()], as_json=as_json)
    with tracing.exporting(server):
        async with (
            open_telegram(settings) as bot,
            open_store(settings, patience=_STORE_PATIENCE_SECONDS) as store,
            open_agents(settings, store) as agents,
        ):
            serving = asyncio.create_task(_serve(App(settings, store, bot, agents), server))
            with suppress(NotImplementedError):  # Windows has no SIGTERM to handle
                asyncio.get_running_loop().add_signal_handler(
                    signal.SIGTERM, lambda: serving.cancelling() or serving.cancel()
                )
            with suppress(asyncio.CancelledError):
                await serving
            log.info("Stopped")


async def _serve(app: App, server: ServerSettings) -> None:
    async with AsyncExitStack() as closing:
        intake = await _open_intake(app, server, closing)
        await _introduce(app)
        chores = (partial(job, app) for job in (warm_up, _every_minute))
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(app.keep_running(intake, Watch(app).run, partial(publish_profile, app.bot), *chores))
                tasks.create_task(app.run())
        except* Fatal as fatal:
            raise fatal.exceptions[0] from None


async def _open_intake(app: App, server: ServerSettings, closing: AsyncExitStack) -> Callable[[], Awaitable[None]]:
    if not server.port:
        return Poller(app).run
    from bot.serving.routes import listening, routes
    from bot.serving.webhook import Webhook

    url, secret = server.ubaldo_webhook_url, server.ubaldo_webhook_secret
    webhook = Webhook(app, url, secret.get_secret_value() if secret else None) if url else None
    await closing.enter_async_context(listening(routes(app, server, webhook), server.ubaldo_host, server.port))
    if not webhook:
        return Poller(app).run
    await webhook.register()
    return webhook.run


async def _introduce(app: App) -> None:
    words, username = console.words(), app.bot.username
    console.tell(words("console.serving", username=username))
    if not app.bot.can_read_all_group_messages:
        console.tell(words("console.privacy_mode"))
    if not app.agents:
        console.tell(words("console.no_model"))
    for warning in (await health.examine(app.store)).warnings:
        log.warning("%s", plain(words(warning)))
    try:
        code = await access.owners_code(app.store)
    except Conflict:  # another process has just made it
        code = await access.owners_code(app.store)
    if code:
        console.tell(words("console.owners_link", username=username, code=code))


async def _every_minute(app: App) -> None:
    while True:
        await asyncio.sleep(60)
        await run_daily_jobs(app)
        with suppress(TelegramError):
            await app.bot.get_me()  # Telegram does not tell when privacy mode changes
