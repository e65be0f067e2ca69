"""What was said before, and what was cooked."""

from collections.abc import Sequence

from agent.tools import Answer, fact, tool
from kitchen.recall.memory import Memory
from kitchen.recall.ranking import excerpt
from storage.records.dinners import dinner_log
from storage.records.memories import RECALLED, recall
from storage.request_context import RequestContext

_LONGEST_EXCERPT = 400
_DINNERS_TOLD = 5


@tool
async def load_memory(request: RequestContext, query: str) -> Answer:
    """Search past conversations by a few key words and synonyms."""
    return {RECALLED: recollections(request, await recall(request, query), query)}


@fact
async def last_dinners(request: RequestContext) -> list[str]:
    dinners = dinner_log(request.home).in_order()[-_DINNERS_TOLD:]
    return [f"{dinner.at.date()} {dinner.title} {dinner.liking or ''}".strip() for dinner in dinners]


def recollections(request: RequestContext, memories: Sequence[Memory], question: str) -> list[dict[str, str]]:
    """As the model is told them: dated by the household's clock, and oldest first."""
    return [
        {
            "when": f"{memory.at.astimezone(request.now.tzinfo):%Y-%m-%d %H:%M}",
            "who": memory.name,
            "said": excerpt(memory.text, question, _LONGEST_EXCERPT),
            "you": memory.answer,
        }
        for memory in sorted(memories, key=lambda memory: memory.at)
    ]
