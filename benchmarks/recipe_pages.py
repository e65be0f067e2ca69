"""How many saved pages come in with every ingredient line: `python -m benchmarks.recipe_pages FOLDER`.

FOLDER is tests/test_data of github.com/hhursev/recipe-scrapers. Each page is sent as a file, with no address.
"""

import json
import re
from collections import Counter

from benchmarks.halves import half_asked_for
from kitchen.food import OWN
from kitchen.importers.archive import Allowance
from kitchen.importers.recipes import drafts_in
from kitchen.importers.recipes.ingredients import read_ingredients
from kitchen.value import Refusal


def words(text: object) -> set[str]:
    return set(re.findall(r"[a-zà-ù]{3,}", str(text).lower()))


def main() -> None:
    paths, asked = half_asked_for(__doc__, "*.testhtml")
    counts = Counter[str]()
    for path in (path for path in paths if path.with_suffix(".json").exists()):
        expected = json.loads(path.with_suffix(".json").read_bytes())
        language = str(expected.get("language"))[:2].lower()
        if language not in ("en", "it") or not expected.get("ingredients"):
            continue
        try:
            draft = next(drafts_in("saved.html", path.read_bytes(), Allowance()))
            lines, language = draft.lines, draft.finished(language).recipe.language
        except (Refusal, StopIteration):
            lines = []
        # A line of its own for each that is expected, so that a list run together does not pass. Headings may go.
        wanted = [words(line) for line in expected["ingredients"] if not line.strip().endswith(":")]
        found = [words(line) for line in lines]
        is_whole = all(any(line <= it and len(it) <= 2 * len(line) + 2 for it in found) for line in wanted if line)
        counts["pages"] += 1
        counts["imported"] += bool(lines)
        counts["with every line"] += is_whole
        counts["with more lines than expected"] += len(lines) > len(expected["ingredients"])
        if asked.rows and not is_whole:
            print("LACKS", path.relative_to(asked.folder), sep="\t")
        for line in lines:
            foods, unread, left_out = read_ingredients([line], language)
            is_marked = bool(unread or left_out or any(one.food.startswith(OWN) for one in foods))
            counts["lines"] += 1
            counts["lines with a mark"] += is_marked
            if asked.rows:
                read = (f"{float(one.quantity.amount or 0):.4g} {one.quantity.unit} {one.food}" for one in foods)
                print("MARKED" if is_marked else "PLAIN", line, " + ".join(read), sep="\t")
    for what, count in counts.items():
        print(f"{count:6}  {what}")


if __name__ == "__main__":
    main()
