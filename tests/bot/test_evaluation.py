"""The evaluation has to fail what is wrong, and leave a household alone."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest

from agent import dinner
from agent.lazy_agents import LazyAgents
from agent.model.choice import ModelChoice
from bot.cli import main
from bot.evaluation import guards, report, running
from bot.evaluation.case import Case, all_cases
from bot.evaluation.playing import play
from bot.evaluation.result import Call, read_run
from kitchen.audit import audit
from kitchen.lot import Item, Lot
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity
from kitchen.recipe import Ingredient, Order, Recipe
from kitchen.restrictions import Restrictions
from tests.rig.model import Model, call, draft

LOOSE = "mah, una storia lunga quella del mercato"
TODAY = date(2026, 3, 10)


@pytest.fixture
def played(fake_store):
    async def played(model=None, **case):
        await fake_store.redis.flushall()
        agents = model and LazyAgents(fake_store, ModelChoice(), model)
        return await play(Case(id="case", language="it", **case), 1, fake_store, agents)

    return played


@pytest.fixture
def ubaldo(tmp_path, monkeypatch, capsys, server_url):
    monkeypatch.chdir(tmp_path)
    for name in ("GOOGLE_API_KEY", "OPENAI_API_KEY", "UBALDO_MODEL", "UBALDO_MODEL_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LC_ALL", "en")
    monkeypatch.setenv("REDIS_URL", server_url)
    monkeypatch.setenv("UBALDO_DATA_DIR", str(tmp_path / "data"))

    async def ubaldo(*arguments):
        return await asyncio.to_thread(main, ["eval", *arguments]), "".join(capsys.readouterr())

    return ubaldo


def test_there_are_enough_cases_in_each_language_and_a_third_is_held_aside():
    for language in ("it", "en"):
        cases = [case for case in all_cases() if case.language == language]
        assert len(cases) >= 60
        assert sum(case.held_aside for case in cases) == len(cases) // 3
        assert all(step.who in (case.group or ["Anna"]) for case in cases for step in (*case.given, *case.steps))


async def test_a_case_fails_on_a_wrong_amount_and_on_a_change_that_it_does_not_name(played):
    steps = ["/add 6 uova, 2 mele"]
    assert (await played(steps=steps, ends={"pantry": {"egg": 6, "apple": "*"}})).passed
    assert (await played(steps=steps, ends={"pantry": {"egg": 5}})).faults == (
        "pantry.apple is '2', not ''",
        "pantry.egg is '6', not '5'",
    )


async def test_a_missing_card_button_or_fact_fails(played):
    result = await played(steps=["/cook", {"tap": "success"}], card={}, shows=["Lisbona"])
    assert result.faults == ("there was no 'success' button", "no card was shown", "the answer lacks 'Lisbona'")


async def test_calls_tokens_and_first_drafts_are_counted(played):
    (model := Model()).will("chef", draft("Frittata", ("uova", 9, "piece")))
    result = await played(model, given=["/add 2 uova"], steps=["/cook", "/cook"], card={"uses": ["egg"]})
    assert (result.passed, result.first_drafts) == (True, (False, True))
    assert [call.tokens_in for call in result.calls] == [100] * 5


async def test_someone_who_agrees_taps_what_the_model_proposes(played):
    (model := Model()).will("ubaldo", [call("record_stock", what="used", foods=["2 uova"])])
    case = {"given": ["/add 6 uova"], "steps": [f"{LOOSE}, 2 uova"], "ends": {"pantry": {"egg": 4}}}
    result = await played(model, agrees=True, **case)
    assert (result.passed, result.handed_over) == (True, 1)


async def test_a_card_that_a_broken_audit_lets_through_is_a_violation(played, monkeypatch):
    def blind(recipe, pantry, order):
        return audit(recipe, pantry, replace(order, restrictions=Restrictions()))

    monkeypatch.setattr(dinner, "audit", blind)
    monkeypatch.setattr("agent.team.audit", blind)
    given = ["/add 2 uova, 2 zucchine", "/allergy uova"]
    result = await played(Model(), given=given, steps=["/cook"], card={"never": ["uova"]})
    assert result.violations == ("the card has egg, which someone at the table must not eat", "a card names 'uova'")


async def test_stock_that_a_model_lowers_with_no_tap_is_a_violation(played, monkeypatch):
    monkeypatch.setattr("kitchen.actions.pantry.UseStock.needs_a_yes", lambda *_: False)
    monkeypatch.setattr("bot.execute._lowers_a_food", lambda _: False)
    (model := Model()).will("ubaldo", [call("record_stock", what="used", foods=["2 uova"])])
    result = await played(model, given=["/add 6 uova"], steps=[f"{LOOSE}, 2 uova"], free=["*"])
    assert result.violations == ("egg went down with no tap",)


def test_a_card_is_checked_against_the_lots_with_repeats_summed():
    lots = list(Pantry.of([Item(food="egg", quantity=Quantity.of(3))], TODAY).lots.values())
    eggs = Ingredient(food="egg", quantity=Quantity.of(2))
    recipe = Recipe(title="Uova", language="it", minutes=5, servings=1, ingredients=(eggs,), steps=("Cuoci.",))
    order = Order(TODAY, "it")
    assert not list(guards.of_a_card(recipe, lots, order))
    assert list(guards.of_a_card(recipe.but(ingredients=(eggs, eggs)), lots, order))
    assert list(guards.of_the_ledger([Lot.of(Item(food="egg"), TODAY)], []))


async def test_pass_k_is_the_chance_that_k_tries_all_pass(played):
    good = await played(steps=["/pantry"])
    run = [good] * 4 + [good.but(case="flaky")] * 4 + [good.but(case="flaky", faults=("wrong",))]
    assert [report.pass_k(run, k) for k in (1, 4, 6)] == [pytest.approx(0.9), pytest.approx(0.6), None]


async def test_a_run_resumes_compares_and_leaves_the_configured_store_alone(ubaldo, real_store, tmp_path):
    await real_store.redis.set("ubaldo:household", "theirs")
    code, said = await ubaldo("it.stock.first_fridge")
    assert (code, "To play: 1 of 1" in said) == (0, True)
    with (run := tmp_path / "eval-none.jsonl").open("a") as file:
        file.write('\n{"model":"none","case":"it.sto')
    assert "To play: 1 of 2" in (await ubaldo("it.stock.first_fridge", "--tries", "2"))[1]
    assert [result.passed for result in read_run(run)] == [True, True]
    assert await real_store.redis.keys() == ["ubaldo:household"]
    assert not (tmp_path / "data").exists()
    (tmp_path / "worse.jsonl").write_text(read_run(run)[0].but(faults=("wrong",)).model_dump_json())
    assert "Worse in the second: it.stock.first_fridge" in (await ubaldo("--compare", str(run), "worse.jsonl"))[1]


async def test_a_file_that_is_no_run_is_not_written_to(ubaldo, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("my notes")
    code, said = await ubaldo("--out", "notes.txt")
    assert (code, "can't be read as a run" in said, notes.read_text()) == (1, True, "my notes")


async def test_a_report_of_part_of_a_run_says_so_and_keeps_held_aside_failures_to_their_totals(ubaldo, tmp_path):
    code, said = await ubaldo("it.stock.*", "--jobs", "2", "--out", "run.jsonl")
    results = read_run(run := tmp_path / "run.jsonl")
    assert (code, "Unfinished" in said) == (0, False)
    assert len(results) == len(run.read_text().strip().splitlines()) > 2
    run.write_text("\n".join(one.but(faults=(f"<{one.held_aside}>",)).model_dump_json() for one in results))
    said = (await ubaldo("--report", "run.jsonl"))[1]
    assert f"{len(results)} tries out of {len(all_cases())}" in said
    assert ("<False>" in said, "<True>" in said) == (True, False)
    assert "<True>" in (await ubaldo("--report", "run.jsonl", "--show", "failed"))[1]
    assert "none of those cases" in (await ubaldo("--report", "run.jsonl", "en.*"))[1]
    (tmp_path / "short.jsonl").write_text(results[0].model_dump_json())
    said = (await ubaldo("--compare", "run.jsonl", "short.jsonl"))[1]
    assert f"only one run has them: {len(results) - 1}" in said


async def test_an_outage_stops_the_run_with_the_figures_so_far(ubaldo, monkeypatch):
    async def failing(case, attempt, store, agents):
        down = Call(role="chef", seconds=1, tokens_in=0, tokens_out=0, trouble="down")
        return (await play(case, attempt, store, agents)).but(calls=(down,) * (attempt - 1))

    monkeypatch.setattr("bot.evaluation.running.play", failing)
    code, said = await ubaldo("it.stock.first_fridge", "--tries", "3")
    assert (code, "1 tries out of 3" in said, "isn't answering" in said) == (1, True, True)


async def test_a_dinner_that_the_cookbook_gave_and_a_false_claim_are_counted(played):
    (model := Model()).will("ubaldo", "Segnato.")
    model.usual["chef"] = draft("Frittata", ("uova", 9, "piece"))
    result = await played(model, given=["/add 2 uova"], steps=["/cook", LOOSE], card={})
    assert (result.passed, result.fallbacks, result.pretences) == (True, 1, 1)


async def test_a_run_has_more_tries_than_the_store_has_connections(ubaldo, monkeypatch, played):
    result = await played(steps=["/pantry"])

    async def quick(case, attempt, store, agents):
        await store.ask("PING")
        return result.but(case=case.id, edition=case.edition)

    monkeypatch.setattr("bot.evaluation.running.play", quick)
    code, said = await ubaldo()
    assert (code, f"{len(all_cases())} ({len(all_cases())})" in said) == (0, True)


async def test_an_interruption_that_a_case_swallows_still_stops_the_run(played, monkeypatch):
    result, kept, playing = await played(steps=["/pantry"]), [], asyncio.Event()

    async def deaf(attempts, settings):
        playing.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        yield result

    monkeypatch.setattr(running, "results_of", deaf)
    run = asyncio.create_task(running.play_all([], None, 1, kept.append))
    await playing.wait()
    run.cancel()
    await asyncio.wait([run])
    assert (run.cancelled(), kept) == (True, [])
