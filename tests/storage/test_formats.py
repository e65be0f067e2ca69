"""What each release stored opens whole. A sample is never changed; a new format adds one, with
`python -m tests.storage.test_formats`."""

import asyncio
import gzip
import itertools
import json
import tempfile
from pathlib import Path

import pytest

from storage import embedded
from storage.backup import file, records
from storage.redis.connection import connect
from storage.redis.store import FORMAT
from storage.upgrading import upgrade
from tests.rig.groups import link
from tests.rig.people import Seat, Trattoria

SAMPLES = Path(__file__).with_name("formats")
ANNA = {"id": 11, "is_bot": False, "first_name": "Anna", "language_code": "it"}
MARCO = {"id": 12, "is_bot": False, "first_name": "Marco", "language_code": "it"}
GROUP = {"id": -13, "type": "group", "title": "Casa"}
RECIPE = """Ceci della nonna
Ingredienti per 2:
240 g di ceci
1 zucchina
Preparazione:
Scalda i ceci con la zucchina per 10 minuti."""


def seats(place):
    return Seat(place, ANNA, GROUP), Seat(place, MARCO, GROUP), Seat(place, ANNA, {"id": 11, "type": "private"})


def holds(now, then):
    """Later releases may export more, but nothing less."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(any(holds(one, other) for one in now) for other in then)
    return now == then


def without_restrictions(export):
    """A group's export no longer holds those of its guests."""
    return export | {"guests": [guest | {"restrictions": {}} for guest in export["guests"]]}


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
async def test_what_a_release_stored_opens_whole(real_store, version):
    await records.replace_all(real_store, file.read(SAMPLES / f"{version}.jsonl")[1])
    await upgrade(real_store)
    seen = json.loads((SAMPLES / f"{version}.json").read_text(encoding="utf-8"))
    place = await Trattoria(real_store).start()
    place.telegram.ids = itertools.count(5000)
    anna, marco, alone = seats(place)
    assert holds(await anna.export(), without_restrictions(seen["group"]))
    assert holds(await alone.export(), seen["private"])

    await marco.say("/undo")
    assert (await anna.stock())["egg"] == 12
    card = (await anna.say("/pantry"))[0]
    place.telegram.messages[GROUP["id"], seen["card"]["id"]] = card
    answer = await anna.tap(card, seen["card"]["button"])
    if (await anna.stock())["egg"] == 12:  # an old button may bring a fresh card
        await anna.tap(answer.card)
    assert (await anna.stock()).get("egg", 0) < 12
    assert "polpo" in (await alone.answers(hours=15)).text
    await link(alone, anna)
    assert holds((await alone.export())["guests"], [{"name": "Greta", "restrictions": {"diets": ["gluten_free"]}}])


async def _write_a_sample(store):
    from tests.rig.model import Model, call

    await upgrade(store)
    place = await Trattoria(store).start(Model())
    anna, marco, alone = seats(place)
    place.model.will("ubaldo", call("remember", key="home_city", value="Viareggio", category="personal"))
    for words in ("Abito a Viareggio da una vita", "/allergy sedano", "ricordami domani alle 8 di scongelare il polpo"):
        await alone.say(words)
    await place.start()
    await marco.say("/diet vegetariano")
    for words in (
        "/add 12 uova, 2 zucchine, 1/3 l di latte scadenza 20/03/2026 1,20 €, rosmarino, 2 barattoli di ceci",
        "/add 1 vasetto di bagnetto della nonna, 500 g di spaghetti",
        "/label bagnetto della nonna: acciughe, prezzemolo",
        "/guest Greta, senza glutine",
        "/freeze 1 zucchina",
        "/waste 100 ml di latte",
        "/buy 1 kg di patate, detersivo",
        "/minimum 4 uova",
        "/settings 30 minuti",
        "/plan 3",
    ):
        await anna.say(words)
    await anna.tap((await anna.say(f"Ubaldo, {RECIPE}")).card)
    card = (await anna.say("/cook uova")).card
    await marco.say("/use 2 uova")
    seen = {"group": await anna.export(), "private": await alone.export()}
    seen["card"] = {"id": card.id, "button": card.button("success")}
    (SAMPLES / f"{FORMAT}.json").write_text(json.dumps(seen, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    file.write(sample := SAMPLES / f"{FORMAT}.jsonl", await records.snapshot(store), place.now)
    sample.write_bytes(gzip.decompress(sample.read_bytes()))


if __name__ == "__main__":
    assert not (SAMPLES / f"{FORMAT}.jsonl").exists()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_write_a_sample(connect(embedded.ensure_server(Path(folder), lambda: None))))
        embedded.release(Path(folder))
