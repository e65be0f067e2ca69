"""Hold the calls that Ubaldo makes, and the fields that he reads, against the Bot API's description.

    python -m benchmarks.bot_api api.json [TEST ...]

The file is `api.json` of github.com/PaulSonOfLars/telegram-bot-api-spec. Methods and parameters are read from the
source, and their values from the calls of the tests. A method that no test calls counts as a fault.
"""

import argparse
import ast
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from types import NoneType
from typing import get_args, get_origin
from unittest.mock import patch

import pytest
from pydantic import BaseModel
from telegram import InputFile

from bot.telegram import updates
from tests.rig.telegram import Telegram, visible

ROOT = Path(__file__).parents[1]
SCALARS = {"String": str, "Integer": int, "Boolean": bool, "Float": float, "InputFile": InputFile}
SENDERS = ("call", "post", "Letter")
OUR_OWN = {"method", "parameters", "tag", "attachment", "chat", "read_timeout"}  # arguments of those, never sent
ANSWERS = {  # what is read of an answer without a model
    "ChatMemberAdministrator": "user",
    "Message": "message_id",
    "Update": "update_id",
    "WebhookInfo": "url",
}


class Description:
    def __init__(self, path):
        spec = json.loads(path.read_text(encoding="utf-8"))
        self.version, self.methods, self.types = spec["version"], spec["methods"], spec["types"]

    def fields(self, name):
        return {field["name"]: field for field in (self.methods | self.types)[name].get("fields", ())}

    def faults_of_object(self, name, given):
        fields = self.fields(name)
        yield from (f"{name}.{key} is missing" for key, one in fields.items() if one["required"] and key not in given)
        for key, value in given.items():
            if key not in fields:
                yield f"{name}.{key} is unknown"
                continue
            yield from min(
                (list(self._of_type(f"{name}.{key}", kind, value)) for kind in fields[key]["types"]), key=len
            )
            if key in ("text", "caption") and isinstance(value, str):
                value = visible(value, given.get("parse_mode"))
            yield from (f"{name}.{key} {fault}" for fault in beyond_limits(value, fields[key]["description"]))

    def _of_type(self, where, kind, value):
        if kind.startswith("Array of ") and isinstance(value, list):
            for item in value:
                yield from self._of_type(where, kind.removeprefix("Array of "), item)
        elif kind not in SCALARS and kind in self.types and isinstance(value, dict):
            yield from self.faults_of_object(kind, value)
        elif (str if isinstance(value, str) else type(value)) is not SCALARS.get(kind):
            yield f"{where} is {type(value).__name__}, not {kind}"

    def faults_of_reading(self, model, kind, seen):
        """Each field must be in Telegram's type, be of the same kind, and have a default unless it always comes."""
        if (model, kind) in seen:
            return
        seen.add((model, kind))
        variants = [self.fields(one) for one in self.types[kind].get("subtypes", [kind])]
        for name, ours in model.model_fields.items():
            name = ours.alias or name
            theirs = [fields[name] for fields in variants if name in fields]
            if ours.is_required() and sum(field["required"] for field in theirs) < len(variants):
                yield f"{kind}.{name} is relied on, and may not come"
            for field in theirs:
                seen.add((model, name, "found"))
                yield from self._of_annotation(f"{kind}.{name}", ours.annotation, field["types"][0], seen)

    def _of_annotation(self, where, ours, theirs, seen):
        if NoneType in get_args(ours):
            ours = get_args(ours)[0]
        if theirs.startswith("Array of ") and get_origin(ours) is list:
            yield from self._of_annotation(where, get_args(ours)[0], theirs.removeprefix("Array of "), seen)
        elif theirs in self.types and isinstance(ours, type) and issubclass(ours, BaseModel):
            yield from self.faults_of_reading(ours, theirs, seen)
        elif ours not in (object, SCALARS.get(theirs)):
            yield f"{where} is {theirs}, and is read as {ours}"


def beyond_limits(value, description):
    """The description gives its limits in prose."""
    if isinstance(value, str) and (limit := re.search(r"(\d+)-(\d+) (characters|bytes)", description)):
        size = len(value.encode()) if limit[3] == "bytes" else len(value.encode("utf-16-le")) // 2
        if not int(limit[1]) <= size <= int(limit[2]):
            yield f"is not {limit[0]}"
    if (
        isinstance(value, list)
        and (limit := re.search(r"[Aa]t most (\d+)", description))
        and len(value) > int(limit[1])
    ):
        yield f"is not {limit[0]}"
    if "Must be one of" in description and f'"{value}"' not in description:
        yield f"may not be {value!r}"
    if "only lowercase English letters, digits and underscores" in description and re.search("[^a-z0-9_]", value):
        yield f"may not be {value!r}"
    if "Only characters A-Z, a-z, 0-9, _ and -" in description and re.search(r"[^\w-]", value, re.ASCII):
        yield "has a character that is not allowed"


def calls_in_the_source():
    named = defaultdict(set, getFile={"file_id"})  # that one is made by python-telegram-bot
    for path in (ROOT / "bot").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in SENDERS:
                first = [*node.args[:1], *(one.value for one in node.keywords if one.arg == "method")]
                for method in (one.value for arg in first for one in ast.walk(arg) if isinstance(one, ast.Constant)):
                    if re.fullmatch("[a-z]+[A-Z][A-Za-z]+", str(method)):
                        named[method] |= {one.arg for one in node.keywords if one.arg} - OUR_OWN
    return named


def calls_of_the_tests(tests):
    calls, real = [], Telegram.do_request

    async def noting(self, url, method, request_data=None, **rest):
        if "/file/" not in url:
            files = {name: InputFile(b"") for name in request_data.multipart_data} if request_data else {}
            calls.append((url.rpartition("/")[2], (request_data.parameters if request_data else {}) | files))
        return await real(self, url, method, request_data, **rest)

    with patch.object(Telegram, "do_request", noting):
        if pytest.main(["-q", "--tb=line", *tests]):
            sys.exit("The tests failed.")
    return calls


def faults_of_calls(description, named, calls):
    called = {method for method, _ in calls}
    for method, given in calls:
        yield from description.faults_of_object(method, given)
    for method, parameters in named.items():
        if method not in description.methods:
            yield f"{method} is unknown"
        elif method not in called:
            yield f"no test calls {method}"
        else:
            yield from (f"{method}.{name} is unknown" for name in parameters - description.fields(method).keys())


def faults_of_updates(description, models):
    seen = set()
    yield from description.faults_of_reading(updates.Update, "Update", seen)
    for model in models:
        names = (field.alias or name for name, field in model.model_fields.items())
        yield from (f"{model.__name__}.{name} never comes" for name in names if (model, name, "found") not in seen)
    yield from (f"Update.{kind} is unknown" for kind in updates.KINDS if kind not in description.fields("Update"))
    for kind, name in ANSWERS.items():
        if not description.fields(kind)[name]["required"]:
            yield f"{kind}.{name} is relied on, and may not come"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("api", type=Path)
    parser.add_argument("tests", nargs="*", default=["tests/bot", "tests/running"])
    asked = parser.parse_args()

    description, named, calls = Description(asked.api), calls_in_the_source(), calls_of_the_tests(asked.tests)
    models = [one for one in vars(updates).values() if getattr(one, "__module__", "") == updates.__name__]
    for model in models:
        model.model_rebuild()
    faults = Counter([*faults_of_calls(description, named, calls), *faults_of_updates(description, models)])
    print(f"{description.version}: {len(named)} methods in the source, {len(calls)} calls,", end=" ")
    print(f"{sum(len(model.model_fields) for model in models)} fields read, {len(faults)} faults")
    print(*(f"{method} {count}" for method, count in Counter(method for method, _ in calls).most_common()), sep=", ")
    print(*(f"{fault} ({count})" for fault, count in faults.items()), sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
