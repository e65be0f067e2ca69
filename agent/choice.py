"""Which model answers."""

from dataclasses import dataclass, field

DEFAULT_MODEL = "gemini-3.5-flash"
OPENAI = "openai/"


@dataclass(frozen=True, slots=True)
class ModelChoice:
    """A Gemini model, or `openai/<name>` for any compatible server."""

    name: str = DEFAULT_MODEL
    url: str | None = None
    key: str | None = field(default=None, repr=False)
    seconds: float = 45  # for all the calls of one turn

    @property
    def is_gemini(self) -> bool:
        return not self.name.startswith(OPENAI)
