"""Ask for the bot's token and the model's key, check each, and write them to .env."""

import asyncio
import getpass
import logging
import os
import re
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from pathlib import Path

from dotenv import dotenv_values, set_key

from agent.model.choice import ModelChoice
from bot import console
from bot.opening import open_telegram
from bot.rendering.markup import Html, join, plain
from bot.settings import Settings, read
from kitchen.value import Refusal

_FILE = Path(".env")
_TOKEN = "TELEGRAM_BOT_TOKEN"
REPLACES = {_TOKEN.lower(): None}  # a wrong one in .env must not keep this command from starting


async def run(_: Namespace, settings: Settings) -> int:
    console.start_logging(logging.CRITICAL)
    words, key = console.words(), "GOOGLE_API_KEY" if ModelChoice(settings.ubaldo_model).is_gemini else "OPENAI_API_KEY"

    async def check_token(pasted: str) -> tuple[str, Html]:
        """@BotFather's whole message will do."""
        token = found[0] if (found := re.search(r"\d+:[\w-]{8,}", pasted, re.ASCII)) else pasted
        async with open_telegram(read(Settings, telegram_bot_token=token)) as bot:
            hint = None if bot.can_read_all_group_messages else words("console.privacy_mode")
            return token, join([words("console.doctor.telegram", username=bot.username), hint])

    async def check_key(pasted: str) -> tuple[str, Html]:
        from bot.monitoring.model_check import check_model

        secret = pasted.removeprefix(f"{key}=").strip("\"' ")
        if not re.fullmatch(r"[!-~]+", secret) or not (
            choice := read(Settings, **REPLACES, **{key.lower(): secret}).model
        ):
            raise Refusal("console.setup.no_key")
        works, warnings = await check_model(choice, words)
        return secret, join([works, *warnings])

    try:
        has_token = await _settle(_TOKEN, check_token)
        await _settle(key, check_key)
    except (OSError, UnicodeError):
        raise Refusal("console.cannot_save", path=_FILE) from None
    console.tell(words("console.setup.ready" if has_token else "console.setup.no_telegram"))
    return 0


async def _settle(name: str, check: Callable[[str], Awaitable[tuple[str, Html]]]) -> bool:
    """Ask until a value passes and is saved, or the answer is empty. Whether the variable then has a value."""
    words, is_set = console.words(), bool(os.environ.get(name) or dotenv_values(_FILE, encoding="utf-8-sig").get(name))
    console.tell(words(f"console.setup.{name.lower()}"))
    while pasted := _hidden_input(plain(words("console.setup.or_keep" if is_set else "console.setup.or_skip"))):
        try:
            value, found = await check(pasted)
        except Refusal as refusal:
            console.tell(words("console.doctor.failed", what=words.refusal(refusal)))
            continue
        await asyncio.to_thread(_save, name, value)
        console.tell(words("console.doctor.ok", what=found))
        if os.environ.get(name, value) not in ("", value):
            console.tell(words("console.doctor.warning", what=words("console.setup.overridden", name=name)))
        return True
    return is_set


def _hidden_input(prompt: str) -> str:
    try:
        return (getpass.getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline()).strip()
    except EOFError:
        return ""


def _save(name: str, value: str) -> None:
    """The file's other lines stay, and only its owner may read it."""
    _FILE.touch(0o600)
    _FILE.write_text(_FILE.read_text("utf-8-sig"), "utf-8")  # Notepad's mark would hide the first name
    set_key(_FILE, name, value, quote_mode="never", follow_symlinks=True)
    _FILE.chmod(0o600)
