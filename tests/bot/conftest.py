import pytest

from bot import fetching
from bot.web import links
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
