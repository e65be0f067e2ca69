import os
from types import SimpleNamespace

import pytest

from kitchen import catalogue
from kitchen.lexicon.names import mentions
from tests.docs import manual
from tests.rig.model import Model
from tests.rig.people import Trattoria


@pytest.fixture(autouse=True)
def first_wording(monkeypatch):
    """Where he has several ways to say a thing, the manual shows the first."""
    monkeypatch.setattr("bot.rendering.words.random", SimpleNamespace(choice=lambda wordings: wordings[0]))


class Cast:
    """Those who speak in an example: one person alone, or a group of all who are named."""

    @classmethod
    async def of(cls, trattoria, acts, language):
        cast, named = cls(), dict.fromkeys(said["who"] for said in map(manual.SAID.fullmatch, acts) if said)
        cast.place = trattoria
        cast.private = {name: trattoria.person(name or "Anna", language) for name in named}
        seats = cast.private.values() if "" in named else await trattoria.group(*cast.private.values())
        cast.seats = dict(zip(named, seats, strict=True))
        return cast

    async def play(self, act):
        """The lines that the phone shows in answer."""
        if later := manual.LATER.fullmatch(act):
            seen = await next(iter(self.seats.values())).answers(**{later["unit"] + "s": int(later["count"])})
        else:
            said = manual.SAID.fullmatch(act)
            seat, text = (self.private if said["private"] else self.seats)[said["who"]], said["text"]
            if text.startswith("["):
                label = text.strip("[]")
                seen = await seat.tap(next(shown for shown in reversed(seat.shown) if shown.button(label)), label)
            else:
                seen = await seat.say(text)
        return [line for message in seen for line in _lines(message) if line]


def _lines(message):
    return message.text.splitlines() + [" ".join(f"[{one['text']}]" for one in row) for row in message.keyboard]


@pytest.mark.parametrize("example", manual.conversations(), ids=lambda one: f"{one.page.stem}: {one.steps[0].act}")
async def test_a_conversation_goes_as_the_manual_shows_it(trattoria, example):
    steps = example.steps
    cast = await Cast.of(trattoria, example.given + [step.act for step in steps], example.language)
    for act in example.given:
        await cast.play(act)
    played = []
    for step in steps:
        lines = await cast.play(step.act)
        played.append(step if step.is_answered_by(lines) else manual.Step(step.act, lines))
    if os.environ.get("REWRITE_DOCS"):
        example.rewrite(played)
    assert played == steps


def in_english(line):
    """A food is said back under the name that it was given, so "uova" counts as "eggs"."""
    for language in ("it", "en"):
        for found in reversed(mentions(line, language)):
            line = line[: found.start] + catalogue.food(found.food).name("en") + line[found.end :]
    return line


@pytest.mark.parametrize("row", manual.rows(), ids=lambda row: f"{row.page.stem}: {row.sentences[0]}")
async def test_the_sentences_of_a_row_need_no_model_and_mean_the_same(fake_store, row):
    answers = {}
    for sentence in row.sentences:
        await fake_store.redis.flushall()
        trattoria = await Trattoria(fake_store).start(Model())
        cast = await Cast.of(trattoria, acts := ["> /settings english", *row.given], "en")
        for act in acts:
            await cast.play(act)
        answers[sentence] = [*map(in_english, await cast.play(f"> {sentence}"))]
        assert answers[sentence]
        assert "ubaldo" not in trattoria.model.roles, sentence
    assert answers == dict.fromkeys(answers, answers[row.sentences[0]])


def test_every_example_is_found():
    text = "".join(page.read_text() for page in manual.PAGES)
    assert len(manual.conversations()) == text.count("\n```chat")
    assert manual.count_of_tables() == text.count("| Say |")
