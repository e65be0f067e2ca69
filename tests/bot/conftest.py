import pytest

from bot import fetching
from bot.web import links
from tests.rig.people import Trattoria
from tests.rig.web import Web


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """On a slow machine a "one moment" would come before any answer."""
    monkeypatch.setattr(fetching, "_PATIENCE_SECONDS", 600)


@pytest.fixture(autouse=True)
def web(monkeypatch):
    """No test reaches the real web: links lead into this one, and barcodes are looked up nowhere."""
    monkeypatch.setenv("UBALDO_OFF_URL", "off")
    monkeypatch.setattr(links, "fetch", (web := Web()).fetch)
    return web


@pytest.fixture
async def stocked(trattoria, anna):
    """Anna has six foods, and adding them is no longer the topic."""
    await anna.say("/add 1 l di latte, 500 g di pollo, 6 uova, 1 kg di riso, 500 g di broccoli, 300 g di olive")
    await trattoria.wait(hours=1)


@pytest.fixture
async def dana(fake_store):
    return (await Trattoria(fake_store).start(ubaldo_timezone="America/Chicago")).person("Dana", "en")
