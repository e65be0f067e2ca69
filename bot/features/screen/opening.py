"""`/web`: the way to the screen, which is only ever sent to the person who asked."""

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo

from bot.access import TERMINAL
from bot.buttons import Button, Link
from bot.feature import Feature
from bot.notices.conversation import Finishing
from bot.notices.people import Forgetting, Unsaying
from bot.reply import Call
from bot.server_settings import ServerSettings
from bot.settings import read
from bot.submission import answers_key
from bot.telegram.outbound import OutboundCall
from bot.turn import Turn
from kitchen.actions.screen import CloseScreens, OpenScreen
from kitchen.value import Refusal
from storage.home import ADDRESS
from storage.records.screens import LINK_LASTS, Screens, Visitor
from storage.records.shopping import SHEET, shopping_list
from storage.redis.keys import key
from storage.request_context import CHAT, Alarm

feature = Feature()

_CATCH_UP = Alarm(timer="screen.catch_up")


@feature.does(OpenScreen)
async def open_screen(turn: Turn, asked: OpenScreen) -> None:
    """The link is no part of the answer, which a group or the model may see."""
    words, server, who = turn.words, read(ServerSettings), turn.caller
    if who.chat == TERMINAL:
        raise Refusal("screen.from_a_terminal")
    if not (url := server.screen_url):
        raise Refusal("screen.not_served")
    if not who.person:
        raise Refusal("screen.who_are_you")
    bot, start = turn.app.bot.link, f"{asked.page}_{'' if who.in_private else turn.home.id}"
    if server.is_a_mini_app and not asked.in_a_browser:
        if not who.in_private and turn.app.bot.bot.has_main_web_app:
            turn.say(words("screen.mini_app"), [[Link(words("screen.button.open"), f"{bot}?startapp={start}")]])
            return
        button = InlineKeyboardButton(words("screen.button.open"), web_app=WebAppInfo(f"{url}/?start={start}"))
        markup = InlineKeyboardMarkup.from_button(button).to_dict()
        message = OutboundCall(method="sendMessage", text=words("screen.mini_app"), reply_markup=markup)
    else:
        until = turn.handled_at + LINK_LASTS
        visitor = Visitor(person=who.person, chat=who.chat, home=turn.home.id, until=until, is_link=True)
        link = f"{url}/#{asked.page}?link={await _screens(turn).admit(visitor)}"  # a browser sends no fragment
        text = words("screen.link", link=link, minutes=LINK_LASTS.seconds // 60)
        message = OutboundCall(method="sendMessage", text=text)
    turn.reply.parts.append(Call(int(who.person), message))
    if not who.in_private:
        again = Button(words("screen.button.mine"), asked, anew=True)
        turn.say(words("screen.sent_in_private"), [[Link(words("screen.button.private"), bot), again]])


@feature.does(CloseScreens)
async def close_screens(turn: Turn, _: CloseScreens) -> None:
    await _screens(turn).close(turn.person_id)
    turn.say(turn.words("screen.closed"))


@feature.hears(Finishing)
async def wake_the_other_lists(turn: Turn, _: Finishing) -> None:
    """A screen is opened from one chat, and the list may be open in another. A turn there brings it up to date."""
    if not turn.job.submission:
        return
    edition = shopping_list(turn.home).edition(with_ticks=True)
    chats = sorted({turn.home.state[ADDRESS].chat, *map(int, turn.home.members)} - {turn.caller.chat})
    for chat, state in zip(chats, await turn.work.hashes(*(key("chat", chat) for chat in chats)), strict=True):
        if state[CHAT].home == turn.home.id and state[SHEET].shown not in ("", edition):
            turn.set_timer(turn.handled_at, _CATCH_UP, chat)


@feature.timer(_CATCH_UP.timer)
async def catch_up(turn: Turn, _: str) -> None:
    """The end of any turn redraws the chat's list."""


@feature.hears(Forgetting)
async def forget(turn: Turn, _: Forgetting) -> None:
    await _screens(turn).close(turn.person_id)
    await forget_the_answers(turn, Unsaying(""))


@feature.hears(Unsaying)
async def forget_the_answers(turn: Turn, _: Unsaying) -> None:
    async for name in turn.work.store.redis.scan_iter(f"{answers_key(turn.person_id)}:*", count=1000):
        turn.work.queue(("DEL", name))


def _screens(turn: Turn) -> Screens:
    return Screens(turn.work, turn.app.bot.id, turn.handled_at)
