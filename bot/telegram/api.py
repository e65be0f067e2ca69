"""The Bot API, through python-telegram-bot's `Bot`."""

import warnings
from datetime import timedelta
from typing import Any

from telegram import Bot
from telegram.error import InvalidToken, NetworkError, RetryAfter, TelegramError
from telegram.request import BaseRequest
from telegram.warnings import PTBDeprecationWarning, PTBUserWarning

from bot.telegram.updates import User
from kitchen.value import Refusal


class Api:
    """Calls and answers stay plain JSON: that is how they are stored, and one odd update cannot spoil a whole poll."""

    me: User

    def __init__(self, token: str, url: str, transport: BaseRequest) -> None:
        warnings.filterwarnings("ignore", "Please use 'Bot\\.", PTBUserWarning)
        warnings.filterwarnings("ignore", ".*`retry_after` will be of type", PTBDeprecationWarning)
        self._url, self._transport = url, transport
        self.bot = Bot(token, f"{url}/bot", f"{url}/file/bot", request=transport, get_updates_request=transport)

    async def open(self) -> None:
        """Refuses a wrong token or address. The library's own error would print the token."""
        await self._transport.initialize()
        try:
            self.me = User.model_validate(await self.call("getMe"))
        except InvalidToken:
            raise Refusal("console.wrong_token") from None
        except (TelegramError, ValueError) as error:
            kind = "console.telegram_unreachable" if isinstance(error, NetworkError) else "console.not_telegram"
            raise Refusal(kind, url=self._url) from None

    async def close(self) -> None:
        await self._transport.shutdown()

    async def call(self, method: str, /, read_timeout: float = 15, **parameters: Any) -> Any:
        given = {name: value for name, value in parameters.items() if value is not None}
        return await self.bot.do_api_request(method, given, read_timeout=read_timeout)

    async def download(self, file_id: str) -> bytes:
        return bytes(await (await self.bot.get_file(file_id)).download_as_bytearray(read_timeout=60))


def seconds_to_wait(flood: RetryAfter) -> float:
    wait = flood.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
