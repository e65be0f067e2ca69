"""How large the prompts get, and how much of each a provider can cache: `python -m benchmarks.prompts`."""

import asyncio
import json
from itertools import islice

import fakeredis

from kitchen import catalogue
from storage.redis.store import Store
from tests.rig.model import Model, call
from tests.rig.people import Trattoria

CHAT = "Yesterday we talked at length about the market and what aunt number {} thinks of its artichokes. " * 3


class Measuring(Model):
    """Keeps each request in the order that a provider reads it: instruction, tools, conversation."""

    requests: list[str] = []  # noqa: RUF012 (pydantic copies it)

    async def generate_content_async(self, llm_request, stream=False):
        parts = [*(llm_request.config.tools or ()), *llm_request.contents]
        sent = [part.model_dump(mode="json", exclude_none=True) for part in parts]
        self.requests.append(
            llm_request.config.system_instruction + json.dumps(sent, ensure_ascii=False, separators=(",", ":"))
        )
        async for response in super().generate_content_async(llm_request, stream):
            yield response


async def measure(lots: int, messages: int) -> dict[str, int]:
    """In characters."""
    async with fakeredis.FakeAsyncRedis(decode_responses=True) as redis:
        await redis.flushall()
        trattoria = await Trattoria(Store(redis)).start(model := Measuring())
        anna = trattoria.person(language="en")
        foods = [f"200 g {food.name('en')}" for food in islice(catalogue.foods().values(), 1, lots)]
        await anna.say("/add 6 eggs")
        for start in range(0, len(foods), 25):
            await anna.say("/add " + "\n".join(foods[start : start + 25]))
        for number in range(messages):
            await anna.say(CHAT.format(number, number, number))
            await trattoria.wait(hours=24 if number < messages // 2 else 0, minutes=1)
        first = len(model.requests)
        model.will("ubaldo", [call("read_pantry")])
        await anna.say("Tell me about those artichokes, and whether we are well stocked")
        await anna.say("/cook")
        earlier, ubaldo, with_pantry, chef, nutritionist = model.requests[first - 1 : first + 4]
        return {
            "lots": len((await anna.export())["pantry"]),
            "earlier messages": messages,
            "Ubaldo": len(ubaldo),
            "same as the call before": next(at for at, letter in enumerate(earlier) if letter != ubaldo[at]),
            "after read_pantry": len(with_pantry),
            "Chef": len(chef),
            "Nutritionist": len(nutritionist),
        }


async def main() -> None:
    rows = [await measure(lots, messages) for lots, messages in ((8, 1), (300, 60), (600, 240))]
    for name in rows[0]:
        print(f"{name:24}", *(f"{row[name]:7}" for row in rows))


if __name__ == "__main__":
    asyncio.run(main())
