"""The settings that only `serve` reads."""

import re
from typing import Literal

from pydantic import Field, SecretStr, field_validator

from bot.settings import FromEnvironment, WebAddress

_WEBHOOK_PORT = 8080


class ServerSettings(FromEnvironment):
    ubaldo_webhook_url: WebAddress | None = None
    ubaldo_webhook_secret: SecretStr | None = None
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
        return self.ubaldo_port or (_WEBHOOK_PORT if self.ubaldo_webhook_url else None)
