"""How often long-term memory finds what a question is about, and how long a search takes."""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
import tomllib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain, product, zip_longest
from pathlib import Path
from typing import Any

from kitchen import catalogue
from kitchen.data import LANGUAGES
from kitchen.recall.memory import Memory
from storage import embedded
from storage.records.memories import MOST_RECALLED, Memories
from storage.redis.connection import connect
from storage.redis.store import Store
from storage.redis.work import Work

CASES = Path(__file__).with_name("recall_cases")
NOW = datetime(2026, 12, 31, tzinfo=UTC)
A_YEAR = 1000  # exchanges in a chat

Search = Callable[[str], Awaitable[list[str]]]


@dataclass(frozen=True)
class Case:
    statements: list[str]  # the last is the one that still holds
    questions: dict[str, str]  # by kind
    held_out: bool
    search: str  # what a model gave `load_memory` for the paraphrase


def cases(language: str) -> list[Case]:
    lines = (CASES / f"{language}.txt").read_text(encoding="utf-8").splitlines()[1:]
    return [
        Case(said.split(" >> "), {"same words": direct, "paraphrase": other}, number % 2 == 1, search)
        for number, (said, direct, other, search) in enumerate(line.split(" | ") for line in lines)
    ]


def year(language: str, size: int) -> Iterator[Memory]:
    dice, chatter = random.Random(language), tomllib.loads((CASES / "chatter.toml").read_text("utf-8"))[language]
    foods = [food.name(language) for food in catalogue.foods().values()]

    def memory(day: float, text: str) -> Memory:
        food, other = dice.sample(foods, 2)
        blanks = {
            "food": food,
            "other": other,
            "who": dice.choice(chatter["who"]),
            "when": dice.choice(chatter["when"]),
        }
        answer = dice.choice(chatter["answers"]).format(**blanks)
        return Memory.of(NOW - timedelta(days=365 - day), "1", "Anna", text.format(**blanks), answer)

    for case in cases(language):
        yield from map(memory, sorted(dice.uniform(0, 365) for _ in case.statements), case.statements)
        size -= len(case.statements)
    for _ in range(size):
        yield memory(dice.uniform(0, 365), dice.choice(chatter["said"]))


async def filled(store: Store, language: str, size: int) -> Memories:
    for number, memory in enumerate(year(language, size)):
        if number % 200 == 0:
            work = Work(store)
        Memories(work, f"{language}{size}").add(memory)
        if number % 200 == 199 or number == size - 1:
            await work.commit()
    return Memories(Work(store), f"{language}{size}")


async def by_words(store: Store, language: str) -> Search:
    memories = await filled(store, language, A_YEAR)

    async def search(question: str) -> list[str]:
        return [memory.text for memory in await memories.search(question, NOW)]

    return search


def by_meaning(model: Any, language: str) -> Search:
    texts = list(dict.fromkeys(memory.text for memory in year(language, A_YEAR)))
    vectors = model.encode(texts, normalize_embeddings=True)

    async def search(question: str) -> list[str]:
        return [texts[place] for place in (-vectors @ model.encode(question)).argsort()[:MOST_RECALLED]]

    return search


def by_both(*searches: Search) -> Search:
    """Each takes a place in turn."""

    async def search(question: str) -> list[str]:
        in_turn = chain(*zip_longest(*[await one(question) for one in searches]))
        return [text for text in dict.fromkeys(in_turn) if text][:MOST_RECALLED]

    return search


def by_a_model_too(search: Search, language: str) -> Search:
    """What the prompt holds, and what one search in the model's own words brings."""
    its_words = {case.questions["paraphrase"]: case.search for case in cases(language)}

    async def both(question: str) -> list[str]:
        return await search(question) + (await search(its_words[question]) if question in its_words else [])

    return both


async def recall(title: str, searches: Mapping[str, Search], show_misses: bool = False) -> None:
    hits: dict[tuple[str, str], list[bool]] = defaultdict(list)
    corrected = []
    for language, search in searches.items():
        for case in cases(language):
            for kind, question in case.questions.items():
                hit = case.statements[-1] in (found := await search(question))
                for part in product(("held out" if case.held_out else "tuning", "all"), (kind, "both")):
                    hits[part].append(hit)
                if len(told := [text for text in dict.fromkeys(found) if text in case.statements]) > 1:
                    corrected.append(told[0] == case.statements[-1])
                if show_misses and not hit and not case.held_out:
                    print(f"missed: {question} -> {case.statements[-1]}")
    print(f"recall@5 by {title}")
    for (part, kind), results in sorted(hits.items()):
        print(f"  {part:<9} {kind:<11} {sum(results):>3}/{len(results):<3} {statistics.mean(results):.0%}")
    print(f"  the later of two statements leads in {sum(corrected)} of the {len(corrected)} searches that find both")


async def compare(model_name: str, words: Mapping[str, Search]) -> None:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(model_name, device="cpu")
    meaning = {language: by_meaning(model, language) for language in LANGUAGES}
    await recall("embeddings", meaning)
    await recall("both", {language: by_both(words[language], meaning[language]) for language in LANGUAGES})


async def milliseconds(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


async def speed(store: Store) -> None:
    """With everyday messages too, whose words are the commonest."""
    questions = [question for case in cases("it") for question in case.questions.values()]
    questions += [memory.text for memory in year("it", 200)][-100:]
    for size in (1_000, 10_000):
        await store.redis.flushall()
        memories, times = await filled(store, "it", size), []
        for question in questions:
            times.append(min([await milliseconds(memories.search(question, NOW)) for _ in range(7)]))
        asked = [(question, case.statements[-1]) for case in cases("it") for question in case.questions.values()]
        hits = [said in [one.text for one in await memories.search(question, NOW)] for question, said in asked]
        used = sum([await store.redis.memory_usage(name, samples=0) for name in await store.redis.keys()])
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{size:>6} memories: median {median:.1f} ms, p95 {slow:.1f} ms, {used / size:.0f} bytes each", end="")
        print(f", recall@5 in Italian {statistics.mean(hits):.0%}")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list those of the tuning half")
    parser.add_argument("--embeddings", metavar="MODEL", help="compare with this model; needs sentence-transformers")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store = connect(embedded.ensure_server(Path(folder), lambda: None))
        try:
            words = {language: await by_words(store, language) for language in LANGUAGES}
            await recall("words", words, arguments.misses)
            await recall("words, and a model's search", {one: by_a_model_too(words[one], one) for one in LANGUAGES})
            await (compare(arguments.embeddings, words) if arguments.embeddings else speed(store))
        finally:
            await store.redis.aclose()
            embedded.release(Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
