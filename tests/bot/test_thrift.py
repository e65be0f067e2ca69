"""What a turn costs, counted and not timed."""

import tomllib

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "Raccontami del tuo servizio numero {} in trattoria",
        "Tell me about your night number {} on the pass",
        "ho comprato {} uova e un litro di latte",
        "stasera siamo in {}",
        "ricordami tra {} ore di girare l'arrosto",
        "/buy {} mele",
        "/cook per {}",
    ],
)
async def test_a_sentence_of_a_kind_already_met_reads_no_data_file(anna, model, monkeypatch, line):
    await anna.say("/add 12 uova")
    await anna.say(line.format(2))
    parsed, parse = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(text[:80]) or parse(text))
    assert await anna.say(line.format(3))
    assert not parsed
