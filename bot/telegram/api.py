"""Opening python-telegram-bot's `Bot` on a transport of ours."""

import warnings
from datetime import timedelta
from typing import Any

from telegram import Bot
from telegram.error import InvalidToken, NetworkError, RetryAfter, TelegramError
from telegram.request import BaseRequest
from telegram.warnings import PTBDeprecationWarning, PTBUserWarning

from bot.telegram.updates import KINDS
from kitchen.value import Refusal


async def open_bot(token: str, url: str, transport: BaseRequest) -> Bot:
    """Refuses a wrong token or address, in words that do not hold the token, as the library's own error does."""
    warnings.filterwarnings("ignore", "Please use 'Bot\\.getUpdates", PTBUserWarning)
    warnings.filterwarnings("ignore", ".*`retry_after` will be of type", PTBDeprecationWarning)
    bot = Bot(token, f"{url}/bot", f"{url}/file/bot", request=transport, get_updates_request=transport)
    try:
        await bot.initialize()
    except InvalidToken:
        raise Refusal("console.wrong_token") from None
    except NetworkError as error:
        kind = "untrusted" if "CERTIFICATE_VERIFY_FAILED" in error.message else "unreachable"
        raise Refusal(f"console.telegram_{kind}", url=url, why=error.message) from None
    except (TelegramError, TypeError, AttributeError):
        raise Refusal("console.not_telegram", url=url) from None
    return bot


async def raw_updates(bot: Bot, offset: int | None, seconds: int) -> list[dict[str, Any]]:
    """Long poll, without parsing: `Bot.get_updates` fails a whole batch for one odd update, and logs all its text."""
    asked = {"offset": offset, "timeout": seconds, "allowed_updates": KINDS}
    updates: list[dict[str, Any]] = await bot.do_api_request("getUpdates", asked, read_timeout=seconds + 10)
    return updates


def seconds_to_wait(flood: RetryAfter) -> float:
    wait = flood.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
