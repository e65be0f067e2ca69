"""A model that answers from a script and keeps what it was asked."""

import json
from typing import Any

from google.adk.models import BaseLlm
from google.adk.models.llm_response import LlmResponse
from google.genai import types


def call(tool, **args):
    return types.Part(function_call=types.FunctionCall(name=tool, args=args))


def draft(title, *ingredients, **other):
    listed = [{"name": name, "amount": amount, "unit": unit, "optional": False} for name, amount, unit in ingredients]
    usual = {"minutes": 10, "difficulty": "easy", "servings": 1, "pans": 1, "tip": "Fuoco basso."}
    return {"title": title, "ingredients": listed, "steps": ["Scalda la padella.", "Cuoci tutto."]} | usual | other


class Model(BaseLlm):
    """`script[role]` holds that role's next answers: text, parts, a dict, an error, or a function that gives one."""

    model: str = "scripted"
    script: dict[str, list[Any]] = {}  # noqa: RUF012 (pydantic copies these)
    asked: list[tuple[str, str]] = []  # noqa: RUF012
    usual: dict[str, Any] = {  # noqa: RUF012
        "ubaldo": "Mah.",
        "guesses": {"foods": []},
        "chef": draft("Frittata", ("uova", 2, "piece")),
        "rereading": {"rows": []},
        "nutritionist": {"note": "Equilibrato.", "revised": None},
    }

    def will(self, role, *answers):
        self.script.setdefault(role, []).extend(answers)

    @property
    def roles(self):
        return [role for role, _ in self.asked]

    async def generate_content_async(self, llm_request, stream=False):
        schema = llm_request.config.response_schema
        name = schema.__name__.lower() if schema else "ubaldo"
        role = {"draft": "chef", "review": "nutritionist"}.get(name, name)
        contents = [content.model_dump(mode="json", exclude_none=True) for content in llm_request.contents]
        self.asked.append(
            (role, f"{llm_request.config.system_instruction}\n{json.dumps(contents, ensure_ascii=False)}")
        )
        answer = self.script[role].pop(0) if self.script.get(role) else self.usual[role]
        answer = await answer() if callable(answer) else answer
        if isinstance(answer, Exception):
            raise answer
        parts = [json.dumps(answer)] if isinstance(answer, dict) else answer if isinstance(answer, list) else [answer]
        parts = [types.Part(text=part) if isinstance(part, str) else part for part in parts]
        usage = types.GenerateContentResponseUsageMetadata(prompt_token_count=100, candidates_token_count=10)
        yield LlmResponse(content=types.Content(role="model", parts=parts), usage_metadata=usage)
