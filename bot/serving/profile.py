"""What Telegram shows of him before anyone writes: his description, and the commands beside the keyboard."""

import logging

from telegram import Bot, BotCommand
from telegram.error import TelegramError

from bot.feature import commands
from bot.rendering.markup import Html, plain
from bot.rendering.words import Words
from kitchen.data import LANGUAGES

log = logging.getLogger(__name__)


async def publish_profile(bot: Bot) -> None:
    for language in (None, *LANGUAGES):
        shown = sorted(
            (command for command in commands(language or "en") if command.menu), key=lambda command: command.menu
        )
        menu = [BotCommand(command.name, plain(Html(command.about))) for command in shown]
        words = Words(language or "en")
        try:
            await bot.set_my_commands(menu, language_code=language)
            await bot.set_my_description(plain(words("access.description")), language)
            await bot.set_my_short_description(plain(words("access.short_description")), language)
        except TelegramError as error:
            log.warning("The command menu or the description was not set: %s", type(error).__name__)
