"""What every turn and background job of one process shares."""

from collections.abc import Callable
from datetime import datetime

from telegram import Bot

from agent.lazy_agents import LazyAgents
from bot.monitoring.alarms import Alarms
from bot.settings import Settings
from storage.redis.chat_queues import ChatQueues
from storage.redis.store import Store


class Services:
    """`channel` keeps the terminal's queues apart from Telegram's in one store."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        bot: Bot,
        agents: LazyAgents | None,
        channel: str,
        clock: Callable[[], datetime],
    ) -> None:
        self.settings, self.store, self.bot, self.agents, self.clock = settings, store, bot, agents, clock
        self.inbox, self.outbox = (ChatQueues(store, name, channel, bot=bot.id) for name in ("inbox", "outbox"))
        self.alarms = Alarms(store, bot)
