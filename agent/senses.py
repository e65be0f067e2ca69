"""The model's eyes and ears. With no tools and no memory, all they can do with a picture is describe it."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from agent.model.budget import NoAnswer, Trouble, current_budget
from agent.prompts import as_data, prompt
from kitchen.importers.shelf import Seen
from kitchen.importers.tally import Printed

A = TypeVar("A", bound=BaseModel)

_MOST_FOODS = 200
_LONGEST_CAPTION = 200


class Sight(BaseModel):
    """What the pictures show."""

    kind: Literal["receipt", "shopping", "fridge", "recipe", "other"]
    rows: list[Printed]
    foods: list[Seen]
    text: str


class Speech(BaseModel):
    """What was said."""

    words: str


async def look(jpegs: Sequence[bytes], caption: str, language: str) -> Sight:
    """One call for all the pictures, so that what two of them show is counted once."""
    context = {"language": language, "caption": caption[:_LONGEST_CAPTION]}
    sight = await _perceive("eyes", Sight, [(jpeg, "image/jpeg") for jpeg in jpegs], context)
    if len(sight.foods) > _MOST_FOODS:
        raise NoAnswer(Trouble.EMPTY)
    return sight


async def listen(recording: bytes, mime_type: str, language: str) -> str:
    return (await _perceive("ears", Speech, [(recording, mime_type)], {"usual_language": language})).words


async def _perceive(role: str, schema: type[A], media: Sequence[tuple[bytes, str]], context: object) -> A:
    line = current_budget.get()
    runners = await line.runners()
    # Only now: the brigade has loaded these, off the event loop.
    from google.adk.models.llm_request import LlmRequest
    from google.genai import types

    from agent.model.connection import ask

    parts = [types.Part.from_bytes(data=content, mime_type=kind) for content, kind in media]
    request = LlmRequest(
        model=runners.model.model,
        contents=[types.Content(role="user", parts=[*parts, types.Part(text=as_data(context))])],
        config=types.GenerateContentConfig(system_instruction=prompt(role)),
    )
    request.set_output_schema(schema)
    answer = await line.call(role, partial(ask, runners.model, request, role))
    text = "".join(part.text or "" for part in (answer.content and answer.content.parts) or () if not part.thought)
    try:
        return schema.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError:
        raise NoAnswer(Trouble.EMPTY) from None
