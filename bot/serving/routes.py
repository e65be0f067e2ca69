"""The HTTP side of `serve`: the screen, the webhook, health, readiness and metrics."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from redis.exceptions import RedisError

from bot.app import App
from bot.monitoring import metrics
from bot.screen.site import Screen
from bot.server_settings import ServerSettings
from bot.serving.watch import Watch
from bot.serving.webhook import Webhook, is_secret
from kitchen.value import Refusal

_LARGEST_BODY = 2**20  # an update holds at most a few messages of 4,096 characters


def routes(app: App, settings: ServerSettings, webhook: Webhook | None) -> web.Application:
    token, watch = settings.ubaldo_metrics_token, Watch(app)

    async def health(_: web.Request) -> web.Response:
        return web.Response(text="ok")

    async def ready(_: web.Request) -> web.Response:
        trouble = await watch.trouble()
        return web.Response(text=trouble or "ok", status=HTTPStatus.SERVICE_UNAVAILABLE if trouble else HTTPStatus.OK)

    async def figures(request: web.Request) -> web.Response:
        if token and not is_secret(request.headers.get("Authorization", ""), f"Bearer {token.get_secret_value()}"):
            return web.Response(status=HTTPStatus.UNAUTHORIZED, headers={"WWW-Authenticate": "Bearer"})
        if (webhook or settings.is_a_mini_app) and not token:  # the port is public
            return web.Response(status=HTTPStatus.NOT_FOUND)
        await _measure_queues(app)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    site = web.Application(client_max_size=_LARGEST_BODY)
    site.add_routes([web.get("/health", health), web.get("/ready", ready), web.get("/metrics", figures)])
    if settings.screen_url:
        Screen(app, settings).add_to(site)
    if webhook:
        site.router.add_post("/{path:.*}", webhook.receive)  # a proxy may or may not strip a prefix
    return site


@asynccontextmanager
async def listening(site: web.Application, host: str, port: int) -> AsyncIterator[None]:
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise Refusal("console.cannot_listen", host=host, port=port, why=why) from None
        yield
    finally:
        await runner.cleanup()


async def _measure_queues(app: App) -> None:
    with suppress(RedisError, TimeoutError):
        async with asyncio.timeout(2):
            for name, queues in (("inbox", app.inbox), ("outbox", app.outbox)):
                chats, age = await queues.backlog()
                metrics.QUEUE_CHATS.labels(name).set(chats)
                metrics.QUEUE_AGE.labels(name).set(age)
