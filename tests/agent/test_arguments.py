import pytest

from tests.rig.model import call

LOOSE = "mah, una storia lunga quella del mercato"


@pytest.mark.parametrize("slip", [{"foods": ["latte"]}, {"things": "latte"}, {"things": ["latte"], "amount": None}])
async def test_a_slip_with_one_reading_costs_no_further_call(anna, model, slip):
    model.will("ubaldo", call("add_to_list", **slip))
    await anna.say(LOOSE)
    assert [line["food"] for line in (await anna.export())["shopping"]] == ["milk"]


async def test_a_slip_with_two_readings_goes_back(anna, model):
    model.will("ubaldo", call("add_to_list", food="latte", other="pane"))
    await anna.say(LOOSE)
    assert "Extra inputs are not permitted" in model.asked[-1][1]


@pytest.mark.parametrize(
    ("stuck", "said"),
    [
        ([call("record_stock", what="bought", foods=["6 uova"]), call("read_pantry", page=1, x=2)], "6 uova"),
        (call("record_stock", what="stolen", foods=["6 uova"]), "Non ho segnato niente"),
        (call("add_task", text="polpo", due="boh"), "Non ho segnato niente"),
    ],
    ids=["done", "invalid", "refused"],
)
async def test_a_call_that_is_repeated_ends_the_turn(anna, model, stuck, said):
    model.usual["ubaldo"] = stuck
    seen = await anna.say(LOOSE)
    assert (len(seen), said in seen.text, len(model.asked)) == (1, True, 2)
