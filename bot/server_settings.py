"""The settings that only `serve` reads."""

import re
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator

from bot.settings import FromEnvironment, WebAddress

_USUAL_PORT = 8080


class ServerSettings(FromEnvironment):
    ubaldo_webhook_url: WebAddress | None = None
    ubaldo_webhook_secret: SecretStr | None = None
    ubaldo_web_url: WebAddress | None = None
    ubaldo_host: str = "127.0.0.1"
    ubaldo_port: int | None = Field(default=None, ge=1, le=65535)
    ubaldo_metrics_token: SecretStr | None = None
    ubaldo_log_format: Literal["json", "text"] | None = None
    ubaldo_log_level: Literal["debug", "info", "warning", "error"] = "info"
    otel_exporter_otlp_endpoint: WebAddress | None = None

    @field_validator("ubaldo_webhook_secret")
    @classmethod
    def _is_one_that_telegram_takes(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[\w-]{1,256}", secret.get_secret_value(), re.ASCII):
            raise ValueError("not a secret token")
        return secret

    @field_validator("ubaldo_log_format", "ubaldo_log_level", mode="before")
    @classmethod
    def _in_any_case(cls, word: object) -> object:
        return word.lower() if isinstance(word, str) else word

    @property
    def port(self) -> int | None:
        """A plain http address has no proxy in front of it, so its port is the one to listen on."""
        if self.ubaldo_port or not (self.ubaldo_webhook_url or self.ubaldo_web_url):
            return self.ubaldo_port
        return (None if self.is_a_mini_app else urlsplit(self.ubaldo_web_url or "").port) or _USUAL_PORT

    @property
    def screen_url(self) -> str | None:
        """None where there is no screen, or no telling at which address a browser would find it."""
        host = self.ubaldo_host
        if self.ubaldo_web_url or self.ubaldo_webhook_url or not self.port or host in ("0.0.0.0", "::"):
            return self.ubaldo_web_url
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    @property
    def is_a_mini_app(self) -> bool:
        return urlsplit(self.ubaldo_web_url or "").scheme == "https"
