"""The stand-in for Telegram fails a test that makes a call which Telegram would refuse."""

import pytest
from telegram.error import BadRequest


@pytest.mark.parametrize(
    ("method", "parameters", "complaint"),
    [
        ("sendMesage", {"text": "ciao"}, "no such method"),
        ("sendMessage", {"text": "ciao", "thread_id": 1}, "unknown.*thread_id"),
        ("sendMessage", {}, "missing.*text"),
        ("sendMessage", {"text": "<b>ciao", "parse_mode": "HTML"}, "mismatched tag"),
        ("sendMessage", {"text": "o" * 4097}, "too long"),
    ],
)
async def test_a_wrong_call_is_refused_and_fails_the_test(trattoria, anna, method, parameters, complaint):
    with pytest.raises(BadRequest):
        await trattoria.app.api.call(method, chat_id=anna.chat["id"], **parameters)
    with pytest.raises(AssertionError, match=complaint):
        await trattoria.settle()
