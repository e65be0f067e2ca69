"""A trial of a model, with one of each request that the agents make: a provider may refuse one kind alone."""

from dataclasses import dataclass, replace

from google.adk.models import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.genai import types
from pydantic import BaseModel, ValidationError

from agent.checked_tool import CheckedTool
from agent.model.budget import Trouble
from agent.model.choice import ModelChoice
from agent.model.connection import ask, connect, disconnect
from agent.prompts import as_data, prompt
from agent.team import Review
from agent.tools.generated import all_tools
from kitchen.grammar.draft import Draft

_NEEDS_A_TOOL = "The neighbour has given us 2 eggs."
_ORDER = {"servings": 1, "staples": ["oil", "salt"], "pantry": {"eggs": "up to 2"}, "language": "English"}


@dataclass(slots=True)
class Trial:
    """How far a model got. With a `trouble`, `step` is the request that failed."""

    step: str = ""
    seconds: float = 0  # of the slowest call
    called_a_tool: bool = False
    trouble: Trouble | None = None
    reason: str = ""  # in the provider's words


class _Failed(Exception):
    pass


async def probe(choice: ModelChoice) -> Trial:
    """Up to four calls of the named model, never of its fallback. No tool is run and no household is read."""
    model, trial = connect(replace(choice, fallback=None)), Trial()
    examiner = _Examiner(model, choice.seconds, trial)
    try:
        await examiner.chat()
        draft = await examiner.fill("chef", Draft, _ORDER)
        await examiner.fill("nutritionist", Review, {"recipe": draft.model_dump(mode="json"), "order": _ORDER})
    except _Failed:
        trial.reason = trial.reason.replace(choice.key, "***") if choice.key else trial.reason
    finally:
        await disconnect(model)
    return trial


@dataclass(frozen=True, slots=True)
class _Examiner:
    model: BaseLlm
    seconds: float
    trial: Trial

    async def chat(self) -> None:
        request = self._request("ubaldo", _NEEDS_A_TOOL)
        request.append_tools([*map(CheckedTool, all_tools())])
        answer = await self._ask("tools", request)
        if calls := [part.function_call for part in answer.parts or () if part.function_call]:
            self.trial.called_a_tool = True
            results = [types.FunctionResponse(id=call.id, name=call.name, response={"done": True}) for call in calls]
            parts = [types.Part(function_response=result) for result in results]
            request.contents += [answer, types.Content(role="user", parts=parts)]
            await self._ask("result", request)

    async def fill(self, role: str, schema: type[BaseModel], order: object) -> BaseModel:
        request = self._request(role, as_data(order))
        request.set_output_schema(schema)
        answer = await self._ask(role, request)
        text = "".join(part.text or "" for part in answer.parts or () if not part.thought)
        try:
            return schema.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
        except ValidationError:
            self.trial.trouble, self.trial.reason = Trouble.EMPTY, " ".join(text.split())[:200]
            raise _Failed from None

    def _request(self, role: str, words: str) -> LlmRequest:
        return LlmRequest(
            model=self.model.model,
            contents=[types.Content(role="user", parts=[types.Part(text=words)])],
            config=types.GenerateContentConfig(system_instruction=prompt(role)),
        )

    async def _ask(self, step: str, request: LlmRequest) -> types.Content:
        used, response = await ask(self.model, request, "doctor", self.seconds)
        trial = self.trial
        trial.step, trial.trouble, trial.reason = step, used.trouble, used.reason
        trial.seconds = max(trial.seconds, used.seconds)
        if used.trouble or not response.content:
            raise _Failed
        return response.content
