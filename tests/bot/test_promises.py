"""Nothing that `tests/promised.toml` lists has gone."""

import gzip
import inspect
import json
import pkgutil
import tomllib
from pathlib import Path

import pytest
from aiohttp.test_utils import make_mocked_request
from prometheus_client import generate_latest

from agent.tools.generated import all_tools
from bot import cli
from bot.feature import all_features, command_ids
from bot.monitoring import metrics
from bot.server_settings import ServerSettings
from bot.serving.routes import routes
from bot.serving.webhook import Webhook
from bot.settings import FromEnvironment
from kitchen.understanding.readers import all_readers
from storage.backup import file

PROMISED = tomllib.loads((Path(__file__).parents[1] / "promised.toml").read_text(encoding="utf-8"))


def still_takes(function, promised):
    """The promised arguments in their order, and no new one without a default."""
    if hasattr(function, "model_rebuild"):
        function.model_rebuild()  # a value has no signature until it is first used
    now = {name: one for name, one in inspect.signature(function).parameters.items() if name != "self"}
    by_position = [name for name, one in now.items() if one.kind is not one.KEYWORD_ONLY]
    in_order = [name for name in promised if name in by_position]
    needed = {name for name, one in now.items() if one.default is one.empty and one.kind is not one.VAR_KEYWORD}
    return needed <= set(promised) <= now.keys() and by_position[: len(in_order)] == in_order


def test_every_command_line_is_understood():
    parser = cli._parser()
    assert all(parser.parse_args(line.split()).run for line in PROMISED["command_lines"])


def test_every_variable_is_read():
    all_features()
    read = {name.upper() for kind in FromEnvironment.__subclasses__() for name in kind.model_fields}
    assert set(PROMISED["variables"]) - read == set()


def test_every_command_and_its_twin_reach_one_handler():
    ids, handlers = command_ids(), all_features().commands | all_readers().commands
    assert [name for name, twin in PROMISED["commands"].items() if handlers[ids[name]] is not handlers[ids[twin]]] == []


def test_timers_that_are_already_set_still_have_a_handler():
    assert set(PROMISED["kept"]["timers"]) - all_features().timers.keys() == set()


@pytest.mark.parametrize("route", PROMISED["routes"])
async def test_every_route_is_served(trattoria, route):
    site = routes(trattoria.app, ServerSettings.model_construct(), Webhook(trattoria.app, "https://bot.invalid", None))
    assert (await site.router.resolve(make_mocked_request(*route.split()))).http_exception is None


def test_every_metric_is_shown_with_its_labels():
    labels = {one._name: list(one._labelnames) for one in vars(metrics).values() if hasattr(one, "_labelnames")}
    shown = generate_latest().decode()
    for name, promised in PROMISED["metrics"].items():
        assert f"# TYPE {name} " in shown
        assert labels[name.removesuffix("_total")] == promised


def test_the_model_has_every_tool():
    tools = {tool.name: tool.schema()["properties"].keys() for tool in all_tools()}
    assert [name for name, promised in PROMISED["tools"].items() if not tools[name] >= set(promised)] == []


async def test_an_export_has_every_section_and_field(anna):
    await anna.say("/add 6 uova")
    await anna.say("/buy 1 kg di patate")
    export = await anna.export()
    assert export["format"] == 1
    assert export.keys() >= set(PROMISED["export"]["sections"])
    assert export["pantry"][0].keys() & export["shopping"][0].keys() >= set(PROMISED["export"]["row"])


def test_a_backup_begins_with_its_heading(tmp_path, trattoria):
    file.write(path := tmp_path / "backup.jsonl.gz", [], trattoria.now)
    assert json.loads(gzip.decompress(path.read_bytes())).keys() >= set(PROMISED["backup"]["heading"])


def test_adk_finds_the_agent():
    assert pkgutil.resolve_name("bot.adk.ubaldo.agent:root_agent").name == "ubaldo"


def test_every_python_name_is_called_as_it_was():
    found = {name: pkgutil.resolve_name(name) for name in PROMISED["python"]}
    assert [name for name, given in PROMISED["python"].items() if given and not still_takes(found[name], given)] == []


def test_a_signature_may_grow_and_nothing_else():
    assert still_takes(lambda food, today, place=None: None, ["food", "today"])
    assert not still_takes(lambda food, today, place: None, ["food", "today"])
    assert not still_takes(lambda today, food: None, ["food", "today"])
    assert not still_takes(lambda food, day=None: None, ["food", "today"])
