"""Settings that the services share. Each is an environment variable, GRIDWARDEN_ and its name."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar
from zoneinfo import ZoneInfo

from pydantic import Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from gridwarden_runtime.errors import InvalidInputError

DEFAULT_DATA_DIR = Path(".gridwarden")

Credential = Annotated[SecretStr, Field(min_length=16)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GRIDWARDEN_", env_ignore_empty=True, frozen=True)

    environment: Literal["local", "production"] = "local"
    timezone: ZoneInfo = ZoneInfo("Europe/Athens")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    # Unset, no metrics are served.
    metrics_port: int | None = Field(default=None, ge=1, le=65_535)

    def local_defaults(self) -> list[str]:
        """The settings that production needs and that are still unset."""
        return []

    @model_validator(mode="after")
    def _production_has_no_local_default(self) -> Self:
        if self.environment == "production" and (unset := self.local_defaults()):
            raise ValueError(f"production needs {', '.join(map(variable, unset))}")
        return self


class StoreSettings(Settings):
    data_dir: Path = DEFAULT_DATA_DIR
    database_url: SecretStr | None = None

    def url_for(self, service: str) -> str:
        if self.database_url:
            return self.database_url.get_secret_value()
        return f"sqlite:///{self.data_dir.resolve() / service}.db"

    def local_defaults(self) -> list[str]:
        is_local = self.url_for("").startswith("sqlite")
        return super().local_defaults() + (["database_url"] if is_local else [])


S = TypeVar("S", bound=Settings)


def variable(setting: str) -> str:
    return f"GRIDWARDEN_{setting.upper()}"


def load(kind: type[S], **overrides: Any) -> S:
    """Reads the environment. An override of None leaves that setting to the environment."""
    try:
        return kind(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        # Built by hand because pydantic's own message would print the secrets it was given.
        causes = [
            ": ".join([*(variable(str(name)) for name in fault["loc"][:1]), fault["msg"]])
            for fault in error.errors()
        ]
        raise InvalidInputError("; ".join(causes), code="invalid_setting") from None
