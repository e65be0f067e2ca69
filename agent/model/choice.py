"""Which model answers."""

from dataclasses import dataclass, field

DEFAULT_MODEL = "gemini-3.5-flash"
FALLBACK_MODEL = "gemini-3.5-flash-lite"
OPENAI = "openai/"


@dataclass(frozen=True, slots=True)
class ModelChoice:
    """A Gemini model, or `openai/<name>` for any compatible server."""

    name: str = DEFAULT_MODEL
    url: str | None = None
    key: str | None = field(default=None, repr=False)
    seconds: float = 45  # for all the calls of one turn
    fallback: str | None = FALLBACK_MODEL  # answers while a Gemini model is out of quota or overloaded

    @property
    def is_gemini(self) -> bool:
        return not self.name.startswith(OPENAI)

    @property
    def falls_back_to(self) -> str | None:
        """None where `fallback` is of another provider, or is the chosen model itself."""
        return self.fallback if self.is_gemini and self.name.removeprefix("models/") != self.fallback else None
