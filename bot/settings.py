"""Settings, from the environment and `.env`. All of them are listed in `.env.example`."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from agent.model.choice import DEFAULT_MODEL, ModelChoice
from bot.rendering.words import Words
from kitchen.value import Refusal

S = TypeVar("S", bound="FromEnvironment")


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("not a web address")
    return url.rstrip("/")


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, OSError) as error:
        raise ValueError("not a time zone") from error


WebAddress = Annotated[str, AfterValidator(_web_address)]


class FromEnvironment(BaseSettings):
    """A field is the variable of the same name. A feature with settings of its own declares them in a subclass."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )


class Settings(FromEnvironment):
    telegram_bot_token: SecretStr | None = None
    telegram_api_url: WebAddress = "https://api.telegram.org"
    redis_url: SecretStr | None = None
    google_api_key: SecretStr | None = None
    openai_api_key: SecretStr | None = None
    ubaldo_model: str = DEFAULT_MODEL
    ubaldo_model_url: WebAddress | None = None
    ubaldo_model_seconds: float = Field(default=45, gt=0)
    ubaldo_data_dir: Path = Field(default_factory=lambda: user_data_path("ubaldo"))
    ubaldo_accept_data_loss: bool = False
    ubaldo_access: Literal["invite", "open"] = "invite"
    ubaldo_rate_limits: Literal["on", "off"] = "on"
    ubaldo_timezone: Annotated[str, AfterValidator(_zone)] = "Europe/Rome"

    @field_validator("telegram_bot_token")
    @classmethod
    def _is_a_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(r"\d+:[\w-]+", token.get_secret_value(), re.ASCII):
            raise ValueError("not a token")
        return token

    @field_validator("ubaldo_data_dir")
    @classmethod
    def _from_home(cls, folder: Path) -> Path:
        return folder.expanduser()

    @property
    def rate_limits(self) -> bool:
        return self.ubaldo_rate_limits == "on"

    @property
    def refuses_risks(self) -> bool:
        """Whether a server that could lose data is refused. The embedded one is set up so that it cannot."""
        return self.redis_url is not None and not self.ubaldo_accept_data_loss

    @property
    def model(self) -> ModelChoice | None:
        """None where there is nothing to ask, and the cookbook does it all."""
        gemini = ModelChoice(self.ubaldo_model).is_gemini
        secret = self.google_api_key if gemini else self.openai_api_key
        if not secret and (gemini or not self.ubaldo_model_url):
            return None
        key = secret.get_secret_value() if secret else None
        return ModelChoice(self.ubaldo_model, self.ubaldo_model_url, key, self.ubaldo_model_seconds)


def read(kind: type[S], **given: Any) -> S:
    """`given` overrides the environment. Refuses with one line that names the variable, and never its value."""
    try:
        return kind(**given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0])
        if Words.has(f"console.setting.{name}"):
            raise Refusal(f"console.setting.{name}") from None
        raise Refusal("console.setting.other_variable", name=name.upper(), why=error["msg"]) from None
