"""A file's bytes in, samples out. Nothing here touches the store; see docs/file-formats.md."""

from gridwarden_twin.measurement_files.contents import (
    FileKind,
    MeasurementFile,
    NoDataError,
    Series,
    Skipped,
    TableOptions,
)
from gridwarden_twin.measurement_files.limits import MAX_FILE_BYTES
from gridwarden_twin.measurement_files.reader import read_file

__all__ = [
    "MAX_FILE_BYTES",
    "FileKind",
    "MeasurementFile",
    "NoDataError",
    "Series",
    "Skipped",
    "TableOptions",
    "read_file",
]
