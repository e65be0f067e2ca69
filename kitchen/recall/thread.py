"""The thread of a long conversation: its topic, and a summary made of what people said. No model writes it."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from kitchen.recall.memory import Memory, clipped
from kitchen.recall.terms import stem, telling_words
from kitchen.value import Value

RECENT = 6  # the most exchanges that the model sees whole
_EARLIER = 8
_LONGEST_REMARK = 160
_TOPIC_WORDS = 4


class Remark(Value):
    memory: str
    person: str
    name: str
    text: str


class Thread(Value):
    remarks: tuple[Remark, ...] = ()

    def after(self, memory: Memory) -> "Thread":
        """When it is full, the older remark that adds least goes. The opening one stays."""
        if not telling_words(memory.text) or any(remark.memory == memory.id for remark in self.remarks):
            return self
        text = clipped(memory.text, _LONGEST_REMARK)
        remarks = [*self.remarks, Remark(memory=memory.id, person=memory.person, name=memory.name, text=text)]
        if len(remarks) > RECENT + _EARLIER:
            counts = _counts(remarks)
            remarks.remove(min(remarks[1:-RECENT], key=lambda remark: _news(remark, counts)))
        return Thread(remarks=tuple(remarks))

    def without(self, memories: Collection[str]) -> "Thread":
        return Thread(remarks=tuple(remark for remark in self.remarks if remark.memory not in memories))

    def summary(self, in_sight: Collection[str]) -> list[Remark]:
        return [remark for remark in self.remarks if remark.memory not in in_sight]

    def topic(self) -> list[str]:
        """The words that keep coming back."""
        spelling = {root: word for remark in self.remarks for root, word in _words(remark.text).items()}
        return [spelling[root] for root, count in _counts(self.remarks).most_common(_TOPIC_WORDS) if count > 1]


def _counts(remarks: Collection[Remark]) -> Counter[str]:
    return Counter(root for remark in remarks for root in _words(remark.text))


def _news(remark: Remark, counts: Counter[str]) -> float:
    return sum(1 / counts[root] for root in _words(remark.text)) / (2 if remark.text.endswith("?") else 1)


@lru_cache(maxsize=1024)
def _words(text: str) -> dict[str, str]:
    return {stem(word): word for word in telling_words(text)}
