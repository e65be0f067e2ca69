"""Measure the configured model on test conversations, in a scratch store. It resumes where it stopped."""

import logging
import re
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from bot import console
from bot.rendering.markup import plain
from bot.settings import Settings
from kitchen.value import Refusal

if TYPE_CHECKING:
    from bot.evaluation.case import Case
    from bot.evaluation.result import Result

_BAR = 24


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("only", nargs="*", metavar="CASE", help="names or patterns, such as 'it.*' or '*.dinner.*'")
    parser.add_argument("--part", choices=("all", "tuning", "held-aside"), default="all")
    parser.add_argument("--tries", type=int, choices=range(1, 9), default=1, metavar="N", help="4 gives pass^4")
    parser.add_argument(
        "--jobs", type=int, choices=range(1, 17), default=1, metavar="N", help="conversations at a time"
    )
    parser.add_argument("--no-model", action="store_true", help="measure what code alone understands")
    parser.add_argument("--out", type=Path, metavar="FILE", help="the run to write or resume: eval-<model>.jsonl")
    parser.add_argument("--show", choices=("failed", "all"), help="print these conversations in full")
    parser.add_argument("--report", type=Path, metavar="FILE", help="the figures of a run so far; plays nothing")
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
    if arguments.report:
        results = read_run(arguments.report)
        wanted = _wanted(arguments, max((result.attempt for result in results), default=1))
        if not (results := [result for result in results if result.key in wanted]):
            raise Refusal("evaluation.nothing_played", path=arguments.report)
        return _report(arguments, results, len(wanted))
    console.start_logging(logging.ERROR)
    if arguments.no_model:
        settings = settings.model_copy(update=dict.fromkeys(("google_api_key", "openai_api_key", "ubaldo_model_url")))
    model = settings.model.name if settings.model else NO_MODEL
    path = arguments.out or Path(f"eval-{re.sub('[^A-Za-z0-9.]+', '-', model)}.jsonl")
    earlier = read_run(path) if path.exists() else []
    if other := next((result.model for result in earlier if result.model != model), None):
        raise Refusal("evaluation.other_model", path=path, model=other)

    wanted = _wanted(arguments, arguments.tries)
    done = {result.key for result in earlier}
    left = [attempt for key, attempt in wanted.items() if key not in done]
    console.tell(words("evaluation.begins", model=model, left=len(left), all=len(wanted), path=path), sys.stderr)
    try:
        if left:
            await _play(left, settings, path, arguments.jobs)
    finally:  # after Ctrl-C or an outage too
        results = [result for result in read_run(path) if result.key in wanted] if path.exists() else []
        code = _report(arguments, results, len(wanted))
    return code


def _wanted(arguments: Namespace, tries: int) -> dict[tuple[str, str, int], tuple["Case", int]]:
    """Each try by the key of its result, with every case's first before any second."""
    from bot.evaluation.case import all_cases

    cases = [
        case
        for case in all_cases()
        if arguments.part in ("all", "held-aside" if case.held_aside else "tuning")
        and any(fnmatchcase(case.id, pattern) for pattern in arguments.only or ["*"])
    ]
    if not cases:
        raise Refusal("evaluation.no_such_case")
    return {(case.id, case.edition, n): (case, n) for n in range(1, tries + 1) for case in cases}


async def _play(left: list[tuple["Case", int]], settings: Settings, path: Path, jobs: int) -> None:
    from bot.evaluation.result import append
    from bot.evaluation.running import play_all

    began, passes = time.monotonic(), list[bool]()

    def keep(result: "Result") -> None:
        append(path, result)
        passes.append(result.passed)
        done = len(passes)
        minutes = round((time.monotonic() - began) / done * (len(left) - done) / 60)
        line = plain(
            console.words()("evaluation.progress", done=done, all=len(left), failed=done - sum(passes), minutes=minutes)
        )
        if sys.stderr.isatty():
            bar = ("█" * (_BAR * done // len(left))).ljust(_BAR, "·")
            print(f"\r{bar} {line}\x1b[K", end="", file=sys.stderr, flush=True)
        elif result.calls or done % 10 == 0 or done == len(left):
            print(line, file=sys.stderr, flush=True)

    try:
        await play_all(left, settings, min(jobs, len(left)), keep)
    finally:
        if passes and sys.stderr.isatty():
            print(file=sys.stderr)


def _report(arguments: Namespace, results: Sequence["Result"], wanted: int) -> int:
    """Why a held-aside case failed is told only on request, or where it is a guard's matter."""
    from bot.evaluation import report

    words = console.words()
    told = [
        report.failure(result, whole=bool(arguments.show))
        for result in sorted(results, key=lambda result: result.key)
        if arguments.show == "all" or result.violations or (result.faults and (arguments.show or not result.held_aside))
    ]
    for text in dict.fromkeys(told):  # tries that went the same way are told once
        print(text)
    if results:
        print(f"\n{report.table(words, results)}")
    if 0 < len(results) < wanted:
        print(f"\n{plain(words('evaluation.partial', done=len(results), all=wanted))}")
    return int(any(result.violations for result in results))
