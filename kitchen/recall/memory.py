"""One exchange, as it is remembered."""

from collections import Counter
from datetime import datetime
from hashlib import blake2s
from typing import Self

from kitchen.recall.secrets import masked
from kitchen.recall.terms import holds, stems, terms
from kitchen.value import Value

_LONGEST_TEXT = 4096  # a whole Telegram message
_LONGEST_ANSWER = 300

# BM25's, with a usual length that is fixed so that a weight never has to be worked out again.
_K1, _B, _USUAL_WORDS = 1.2, 0.5, 8
_OF_AN_ANSWER, _OF_A_QUESTION = 0.4, 0.6  # what a person states counts most


class Memory(Value):
    at: datetime
    person: str
    name: str
    text: str
    answer: str = ""

    @classmethod
    def of(cls, at: datetime, person: str, name: str, text: str, answer: str = "") -> Self:
        text, answer = masked(text[:_LONGEST_TEXT]), clipped(masked(answer), _LONGEST_ANSWER)
        return cls(at=at, person=person, name=name, text=text, answer=answer)

    @property
    def id(self) -> str:
        """In order of time, and the same if the exchange is added again."""
        digest = blake2s(f"{self.person} {self.text}".encode(errors="replace"), digest_size=3).hexdigest()
        return f"{int(self.at.timestamp()):08x}{digest}"

    @property
    def is_question(self) -> bool:
        return self.text.rstrip().endswith("?") and not any(stop in self.text for stop in (". ", "! ", ": ", "\n"))

    def weights(self) -> dict[str, float]:
        """BM25's weight for each term, before its rarity. Words with nothing to them are not worth keeping."""
        length = len(stems(self.text))
        if not length:
            return {}
        damping, share = _K1 * (1 - _B + _B * length / _USUAL_WORDS), _OF_A_QUESTION if self.is_question else 1
        said = {term: share * n * (_K1 + 1) / (n + damping) for term, n in Counter(terms(self.text)).items()}
        return dict.fromkeys(stems(f"{self.answer} {self.name}"), _OF_AN_ANSWER) | said

    def holds(self, words: str) -> bool:
        return holds(f"{self.text}\n{self.answer}", words)


def clipped(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1].rsplit(' ', 1)[0]}…"
