"""Updates that Telegram posts. It is answered once one is stored, and posts it again after any other answer."""

import asyncio
import hashlib
import hmac
import json
import logging
from http import HTTPStatus
from itertools import count

from aiohttp import web
from redis.exceptions import RedisError
from telegram.error import BadRequest, TelegramError

from bot.app import App
from bot.monitoring import metrics
from bot.serving import polling
from bot.telegram.updates import KINDS
from kitchen.value import Refusal

log = logging.getLogger(__name__)

_BEATS_A_CHECK = 30


class Webhook:
    def __init__(self, app: App, url: str, secret: str | None) -> None:
        """With no `secret`, all workers derive the same one from the token, and it changes with the token."""
        self._app, self._url, self._is_set = app, url, False
        self._secret = secret or hmac.new(app.bot.token.encode(), b"webhook", hashlib.sha256).hexdigest()

    async def receive(self, request: web.Request) -> web.Response:
        status = await self._take(request)
        metrics.WEBHOOK_REQUESTS.labels(status.value).inc()
        return web.Response(status=status)

    async def register(self) -> None:
        """Refuses an address that Telegram will not post to. Any other failure is left to `run`."""
        await self._hold_lock()
        try:
            await self._set()
        except BadRequest as refusal:
            raise Refusal("console.bad_webhook", why=refusal.message) from None
        except TelegramError as error:
            log.warning("The webhook was not set, and will be tried again: %s", type(error).__name__)

    async def run(self) -> None:
        """Keep every poller idle while this worker lives, and set the webhook again if one has deleted it."""
        for beat in count(1):
            await asyncio.sleep(polling.POLLER_LOCK_SECONDS / 3)
            await self._hold_lock()
            # The second beat, since a poller's last call may still have been on its way.
            if not self._is_set or beat % _BEATS_A_CHECK == 2:
                try:
                    if not self._is_set or not (await self._app.bot.get_webhook_info(read_timeout=3)).url:
                        await self._set()
                except TelegramError as error:
                    if beat % _BEATS_A_CHECK == 2:
                        log.warning("The webhook could not be set or checked: %s", type(error).__name__)
                        if isinstance(error, BadRequest):
                            self._app.alarms.sound("webhook")

    async def _take(self, request: web.Request) -> HTTPStatus:
        if not is_secret(request.headers.get("X-Telegram-Bot-Api-Secret-Token", ""), self._secret):
            return HTTPStatus.FORBIDDEN
        try:
            update = json.loads(await request.read())
        except web.HTTPRequestEntityTooLarge:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        except (ValueError, RecursionError):
            return HTTPStatus.BAD_REQUEST
        if not isinstance(update, dict) or not isinstance(update.get("update_id"), int):
            return HTTPStatus.BAD_REQUEST
        try:
            await self._app.intake.accept([update])
        except RedisError as error:
            self._app.store.report(error)
            return HTTPStatus.SERVICE_UNAVAILABLE
        return HTTPStatus.OK

    async def _set(self) -> None:
        await self._app.bot.set_webhook(self._url, secret_token=self._secret, allowed_updates=KINDS)
        self._is_set = True

    async def _hold_lock(self) -> None:
        with self._app.store.tolerating_errors():
            milliseconds = int(polling.POLLER_LOCK_SECONDS * 1000)
            await self._app.store.redis.set(polling.poller_lock_key(self._app), "webhook", px=milliseconds)


def is_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
