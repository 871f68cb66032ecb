"""Reads the files that a user writes for an evaluation, with errors that name the place."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from gridwarden_runtime.errors import InvalidInputError

M = TypeVar("M", bound=BaseModel)


def first_cause(error: ValidationError) -> str:
    fault = error.errors()[0]
    where = ".".join(map(str, fault["loc"]))
    return ": ".join(filter(None, [where, fault["msg"].removeprefix("Value error, ")]))


def read_toml(kind: type[M], path: Path) -> M:
    try:
        return kind.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        raise InvalidInputError(f"{path}: {first_cause(error)}.") from None
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"{path} cannot be read as TOML: {error}") from None
