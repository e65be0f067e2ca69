"""ADK's own tools reach the same bot, on the same store."""

from contextlib import asynccontextmanager

import pytest
from google.adk.runners import Runner
from google.genai import types

from agent.lazy_agents import LazyAgents
from agent.model.choice import ModelChoice
from bot import inspection
from bot.adk.ubaldo.agent import root_agent
from bot.app import App
from bot.telegram.api import open_bot
from tests.rig.model import call

WHO = {"app_name": "ubaldo", "user_id": "user"}


@pytest.fixture
async def runner(trattoria, model, monkeypatch):
    @asynccontextmanager
    async def local_app(_, terminal):
        bot = await open_bot("0:terminal", "terminal:", terminal)
        agents = LazyAgents(trattoria.store, ModelChoice(), model)
        yield App(trattoria.app.settings, trattoria.store, bot, agents, "terminal")

    monkeypatch.setattr(inspection, "local_app", local_app)
    monkeypatch.setattr(inspection, "login_name", lambda: "Anna")
    monkeypatch.setattr(inspection, "terminal_bot", type(inspection.terminal_bot)())
    return Runner(app_name="ubaldo", agent=root_agent, session_service=inspection.TerminalSessions())


async def say(runner, session, text):
    message = types.Content(role="user", parts=[types.Part(text=text)])
    return [event async for event in runner.run_async(user_id="user", session_id=session.id, new_message=message)]


async def test_a_recipe_is_shown_with_its_steps_and_a_plain_yes_confirms_it(runner, model):
    session = await runner.session_service.create_session(**WHO)
    await say(runner, session, "/add 6 uova")
    model.will("ubaldo", call("propose_dinner"))
    events = await say(runner, session, "Che appetito mi è venuto a vederti")
    assert {"ubaldo", "chef", "nutritionist"} <= {event.author for event in events}
    assert "Frittata" in events[-1].content.parts[0].text
    await say(runner, session, "sì")
    assert "4 " in (await say(runner, session, "/pantry"))[-1].content.parts[0].text


async def test_the_state_is_the_terminals_and_a_new_session_is_a_new_dinner(runner, model):
    sessions = runner.session_service
    first = await sessions.create_session(**WHO)
    await say(runner, first, "siamo in sei")
    assert len(await say(runner, first, "Mia nonna era di Nantes")) == 1
    assert (await sessions.get_session(**WHO, session_id=first.id)).state["tonight"]["diners"] == 6
    stored = await inspection.TerminalSessions().get_session(**WHO, session_id=first.id)
    assert [event.author for event in stored.events] == ["user", "ubaldo"] * 2
    assert "tonight" not in (await sessions.create_session(**WHO)).state
