"""An export comes back whole, or what stays behind is named."""

import json
import random

import pytest

from tests.rig.groups import link
from tests.storage.test_formats import SAMPLES, holds

RELEASED = json.loads((SAMPLES / "1-whole.json").read_text(encoding="utf-8"))["exports"]
LIFE = (
    "/add 12 eggs, 1 l milk £1.20, 500 g peas in the freezer",
    "/add 1/3 courgette, rosemary, 1 jar granny's relish",
    "/add 200 g bacon, 1 kg rice",
    "granny's relish contains anchovies and parsley",
    "/use 1 egg",
    "/waste 100 g rice",
    "/undo",
    "/open milk",
    "/freeze bacon",
    "/leftovers 2 portions of soup",
    "/buy soap, 2 kg apples",
    "/minimum 6 eggs",
    "/allergy sesame, kiwi",
    "/diet vegetarian",
    "call me Nina",
    "remember that my team is Genoa",
    "my son Zebedee is allergic to peanuts",
    "/guest Greta coeliac",
    "/remind in 30 days call the plumber",
    "/remind every Friday at 8 bins",
    "frittata on Saturday",
    "/plan 2 days",
    "/note 9",
    "/settings 2 pans",
    "/settings time zone Europe/London",
)
LOCAL = {"id", "chat", "topic", "number", "entry", "undoes", "message", "members"}
WHOLE = "The rest of the export is in."


async def bring(seat, export):
    shown = await seat.say(document=seat.upload(json.dumps(export).encode(), file_name="ubaldo.json"))
    if again := shown[-1].button("again"):
        shown = await seat.tap(shown[-1], again)
    return await seat.tap(shown.card)


def portable(value):
    """Without what depends on where it is kept or on the language, and in no order."""
    if isinstance(value, dict):
        local = LOCAL | {"name"} if "food" in value else LOCAL
        return {
            key: portable(one) for key, one in value.items() if key not in local and (key, type(one)) != ("person", str)
        }
    return sorted(map(portable, value), key=str) if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(6))
async def test_whatever_was_lived_comes_back_whole_and_only_once(trattoria, seed):
    chance = random.Random(seed)
    old, new = trattoria.person("Anna", "en"), trattoria.person("Anna", "en")
    for words in [words for words in LIFE if not seed or chance.random() < 0.6]:
        await old.say(words)
        await trattoria.wait(hours=chance.choice((0, 1, 9)))
    mine = await old.export()
    assert seed or all(mine["person"][part] for part in ("name", "preferences", "tasks"))
    assert WHOLE in (await bring(new, mine)).text
    theirs = await new.export()
    assert portable(theirs | {"ledger": theirs["ledger"][:-1]}) == portable(mine)
    assert WHOLE in (await bring(new, mine)).text
    assert portable(await new.export()) == portable(theirs)
    await bring(old, mine)
    assert portable(await old.export()) == portable(mine)


async def test_a_later_export_adds_only_the_lots_that_are_new(trattoria, anna):
    await anna.say("/add 6 uova, 1 l di latte")
    await bring(marco := trattoria.person("Marco"), await anna.export())
    await marco.say("/use 1 l di latte")
    await anna.say("/use 2 uova")
    await anna.say("/add 1 kg di riso")
    await bring(marco, await anna.export())
    assert await marco.stock() == {"egg": 6, "rice": 1000}


async def test_replace_puts_back_what_has_gone_since_ones_own_export(anna):
    await anna.say("/add 6 uova, 1 l di latte")
    export = await anna.export()
    await anna.say("/use 6 uova, 1 l di latte")
    card = (await anna.say(document=anna.upload(json.dumps(export).encode(), file_name="ubaldo.json"))).card
    await anna.tap(card, "Sostituisci")
    assert (await anna.export())["pantry"] == export["pantry"]


async def test_reminders_ring_in_the_new_chat_unless_the_import_is_undone(trattoria, anna):
    await anna.say("/remind domani alle 8 chiama l'idraulico")
    await anna.say("/remind ogni giorno alle 9 pillola")
    export, marco, luca = await anna.export(), trattoria.person("Marco"), trattoria.person("Luca")
    await bring(marco, export)
    await bring(marco, export)
    await luca.tap((await bring(luca, export))[-1], "Annulla")
    before = len(luca.shown)
    assert sorted(one.text for one in await marco.answers(hours=15))[1] == "⏰ pillola"
    assert sum("idraulico" in one.text for one in marco.shown) == 1
    assert "pillola" in (await marco.answers(days=1)).text
    assert len(luca.shown) == before


async def test_an_import_adds_restrictions_and_drops_none(trattoria, anna):
    marco = trattoria.person("Marco")
    for seat, allergy, diet in ((anna, "uova", "vegetariano"), (marco, "sesamo", "vegano")):
        for words in (f"/allergy {allergy}", f"/diet {diet}", f"mio figlio Leo è allergico a {allergy}"):
            await seat.say(words)
    await bring(marco, await anna.export())
    export = await marco.export()
    [leo], mine = export["guests"], export["person"]["restrictions"]
    assert sorted(mine["allergens"]) == sorted(leo["restrictions"]["allergens"]) == ["eggs", "sesame"]
    assert sorted(mine["diets"]) == ["vegan", "vegetarian"]


async def test_the_history_is_shown_and_counted_but_cannot_be_undone(trattoria):
    old, new = trattoria.person("Anna", "en"), trattoria.person("Nina", "en")
    for words in ("/add 1 kg rice £4", "/use 300 g rice", "/waste 100 g rice", "/waste 200 g rice", "/undo"):
        await old.say(words)
    await trattoria.wait(days=1)
    await bring(new, await old.export())
    assert (await new.say("/report")).text == (await old.say("/report")).text
    assert (await old.say("/history")).text in (await new.say("/history")).text
    await new.say("/undo")
    await new.say("/undo")
    export = await new.export()
    assert (export["pantry"], [entry["reason"] for entry in export["ledger"]]) == ([], ["counted", "undone"])


async def test_being_forgotten_reaches_the_history_that_was_brought(trattoria, anna):
    await anna.say("/add 6 uova")
    await bring(new := trattoria.person("Nina"), await anna.export())
    await new.tap((await new.say("/forget"))[-1], "danger")
    assert [entry["name"] for entry in (await new.export())["ledger"]] == ["", ""]


async def test_one_undo_takes_back_every_section_of_an_export(trattoria):
    old, new = trattoria.person("Anna", "en"), trattoria.person("Nina", "en")
    for words in LIFE:
        await old.say(words)
    before = await new.export()
    await new.tap((await bring(new, await old.export()))[-1], "Undo")
    after = await new.export()
    assert [entry["reason"] for entry in after["ledger"]] == ["counted", "undone"]
    assert after | {"ledger": []} == before


async def test_memories_come_back_and_go_with_an_undo(trattoria, model, anna):
    await anna.say("Ai miei tempi si pescava a Viareggio col nonno")
    done = await bring(new := trattoria.person(), export := await anna.export())
    assert "il filo dei discorsi" in done.text
    assert (await new.export())["conversations"][0]["memories"] == export["conversations"][0]["memories"] != []
    await new.tap(done[-1], "Annulla")
    assert (await new.export())["conversations"][0]["memories"] == []


async def test_what_cannot_be_restored_is_named(trattoria):
    old, new = trattoria.person("Anna", "en"), trattoria.person("Nina", "en")
    for words in ("/add 6 eggs", "/buy 3 lemons", "we are 5 tonight", "frittata on Saturday"):
        await old.say(words)
    await new.say("/buy 1 lemon")
    export = await old.export() | {"cellar": ["Barolo"], "members": ["Anna", "Nina"]}
    export["person"]["shoe"], export["pantry"][0]["brand"] = 38, "Coop"
    said = (await bring(new, export)).text
    for part in ("“cellar”", "(shoe)", "(brand)", "the shopping list", "that evening", "the members Anna,"):
        assert part in said
    assert said.count("•") == 7  # with the eggs


@pytest.mark.parametrize(
    "damage",
    [
        {"restrictions": {"allergens": ["egs"]}},
        {"tasks": [{"text": "a", "number": 1, "chat": 1, "due": "2026-04-01T08:00:00"}]},
        {
            "tasks": [
                {"text": "a", "number": 1, "chat": 1, "repeat": {"start": "2026-01-01", "at": "08:00", "weekdays": [9]}}
            ]
        },
    ],
)
async def test_a_damaged_section_is_named_and_nothing_is_taken(trattoria, anna, damage):
    await anna.say("/add 6 uova")
    marco = trattoria.person("Marco")
    assert "«person»" in (await bring(marco, await anna.export() | {"person": damage})).text
    assert await marco.stock() == {}


@pytest.mark.parametrize("export", [one["export"] for one in RELEASED])
async def test_an_export_of_the_first_release_imports(anna, export):
    await bring(anna, export)
    mine = await anna.export()
    for part in ("pantry", "shopping", "recipes", "labels", "minimums"):
        assert portable(mine[part]) == portable(export[part])
    assert [(one["name"], one["restrictions"]) for one in mine["guests"]] == [
        (one["name"], one["restrictions"]) for one in export["guests"]
    ]
    assert portable(mine["ledger"][: len(export["ledger"])]) == portable(export["ledger"])
    assert holds(portable(mine["person"]), portable(export["person"]))  # a later release may add keys


async def test_a_groups_export_holds_no_restriction_and_its_import_says_so(trattoria, anna):
    at_home, _ = await trattoria.group(anna, trattoria.person("Marco"))
    await link(anna, at_home)
    await at_home.say("/guest Greta celiaca")
    await anna.say("mio figlio Leo è allergico alle arachidi")
    public, private = await at_home.export(), json.dumps(await anna.export())
    assert [guest["name"] for guest in public["guests"]] == ["Greta", "Leo"]
    for word in ("gluten_free", "peanuts"):
        assert (word in private, word in json.dumps(public)) == (True, False)
    assert "diete e allergie" in (await bring(trattoria.person("Luca"), public)).text


async def test_a_private_export_sent_to_a_group_protects_it_and_tells_it_nothing(trattoria, anna):
    for words in ("/allergy sesamo", "/remind domani alle 8 il dottore", "mio figlio Leo è allergico alle arachidi"):
        await anna.say(words)
    nina = trattoria.person("Nina")
    [at_home] = await trattoria.group(nina)
    file = at_home.upload(json.dumps(await anna.export()).encode(), file_name="ubaldo.json")
    done = await at_home.tap((await at_home.say(document=file, caption="/import")).card)
    assert "mandami il file in privato" in done.text
    await at_home.say("/table")
    await trattoria.wait(days=1)
    assert not [
        one.text for one in at_home.shown if any(word in one.text for word in ("dottore", "sesamo", "arachidi"))
    ]
    assert (await nina.export())["person"]["restrictions"]["allergens"] == ["sesame"]
