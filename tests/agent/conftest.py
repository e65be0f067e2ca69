import pytest

from agent.lazy_agents import LazyAgents
from tests.rig.provider import Provider


@pytest.fixture
async def provider():
    async with Provider().serving() as provider:
        yield provider


@pytest.fixture
async def use(trattoria):
    """Gives the bot a real connection to the model of a `ModelChoice`."""

    def use(choice):
        trattoria.app.agents = LazyAgents(trattoria.store, choice)

    yield use
    await trattoria.app.agents.close()


@pytest.fixture
def gemini(provider, use):
    use(provider.choice())
    return provider
