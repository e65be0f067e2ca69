"""Open the screen in a browser, with the chat beside it: no token, key or Redis is needed."""

import asyncio
import sys
import webbrowser
from argparse import Namespace

from bot import console
from bot.access import TERMINAL
from bot.app import App
from bot.cli.chat import local_app, login_name
from bot.server_settings import ServerSettings
from bot.settings import Settings, read
from kitchen.value import new_id
from storage.records.screens import LINK_LASTS, Screens, Visitor
from storage.redis.keys import key
from storage.redis.work import Work
from storage.request_context import CHAT

_USUAL_PORT = 8080


async def run(_: Namespace, settings: Settings) -> None:
    """The public addresses are `serve`'s, and lead to Telegram's households."""
    from aiohttp import web

    from bot.screen.chat import BrowserChat
    from bot.screen.site import Screen
    from bot.serving.routes import listening

    server, chat, site = read(ServerSettings), BrowserChat(login_name(), console.language()), web.Application()
    port = server.ubaldo_port or _USUAL_PORT
    here = {"ubaldo_port": port, "ubaldo_webhook_url": None} | (
        {"ubaldo_web_url": None} if server.is_a_mini_app else {}
    )
    server = server.model_copy(update=here)
    server.ubaldo_web_url = server.screen_url or f"http://127.0.0.1:{port}"
    async with local_app(settings, chat) as app:
        Screen(app, server, chat).add_to(site)
        async with listening(site, server.ubaldo_host, port):
            await app.intake.accept(chat.updates_for(f'{{"id": "{new_id() * 2}", "words": "/start"}}'.encode()))
            await app.drain()
            link = f"{server.screen_url}/#pantry?link={await _link(app)}"
            console.tell(console.words()("screen.console", link=link, minutes=LINK_LASTS.seconds // 60))
            if sys.stdout.isatty():
                await asyncio.to_thread(webbrowser.open, link)
            await app.run()


async def _link(app: App) -> str:
    work, now = Work(app.store), app.clock()
    home = (await work.hash(key("chat", TERMINAL)))[CHAT].home
    visitor = Visitor(person=str(TERMINAL), chat=TERMINAL, home=home, until=now + LINK_LASTS, is_link=True)
    token = await Screens(work, app.bot.id, now).admit(visitor)
    await work.commit()
    return token
