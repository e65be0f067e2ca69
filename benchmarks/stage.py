"""Real `ubaldo serve` and `redis-server` processes on loopback, and a Bot API for them to talk to."""

import asyncio
import itertools
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler

_ME = {"id": 42, "is_bot": True, "first_name": "Ubaldo", "username": "ubaldo_bot"}
_SETTINGS = ("UBALDO_", "TELEGRAM_", "GOOGLE_", "OPENAI_", "REDIS_", "OTEL_", "LC_")

UBALDO = (sys.executable, "-m", "bot")

Process = subprocess.Popen[bytes]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


async def until(happened: Callable[[], object], seconds: float = 90) -> float:
    """How long it took."""
    began = time.monotonic()
    while not happened():
        assert time.monotonic() - began < seconds, "waited in vain"
        await asyncio.sleep(0.02)
    return time.monotonic() - began


def _chat(chat: int) -> dict[str, object]:
    return {"id": chat, "type": "private"}


class BotApi:
    """Holds each update until it is confirmed, by an offset or by the webhook's 200."""

    def __init__(self) -> None:
        self.pending: list[dict[str, Any]] = []
        self.said: dict[int, list[str]] = defaultdict(list)
        self.sent_at: list[tuple[float, int]] = []
        self.files: dict[int, bytes] = {}
        self.webhook: dict[str, Any] = {}
        self.trouble: Callable[[str], web.Response | None] = lambda _: None
        self.is_deaf = False
        self.heard: dict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self._ids, self._arrived = itertools.count(1), asyncio.Event()
        self._polls = 0

    def post(self, chat: int, text: str) -> None:
        sender = {"id": chat, "is_bot": False, "first_name": "Anna", "language_code": "en"}
        message = {"message_id": next(self._ids), "date": 1, "chat": _chat(chat), "from": sender, "text": text}
        if text.startswith("/"):
            message["entities"] = [{"type": "bot_command", "offset": 0, "length": len(text.split()[0])}]
        self.pending.append({"update_id": next(self._ids), "message": message})
        self._arrived.set()

    async def say(self, chat: int, text: str) -> str:
        self.heard[chat].clear()
        self.post(chat, text)
        await asyncio.wait_for(self.heard[chat].wait(), 90)
        return self.said[chat][-1]

    async def deliver(self) -> None:
        """Post to the webhook, in order, for as long as there is one."""
        async with aiohttp.ClientSession() as session:
            while True:
                with suppress(aiohttp.ClientError):
                    while self.webhook and self.pending:
                        secret = {"X-Telegram-Bot-Api-Secret-Token": self.webhook["secret_token"]}
                        update = self.pending[0]
                        async with session.post(self.webhook["url"], json=update, headers=secret) as answer:
                            answer.raise_for_status()
                        self.pending = [other for other in self.pending if other is not update]
                await asyncio.sleep(0.05)

    async def handle(self, request: web.Request) -> web.Response:
        method, given = request.match_info["method"], dict[str, Any](await request.post())
        if self.is_deaf:  # longer than any caller waits
            await asyncio.sleep(60)
            return web.Response(status=504)
        if (refusal := self.trouble(method)) is not None:
            return refusal
        result: object = _ME if method == "getMe" else True
        if method == "getUpdates":
            self._polls = mine = self._polls + 1
            self._arrived.set()  # a new poll ends the one that is waiting
            self.pending = [update for update in self.pending if update["update_id"] >= int(given.get("offset", 0))]
            if not self.pending:
                self._arrived.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._arrived.wait(), 2)
            if self.webhook or mine != self._polls:
                return web.json_response({"ok": False, "description": "Conflict"}, status=409)
            result = self.pending[:100]
        elif method in ("setWebhook", "deleteWebhook"):
            self.webhook = given
        elif method == "getWebhookInfo":
            result = {"url": self.webhook.get("url", ""), "has_custom_certificate": False, "pending_update_count": 0}
        elif method in ("sendMessage", "sendDocument", "editMessageText"):
            chat = int(given["chat_id"])
            echo = {"text": given.get("text"), "reply_markup": json.loads(given.get("reply_markup", "null"))}
            result = {"message_id": next(self._ids), "date": 1, "chat": _chat(chat), "from": _ME} | echo
            if method == "sendDocument":
                self.files[chat] = next(part for part in given.values() if isinstance(part, web.FileField)).file.read()
            self.said[chat].append(given.get("text", ""))
            self.sent_at.append((time.monotonic(), chat))
            self.heard[chat].set()
        return web.Response(body=json.dumps({"ok": True, "result": result}).encode())


class Stage:
    def __init__(self, model: Handler | None = None) -> None:
        """`model` answers in Gemini's place."""
        self._model = model

    async def __aenter__(self) -> Self:
        self.tidy, self.telegram = ExitStack(), BotApi()
        self.folder = Path(self.tidy.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (self.folder / "bots.log").touch()
        self.processes: list[Process] = []
        self.site = web.Application(client_max_size=2**26)
        self.site.router.add_post("/bot{token}/{method}", self.telegram.handle)
        if self._model:
            self.site.router.add_post("/{version}/models/{call}", self._model)
        self._runner, port = web.AppRunner(self.site, access_log=None, shutdown_timeout=0.1), free_port()
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port).start()
        self._delivering = asyncio.create_task(self.telegram.deliver())
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)} | {
            "LANG": "C.UTF-8",
            "TELEGRAM_BOT_TOKEN": "424242:not-a-real-token",
            "TELEGRAM_API_URL": f"http://127.0.0.1:{port}",
            "UBALDO_DATA_DIR": str(self.folder / "data"),
            "UBALDO_ACCESS": "open",
            "UBALDO_RATE_LIMITS": "off",
            "UBALDO_OFF_URL": "off",
        }
        if self._model:
            self.env |= {"GOOGLE_API_KEY": "none", "UBALDO_MODEL_URL": f"http://127.0.0.1:{port}"}
        return self

    async def __aexit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            print(f"The end of the bots' log:\n{self.log[-3000:]}", file=sys.stderr)
        for process in reversed(self.processes):
            process.send_signal(signal.SIGCONT)
            process.terminate()
            with suppress(AssertionError):
                await until(lambda: process.poll() is not None, 8)  # noqa: B023
            process.kill()
        self._delivering.cancel()
        await self._runner.cleanup()
        self.tidy.close()

    @property
    def log(self) -> str:
        return (self.folder / "bots.log").read_text()

    def spawn(self, *command: object, log: str = "servers.log", **settings: object) -> Process:
        env = self.env | {name: str(value) for name, value in settings.items()}
        with (self.folder / log).open("ab") as file:
            process = subprocess.Popen(list(map(str, command)), cwd=self.folder, env=env, stdout=file, stderr=file)
        self.processes.append(process)
        return process

    async def bot(self, *command: object, **settings: object) -> Process:
        before = self.log.count("@ubaldo_bot")
        process = self.spawn(*command or (*UBALDO, "serve"), log="bots.log", **settings)
        await until(lambda: self.log.count("@ubaldo_bot") > before or process.poll() is not None)
        await asyncio.sleep(0.5)
        return process

    async def redis(self, port: int, *options: object, folder: Path | None = None) -> Process:
        """With the settings that the docs ask for, unless `options` say otherwise."""
        folder = folder or self.folder / str(port)
        folder.mkdir(exist_ok=True)
        usual = ("--bind", "127.0.0.1", "--port", port, "--dir", folder, "--save", "")
        process = self.spawn("redis-server", *usual, "--appendonly", "yes", "--appendfsync", "always", *options)
        await until(lambda: _listens(port))
        return process


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
