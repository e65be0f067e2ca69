import logging

import fakeredis
import pytest

from storage import embedded
from storage.redis.connection import connect
from storage.redis.store import Store
from tests.rig.people import Trattoria


@pytest.fixture
async def fake_store():
    async with fakeredis.FakeAsyncRedis(server=fakeredis.FakeServer(), decode_responses=True) as redis:
        yield Store(redis)


@pytest.fixture(scope="session")
def server_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    yield embedded.ensure_server(folder, lambda: None)
    embedded.release(folder)


@pytest.fixture
async def real_store(server_url, monkeypatch):
    store = connect(server_url)
    await store.redis.config_set("appendfsync", "no")
    monkeypatch.setenv("UBALDO_ACCEPT_DATA_LOSS", "yes")  # or no command would use it now
    await store.redis.flushall()
    yield store
    await store.redis.aclose()


@pytest.fixture(params=["fake_store", "real_store"])
def store(request):
    """For storage tests: fakeredis, and a real server."""
    return request.getfixturevalue(request.param)


@pytest.fixture
async def trattoria(fake_store):
    """The whole bot, with no model until the test asks for `model`."""
    return await Trattoria(fake_store).start()


@pytest.fixture
async def model(trattoria):
    from tests.rig.model import Model

    return (await trattoria.start(Model())).model


@pytest.fixture
def anna(trattoria):
    return trattoria.person()


@pytest.fixture(autouse=True)
def _log_levels():
    """A subcommand sets them for its whole process, which would silence later tests."""
    yield
    for package in ("agent", "bot", "kitchen", "storage"):
        logging.getLogger(package).setLevel(logging.NOTSET)


def pytest_make_parametrize_id(val, argname):
    """An archive holds the time it was made, and parallel workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None
