"""Plant one small fault at a time in the rules that must hold, and count those that the tests notice.

    uv run --with mutmut python -m benchmarks.mutation pantry

mutmut works on a copy, in one process. The faults that no test noticed are left as diffs in `<folder>/<part>.diff`.
"""

import argparse
import ast
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("agent", "bot", "kitchen", "storage")
# The same examples for every mutant, and no time spent on making a failure small.
HYPOTHESIS = """
import hypothesis
hypothesis.settings.register_profile("mutation", derandomize=True, deadline=None, phases=["explicit", "generate"])
hypothesis.settings.load_profile("mutation")
"""
DIFFS = """
import sys
from mutmut.mutation.diff_apply import get_diff_for_mutant
for name in sys.argv[1:]:
    print(f"# {name}", get_diff_for_mutant(name), sep="\\n")
"""
# pytest escapes a test's name again each time it runs in one process, and mutmut then cannot find the test.
UNESCAPED = "disable_test_id_escaping_and_forfeit_all_rights_to_community_support=true"
OUTCOMES = {0: "survived", 1: "killed", 3: "killed", 5: "not reached", 33: "not reached", 36: "hung", -24: "hung"}


@dataclass(frozen=True)
class Part:
    code: tuple[str, ...]  # a file, or `file:function`
    tests: tuple[str, ...]


PARTS = {
    "pantry": Part(
        ("kitchen/pantry.py", "kitchen/lot.py", "kitchen/ledger.py"),
        ("tests/kitchen/test_pantry*.py", "tests/bot/test_stock.py"),
    ),
    "audit": Part(
        ("kitchen/audit/__init__.py", "kitchen/objections.py", "kitchen/audit/method.py"),
        ("tests/kitchen/test_audit*.py", "tests/kitchen/test_diets*.py"),
    ),
    "access": Part(
        (
            "bot/access/*.py",
            "bot/buttons.py:Seal*",
            "storage/records/admissions.py",
            "bot/features/household/owner.py:_only_the_owner",
            "bot/features/household/deleting.py:*delete",
            "bot/features/household/invitations.py:*revo*",
            "bot/features/household/settings.py:for_every_household",
        ),
        (
            "tests/bot/family/test_access*.py",
            "tests/bot/family/test_group.py",
            "tests/bot/family/test_linking.py",
            "tests/bot/test_seal*.py",
            "tests/storage/test_admissions*.py",
        ),
    ),
    "executor": Part(
        ("bot/execute.py", "kitchen/actions/action.py:Action*", "bot/features/conversation/questions.py:settle"),
        ("tests/bot/test_one_answer.py", "tests/agent/test_tools.py"),
    ),
    "guard": Part(
        (
            "agent/second_audit.py:audit_again",
            "storage/records/proposals.py:*settle*",
        ),
        ("tests/bot/test_dinner*.py",),
    ),
}


def found(patterns):
    """A pattern that finds nothing would make the count look better than it is."""
    paths = (path for pattern in patterns for path in [*ROOT.glob(pattern)] or sys.exit(f"There is no {pattern}"))
    return sorted({str(path.relative_to(ROOT)) for path in paths})


def undecorated(source):
    """mutmut passes over a decorated function, so apply the decorator after it. A cache would hide a fault: drop it."""
    tree = ast.parse(source)
    for scope in (tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))):
        for function in [node for node in scope.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]:
            decorators = [ast.unparse(one).replace("cached_property", "property") for one in function.decorator_list]
            if not {"classmethod", "staticmethod"}.isdisjoint(decorators):
                continue
            function.decorator_list, after = [], scope.body.index(function) + 1
            calls = [f"{function.name} = {one}({function.name})" for one in reversed(decorators) if "cache" not in one]
            scope.body[after:after] = ast.parse("\n".join(calls)).body
    return ast.unparse(tree)


def prepare(copy, part, tests):
    shutil.rmtree(copy, ignore_errors=True)
    for folder in (*PACKAGES, "tests"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    files = found(place.partition(":")[0] for place in part.code)
    for file in files:
        (copy / file).write_text(undecorated((copy / file).read_text("utf-8")), "utf-8")
    settings = {
        "source_paths": PACKAGES,
        "only_mutate": files,
        "pytest_add_cli_args_test_selection": found(tests),
        "pytest_add_cli_args": ["-p", "no:xdist", "-p", "no:cacheprovider", "--tb=no", "-o", UNESCAPED],
        "track_dependencies": False,
        "use_git_change_detection": False,
    }
    table = "".join(f"{name} = {json.dumps(value)}\n" for name, value in settings.items())
    (copy / "pyproject.toml").write_text(f"{(ROOT / 'pyproject.toml').read_text()}\n[tool.mutmut]\n{table}")
    with (copy / "tests/conftest.py").open("a") as conftest:
        conftest.write(HYPOTHESIS)


def mutants(part, digits):
    """As mutmut names them: `kitchen.pantry.x_summed__mutmut_7`."""
    for place in part.code:
        files, _, function = place.partition(":")
        for file in found([files]):
            module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            yield f"{module}.x[_ǁ]{function or '*'}__mutmut_*[{digits}]"


def outcomes(copy, wanted):
    for record in sorted((copy / "mutants").rglob("*.py.meta")):
        for name, code in json.loads(record.read_text("utf-8"))["exit_code_by_key"].items():
            if any(fnmatch(name, pattern) for pattern in wanted):
                yield name, OUTCOMES.get(code, f"exit code {code}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()) / "ubaldo-mutation")
    parser.add_argument("--digits", default="0123456789", help="sample the mutants whose number ends in one of these")
    parser.add_argument("--only", type=Path, help="the .diff of an earlier run on the same code: try those again")
    parser.add_argument("--tests", nargs="+", help="other test files than the part's own")
    asked = parser.parse_args()

    part, copy = PARTS[asked.part], asked.folder / asked.part
    wanted = list(mutants(part, asked.digits))
    if asked.only:
        wanted = [line[2:] for line in asked.only.read_text("utf-8").splitlines() if line.startswith("# ")]
    prepare(copy, part, asked.tests or part.tests)
    with (copy / "mutmut.log").open("w") as log:
        run = [sys.executable, "-m", "mutmut", "run", "--max-children", "1", *wanted]
        if subprocess.run(run, cwd=copy, stdout=log, stderr=log, check=False).returncode:
            sys.exit(f"mutmut failed: see {log.name}")

    results = dict(outcomes(copy, wanted))
    missed = [name for name, outcome in results.items() if outcome not in ("killed", "hung")]
    with copy.with_suffix(".diff").open("w") as diffs:
        subprocess.run([sys.executable, "-c", DIFFS, *missed], cwd=copy, stdout=diffs, check=True)
    print(f"{asked.part}: the tests noticed {len(results) - len(missed)} of {len(results)} faults")
    print(*(f"{count} {outcome}" for outcome, count in Counter(results.values()).most_common()), sep=", ")
    print(f"The others are in {diffs.name}")


if __name__ == "__main__":
    main()
