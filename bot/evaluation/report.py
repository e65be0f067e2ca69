"""The figures of one run, or of two side by side."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import comb
from statistics import mean, median

from bot.evaluation.result import Result
from bot.rendering.markup import plain
from bot.rendering.words import Words

_NOTHING = "-"


def table(words: Words, *runs: Sequence[Result]) -> str:
    columns = [_figures(run) for run in runs]
    rows = [[plain(words(f"evaluation.row.{name}")), *(column[name] for column in columns)] for name in columns[0]]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def comparison(words: Words, first: Sequence[Result], second: Sequence[Result]) -> str:
    """Only on the tries that both have played, in the same wording, so that the totals compare too."""
    shared = {one.key for one in first} & {one.key for one in second}
    runs = [[one for one in run if one.key in shared] for run in (first, second)]
    if not shared:
        return plain(words("evaluation.nothing_shared"))
    before, after = ({case: mean(passes) for case, passes in _by_case(run).items()} for run in runs)
    changes = {
        "better": sorted(case for case in before if after[case] > before[case]),
        "worse": sorted(case for case in before if after[case] < before[case]),
    }
    lines = [plain(words(f"evaluation.{how}", cases=", ".join(cases))) for how, cases in changes.items() if cases]
    if left_out := len(first) + len(second) - 2 * len(shared):
        lines.append(plain(words("evaluation.left_out", tries=left_out)))
    return "\n\n".join([table(words, *runs), *lines])


def failure(result: Result, *, whole: bool) -> str:
    why = "; ".join([*(f"GUARD: {violation}" for violation in result.violations), *result.faults])
    return "\n".join([f"{'✓' if result.passed else '✗'} {result.case}  {why}", *((*result.transcript, "") * whole)])


def pass_k(results: Iterable[Result], k: int) -> float | None:
    """The chance that `k` tries of a case all pass, averaged over the cases that were tried so often."""
    tries = [passes for passes in _by_case(results).values() if len(passes) >= k]
    return mean(comb(sum(passes), k) / comb(len(passes), k) for passes in tries) if tries else None


def _figures(run: Sequence[Result]) -> dict[str, str]:
    calls = [call for result in run for call in result.calls]
    first = [result for result in run if result.attempt == 1]
    everyday = [result for result in first if result.everyday]
    repeated = sum(len(passes) >= 4 for passes in _by_case(run).values())

    def by_code(results: Sequence[Result]) -> str:
        return _share([one.passed and not one.handed_over for one in results for _ in range(one.messages)])

    return {
        "model": ", ".join(sorted({result.model for result in run})),
        "cases": f"{len(_by_case(run))} ({len(run)})",
        "pass_1": _percent(pass_k(run, 1)),
        "tuning": _percent(pass_k((result for result in run if not result.held_aside), 1)),
        "held_aside": _percent(pass_k((result for result in run if result.held_aside), 1)),
        "needs_model": _share([result.passed for result in run if result.handed_over or result.calls]),
        "pass_4": f"{_percent(pass_k(run, 4))} ({repeated})" if repeated else _NOTHING,
        "by_code": by_code(everyday),
        "by_code_held_aside": by_code([result for result in everyday if result.held_aside]),
        "wrong_by_code": str(sum(not (one.passed or one.handed_over or one.calls) for one in first)),
        "first_drafts": _share([passed for result in run for passed in result.first_drafts]),
        "fallbacks": str(sum(result.fallbacks for result in run)),
        "pretences": str(sum(result.pretences for result in run)),
        "violations": str(sum(len(result.violations) for result in run)),
        "calls": f"{len(calls)} ({sum(call.trouble is not None for call in calls)})",
        "tokens": f"{sum(call.tokens_in for call in calls)} / {sum(call.tokens_out for call in calls)}",
        "call_seconds": f"{median(call.seconds for call in calls):.1f}" if calls else _NOTHING,
        "seconds": f"{sum(result.seconds for result in run):.0f}",
    }


def _by_case(results: Iterable[Result]) -> dict[str, list[bool]]:
    passes = defaultdict(list)
    for result in results:
        passes[result.case].append(result.passed)
    return passes


def _share(outcomes: Collection[bool]) -> str:
    return f"{mean(outcomes):.0%} ({sum(outcomes)}/{len(outcomes)})" if outcomes else _NOTHING


def _percent(share: float | None) -> str:
    return _NOTHING if share is None else f"{share:.0%}"
