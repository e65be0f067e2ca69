"""The stand-in for Telegram fails a test that makes a call which Telegram would refuse."""

import pytest
from telegram.error import BadRequest


@pytest.mark.parametrize(
    ("text", "complaint"), [("<b>ciao", "mismatched tag"), ("o" * 4097, "too long")], ids=["markup", "length"]
)
async def test_a_wrong_call_is_refused_and_fails_the_test(trattoria, anna, text, complaint):
    with pytest.raises(BadRequest):
        await trattoria.app.bot.send_message(anna.chat["id"], text, "HTML")
    with pytest.raises(AssertionError, match=complaint):
        await trattoria.settle()
