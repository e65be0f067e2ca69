"""The baseline of `benchmarks.ratios`: the same idea, built as each library's own guide would build it.

python-telegram-bot polls, ADK's Redis service holds the pantry as session state, and a coordinator calls three models
for a dinner. It has no undo, no audit and no memory search, and loses the updates in hand if it is killed.
"""

import os
from collections import Counter

from google.adk.agents import LlmAgent, SequentialAgent
from google.adk.events import Event, EventActions
from google.adk.integrations.redis import RedisSessionService, RedisSessionServiceConfig
from google.adk.models import Gemini
from google.adk.runners import Runner
from google.adk.tools import AgentTool, ToolContext
from google.genai import types
from telegram.ext import Application, CommandHandler, MessageHandler, filters

APP = "plain"


def stocked(pantry: dict[str, int], foods: list[str]) -> dict[str, int]:
    stock = Counter(pantry)
    for amount, _, name in (food.strip().partition(" ") for food in foods):
        stock[name] += int(amount)
    return dict(stock)


def read_pantry(tool_context: ToolContext) -> dict[str, int]:
    """What the household has."""
    return tool_context.state.get("pantry", {})


def record_stock(what: str, foods: list[str], tool_context: ToolContext) -> str:
    """Note foods that were bought, each as '6 eggs'."""
    tool_context.state["pantry"] = stocked(read_pantry(tool_context), foods)
    return what


model = Gemini(model="gemini-flash-latest", base_url=os.environ["UBALDO_MODEL_URL"])
jobs = {
    "chef": "Write a recipe from this pantry: {pantry}",
    "nutritionist": "Add a note on the recipe's balance.",
    "accountant": "Check the recipe against this pantry, and repeat it: {pantry}",
}
team = SequentialAgent(
    name="propose_dinner",
    description="Writes a checked recipe for tonight.",
    sub_agents=[LlmAgent(name=name, model=model, instruction=job) for name, job in jobs.items()],
)
coordinator = LlmAgent(
    name="ubaldo",
    model=model,
    instruction="You are a gruff chef. Keep the pantry with your tools, and read it before you propose a dinner.",
    tools=[read_pantry, record_stock, AgentTool(team)],
)
store = f"{os.environ['REDIS_URL']}?max_connections=1024"  # the default of 100 fails at 100 chats
sessions = RedisSessionService(config=RedisSessionServiceConfig(uri=store))
runner = Runner(app_name=APP, agent=coordinator, session_service=sessions)


async def session_of(update):
    chat = str(update.effective_chat.id)
    where = {"app_name": APP, "user_id": chat, "session_id": chat}
    return await sessions.get_session(**where) or await sessions.create_session(**where)


async def add(update, context):
    session = await session_of(update)
    pantry = stocked(session.state.get("pantry", {}), " ".join(context.args).split(","))
    await sessions.append_event(session, Event(author="user", actions=EventActions(state_delta={"pantry": pantry})))
    await update.message.reply_text(f"Noted: {' '.join(context.args)}")


async def show(update, _):
    pantry = (await session_of(update)).state.get("pantry", {})
    await update.message.reply_text("\n".join(f"{amount} {name}" for name, amount in pantry.items()) or "Empty.")


async def talk(update, _):
    session, message = await session_of(update), types.UserContent(update.message.text)
    events = runner.run_async(user_id=session.user_id, session_id=session.id, new_message=message)
    *_, last = [event async for event in events]
    await update.message.reply_text(last.content.parts[0].text)


async def greet(application):
    print(f"@{application.bot.username} is listening", flush=True)


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"]).post_init(greet)
    application = builder.base_url(f"{os.environ['TELEGRAM_API_URL']}/bot").concurrent_updates(True).build()
    application.add_handlers([CommandHandler("add", add), CommandHandler("pantry", show)])
    application.add_handler(MessageHandler(filters.TEXT, talk))
    application.run_polling()
