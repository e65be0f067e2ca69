"""The model's eyes and ears. With no tools and no memory, all they can do with a picture is describe it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from agent.lazy_agents import runners
from agent.model.budget import NoAnswer, Trouble, current_budget
from agent.prompts import as_data, prompt
from kitchen.importers.shelf import Reread, Seen
from kitchen.importers.tally import Printed

A = TypeVar("A", bound=BaseModel)

_MOST_FOODS = 200
_MOST_REREAD = 60
_LONGEST_CAPTION = 200


class Sight(BaseModel):
    """What the pictures show."""

    kind: Literal["receipt", "shopping", "fridge", "recipe", "other"]
    rows: list[Printed]
    foods: list[Seen]
    text: str


class Rereading(BaseModel):
    """What the rows say."""

    rows: list[Reread]


class Speech(BaseModel):
    """What was said."""

    words: str


async def look(jpegs: Sequence[bytes], caption: str, language: str) -> Sight:
    """One call for all the pictures, so that what two of them show is counted once."""
    context = {"language": language, "caption": caption[:_LONGEST_CAPTION]}
    sight = await perceive("eyes", Sight, [(jpeg, "image/jpeg") for jpeg in jpegs], context)
    if len(sight.foods) > _MOST_FOODS:
        raise NoAnswer(Trouble.EMPTY)
    return sight


async def reread(rows: Mapping[int, str], language: str, *, of_a_receipt: bool) -> list[Reread]:
    """The first of the rows that code could not read, in one call."""
    asked = [{"row": at, "text": text} for at, text in islice(rows.items(), _MOST_REREAD)]
    context = {"language": language, "from": "a till receipt" if of_a_receipt else "a pantry list", "rows": asked}
    return (await perceive("rereading", Rereading, [], context)).rows


async def listen(recording: bytes, mime_type: str, language: str) -> str:
    return (await perceive("ears", Speech, [(recording, mime_type)], {"usual_language": language})).words


async def perceive(role: str, schema: type[A], media: Sequence[tuple[bytes, str]], context: object) -> A:
    model = (await runners()).model
    # Only now: the runners have loaded these, off the event loop.
    from google.adk.models.llm_request import LlmRequest
    from google.genai import types

    from agent.model.connection import ask

    parts = [types.Part.from_bytes(data=content, mime_type=kind) for content, kind in media]
    request = LlmRequest(
        model=model.model,
        contents=[types.Content(role="user", parts=[*parts, types.Part(text=as_data(context))])],
        config=types.GenerateContentConfig(system_instruction=prompt(role)),
    )
    request.set_output_schema(schema)
    answer = await current_budget.get().call(role, partial(ask, model, request, role))
    text = "".join(part.text or "" for part in (answer.content and answer.content.parts) or () if not part.thought)
    try:
        return schema.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError:
        raise NoAnswer(Trouble.EMPTY) from None
