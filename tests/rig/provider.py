"""A model's provider on loopback, which gives the answers that it is handed and keeps what it was asked."""

from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from google.adk.models.llm_request import LlmRequest
from google.genai import types

from agent.model.choice import ModelChoice
from agent.model.connection import ask, connect, disconnect

KEY = "sk-for-tests"


def said(*parts, finish="STOP"):
    parts = [{"text": part} if isinstance(part, str) else part for part in parts]
    usage = {"promptTokenCount": 100, "candidatesTokenCount": 7, "thoughtsTokenCount": 3}
    return {
        "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": finish}],
        "usageMetadata": usage,
    }


def called(tool, **args):
    return {"functionCall": {"name": tool, "args": args}}


def failed(code, message="", *details, **fields):
    return {"error": {"code": code, "message": message, "details": details} | fields}


def out_of_quota(period, delay):
    quota = {"violations": [{"quotaId": f"GenerateRequests{period}PerProjectPerModel-FreeTier"}]}
    retry = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}
    return failed(429, "You exceeded your current quota.", quota, retry)


def completed(content, **fields):
    message = {"role": "assistant", "content": content} | fields
    return {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}


def tool_call(tool, **fields):
    return {"id": "call_0", "type": "function", "function": {"name": tool, "arguments": "{}"}} | fields


class Provider:
    def __init__(self):
        self.answers, self.asked, self.paths, self.url = [], [], [], ""

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_post("/{path:.*}", self._answer)
        async with Server(app, host="127.0.0.1") as server:
            self.url = str(server.make_url(""))
            yield self

    @property
    def models(self):
        """The Gemini model that each request was for."""
        return [path.rpartition("/")[2].partition(":")[0] for path in self.paths]

    def choice(self, name="gemini-3.5-flash", **options):
        return ModelChoice(name, self.url, KEY, **options)

    async def ask(self, name="gemini-3.5-flash", **options):
        """One plain call, on a connection of its own."""
        model = connect(self.choice(name, **options))
        request = LlmRequest(model=model.model, contents=[types.UserContent("Say: ok")])
        try:
            return (await ask(model, request, "ubaldo", 45))[0]
        finally:
            await disconnect(model)

    async def _answer(self, request):
        self.asked.append(await request.json())
        self.paths.append(request.path)
        answer = self.answers.pop(0)
        return web.json_response(answer, status=answer.get("error", {}).get("code", 200))
