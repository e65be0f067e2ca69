"""Getting a file from Telegram, and saying so while it takes long."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from redis.exceptions import RedisError
from telegram.error import TelegramError

from bot.telegram.outbound import OutboundCall
from bot.turn import Turn
from kitchen.actions.imports import SentFile
from kitchen.importers.limits import MEGABYTE, MOST_BYTES, check_size
from kitchen.value import Refusal, new_id
from storage.redis.work import Work

_PATIENCE_SECONDS = 1.5


async def download(turn: Turn, file: SentFile) -> bytes:
    check_size(file.size)
    try:
        return bytes(await (await turn.app.bot.get_file(file.id)).download_as_bytearray(read_timeout=60))
    except TelegramError as error:
        if "too big" in error.message.lower():
            raise Refusal("file.too_big", most=MOST_BYTES // MEGABYTE) from None
        raise Refusal("file.not_fetched") from None


@asynccontextmanager
async def showing_progress(turn: Turn, text: str) -> AsyncIterator[None]:
    """A line that appears if the work is slow, and goes when it ends. It cannot wait for the turn's commit."""
    tag, is_shown = new_id(), False

    async def post(outbound: OutboundCall) -> None:
        work = Work(turn.app.store)
        work.queue(turn.app.outbox.push(turn.caller.chat, outbound.but(tag=tag).model_dump_json()))
        with suppress(RedisError):
            await work.commit()

    async def show() -> None:
        nonlocal is_shown
        await asyncio.sleep(_PATIENCE_SECONDS)
        is_shown = True
        turn.job.show_typing(turn.caller)
        await post(
            OutboundCall(
                method="sendMessage", text=text, message_thread_id=turn.caller.topic, disable_notification=True
            )
        )

    showing = asyncio.create_task(show())
    try:
        yield
    finally:
        if is_shown:
            await showing
            await post(OutboundCall(method="deleteMessage"))
        showing.cancel()
