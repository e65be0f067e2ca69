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
    assert "things: Field required" in model.asked[-1][1]
