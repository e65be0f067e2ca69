"""`python -m benchmarks.mentions FILE` counts restrictions that get through, and harmless messages that are held.

A line of FILE has, between tabs: a language, `unsafe` or `harmless`, a message, and the ids of foods that must be out.
Asking which food is safe, since no card comes until the answer.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from kitchen import catalogue
from kitchen.grammar.mention import mentioned
from kitchen.objections import objections


def is_wrong(language: str, kind: str, text: str, foods: str = "") -> bool:
    mention, out = mentioned(text, language), re.findall(r"\w+", foods)
    if strange := set(out) - catalogue.foods().keys():
        raise SystemExit(f"Not in the catalogue: {', '.join(sorted(strange))}")
    if kind == "harmless":
        return bool(mention)
    are_out = bool(mention) and all(objections(food, mention.avoids | mention.wishes, {}) for food in out)
    return not (mention.is_unclear or are_out)


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if line and not line.startswith(("#", "language\t"))]
    total, wrong = Counter(row[1] for row in rows), Counter(row[1] for row in rows if is_wrong(*row))
    print(f"{wrong['unsafe']} of {total['unsafe']} restrictions let an unsafe food through")
    print(f"{wrong['harmless']} of {total['harmless']} harmless messages were held")
