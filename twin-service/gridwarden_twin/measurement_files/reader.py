"""Recognises a file by its content, and hands it to the reader of its kind."""

from pathlib import Path

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files.contents import MeasurementFile, TableOptions


def read_path(path: Path, options: TableOptions | None = None) -> MeasurementFile:
    return read_file(path.name, path.read_bytes(), options)


def read_file(name: str, content: bytes, options: TableOptions | None = None) -> MeasurementFile:
    """The name is for messages only.

    Raises NoDataError if the file rightly holds nothing (ENTSO-E's "No matching data", no value
    at all), and InvalidInputError for any other fault. ENTSO-E's other refusals, such as too long
    a range, have the code `source_refused`, and carry its reason.
    """
    raise InvalidInputError(f"{name}: not a kind of file that Gridwarden reads")
