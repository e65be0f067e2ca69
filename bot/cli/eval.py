"""Measure the configured model on test conversations, in a scratch store. It resumes where it stopped."""

import logging
import re
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import aclosing
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from bot import console
from bot.markup import plain
from bot.settings import Settings
from kitchen.value import Refusal

if TYPE_CHECKING:
    from bot.evaluation.case import Case

_BAR = 24


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("only", nargs="*", metavar="CASE", help="names or patterns, such as 'it.*' or '*.dinner.*'")
    parser.add_argument("--part", choices=("all", "tuning", "held-aside"), default="all")
    parser.add_argument("--tries", type=int, choices=range(1, 9), default=1, metavar="N", help="4 gives pass^4")
    parser.add_argument("--no-model", action="store_true", help="measure what code alone understands")
    parser.add_argument("--out", type=Path, metavar="FILE", help="the run to write or resume: eval-<model>.jsonl")
    parser.add_argument("--show", choices=("failed", "all"), help="print these conversations in full")
    parser.add_argument(
        "--compare", nargs=2, type=Path, metavar="FILE", help="set two runs side by side; plays nothing"
    )


async def run(arguments: Namespace, settings: Settings) -> int:
    """Exits with 1 where a guard was violated."""
    from bot.evaluation import report
    from bot.evaluation.playing import NO_MODEL
    from bot.evaluation.result import read_run

    words = console.words()
    if arguments.compare:
        print(report.comparison(words, *map(read_run, arguments.compare)))
        return 0
    console.start_logging(logging.ERROR)
    if arguments.no_model:
        settings = settings.model_copy(update=dict.fromkeys(("google_api_key", "openai_api_key", "ubaldo_model_url")))
    model = settings.model.name if settings.model else NO_MODEL
    path = arguments.out or Path(f"eval-{re.sub('[^A-Za-z0-9.]+', '-', model)}.jsonl")
    earlier = read_run(path) if path.exists() else []
    if other := next((result.model for result in earlier if result.model != model), None):
        raise Refusal("evaluation.other_model", path=path, model=other)

    cases = _chosen(arguments)
    wanted = {(case.id, case.edition, n): (case, n) for n in range(1, arguments.tries + 1) for case in cases}
    done = {(result.case, result.edition, result.attempt) for result in earlier}
    left = [attempt for name, attempt in wanted.items() if name not in done]
    console.tell(words("evaluation.begins", model=model, left=len(left), all=len(wanted), path=path), sys.stderr)
    if left:
        await _play(left, settings, path)

    results = [result for result in read_run(path) if (result.case, result.edition, result.attempt) in wanted]
    for result in sorted(results, key=lambda result: result.case):
        if arguments.show == "all" or not result.passed:
            print(report.failure(result, whole=bool(arguments.show)))
    print(f"\n{report.table(words, results)}")
    return int(any(result.violations for result in results))


def _chosen(arguments: Namespace) -> list["Case"]:
    from bot.evaluation.case import all_cases

    cases = [
        case
        for case in all_cases()
        if arguments.part in ("all", "held-aside" if case.held_aside else "tuning")
        and any(fnmatchcase(case.id, pattern) for pattern in arguments.only or ["*"])
    ]
    if not cases:
        raise Refusal("evaluation.no_such_case")
    return cases


async def _play(left: list[tuple["Case", int]], settings: Settings, path: Path) -> None:
    from bot.evaluation.result import append
    from bot.evaluation.running import results_of

    began, done, failed = time.monotonic(), 0, 0
    async with aclosing(results_of(left, settings)) as results:
        async for result in results:
            append(path, result)
            done, failed = done + 1, failed + (not result.passed)
            minutes = round((time.monotonic() - began) / done * (len(left) - done) / 60)
            bar = ("█" * (_BAR * done // len(left))).ljust(_BAR, "·")
            line = plain(
                console.words()("evaluation.progress", done=done, all=len(left), failed=failed, minutes=minutes)
            )
            if sys.stderr.isatty():
                print(f"\r{bar} {line}\x1b[K", end="\n" * (done == len(left)), file=sys.stderr, flush=True)
            elif done % 10 == 0 or done == len(left):
                print(line, file=sys.stderr, flush=True)
