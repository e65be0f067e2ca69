from tests.rig.simulation import KINDS, Simulation


async def test_a_crash_at_any_step_changes_nothing_in_the_ledger(real_store):
    """`python -m benchmarks.crashes` is the long run."""
    simulation = await Simulation(real_store, seed=7).run(crashes=200)
    assert {kind for kind, _ in simulation.crashes} == set(KINDS)
    assert {place for _, place in simulation.crashes} == {"store", "telegram", "model"}
