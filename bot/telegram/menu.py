"""The short list of commands that Telegram shows beside the keyboard."""

import logging

from telegram import Bot, BotCommand
from telegram.error import TelegramError

from bot.feature import commands
from bot.rendering.markup import Html, plain
from kitchen.data import LANGUAGES

log = logging.getLogger(__name__)


async def publish_menu(bot: Bot) -> None:
    for language in (None, *LANGUAGES):
        shown = sorted(
            (command for command in commands(language or "en") if command.menu), key=lambda command: command.menu
        )
        menu = [BotCommand(command.name, plain(Html(command.about))) for command in shown]
        try:
            await bot.set_my_commands(menu, language_code=language)
        except TelegramError as error:
            log.warning("The command menu was not set: %s", type(error).__name__)
