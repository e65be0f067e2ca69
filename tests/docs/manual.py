"""The manual's conversations and tables of sentences, read from its pages. `docs/extending.md` gives the notation."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

_GIVEN = r"(?:<!-- given\n(?P<given>(?:.*\n)*?)-->\n)?"
_EXAMPLE = re.compile(
    rf"^{_GIVEN}(?:```chat ?(?P<language>\w*)\n(?P<chat>(?:.*\n)*?)```$|(?P<table>(?:\|.*\n)+))", re.MULTILINE
)
SAID = re.compile(r"(?P<who>\w*)(?P<private>, in private)?> (?P<text>.+)")
LATER = re.compile(r"\((?P<count>\d+) (?P<unit>minute|hour|day)s? later\)")
_SENTENCE_COLUMNS = ("Say", "In Italian", "Command")


@dataclass
class Step:
    act: str
    replies: list[str]

    def is_answered_by(self, lines):
        pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in self.replies)
        return bool(re.fullmatch(pattern, "".join(line + "\n" for line in lines)))


@dataclass
class Conversation:
    page: Path
    language: str
    given: list[str]
    text: str

    @property
    def steps(self):
        steps = []
        for line in self.text.splitlines():
            if SAID.fullmatch(line) or LATER.fullmatch(line):
                steps.append(Step(line, []))
            else:
                steps[-1].replies.append(line)
        return steps

    def rewrite(self, steps):
        text = "".join(line + "\n" for step in steps for line in (step.act, *step.replies))
        self.page.write_text(self.page.read_text().replace(self.text, text))


@dataclass
class Row:
    """Sentences that the page says mean the same."""

    page: Path
    given: list[str]
    sentences: list[str]


def _examples():
    for page in PAGES:
        for found in _EXAMPLE.finditer(page.read_text()):
            yield page, (found["given"] or "").splitlines(), found


def conversations():
    return [
        Conversation(page, found["language"] or "en", given, found["chat"])
        for page, given, found in _examples()
        if found["chat"]
    ]


def rows():
    return [
        Row(page, given, sentences)
        for page, given, found in _examples()
        if found["table"]
        for sentences in _sentences(found["table"])
    ]


def count_of_tables():
    return sum(any(_sentences(found["table"])) for *_, found in _examples() if found["table"])


def _sentences(table):
    heading, _, *body = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
    for cells in body if "Say" in heading else ():
        yield [
            cell.strip("`") for column, cell in zip(heading, cells, strict=True) if cell and column in _SENTENCE_COLUMNS
        ]
