"""How long the request reader takes, on everyday requests and on messages built to be slow."""

import statistics
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from gridwarden_contracts.api import MAX_MESSAGE_CHARS
from gridwarden_contracts.catalogue import Catalogue, CatalogueElement
from gridwarden_contracts.series import STANDARD_SERIES
from gridwarden_governance.reading import Reader

LENGTHS = tuple(MAX_MESSAGE_CHARS // part for part in (8, 4, 2, 1))
# A cost per character that doubles from the shortest message to the longest is not linear.
MAX_GROWTH = 2

_NOW = datetime(2025, 12, 10, 12, tzinfo=UTC)
_EVERYDAY = (
    "What was the peak actual load on 2025-03-03?",
    "avg PV 1-7 June 2025 pls",
    "the solar forecast, not the actual, for yesterday",
    "run a load flow for 7pm on Feb 19th 2025",
    "Take lines 0, 25 out of service at 2025-01-02 03:00:00 and run the contingency simulation.",
    "last 3 alerts",
    "list the buses",
    "run the security forecast for tomorrow",
    "ποια ήταν η αιχμή του φορτίου στις 15 Ιουλίου 2025;",
    "morning, just took over. what did demand top out at on 14 Jan 2025?",
    "max wind output and mean temperature on 3/3/25",
)
# Each is repeated, with a running number and a new word, after the start of a real request.
_SHAPES = {
    "chatter": "the night shift was quiet and ",
    "unknown words": "{word} ",
    "one long word": "abcdefghij",
    "digits": "1234567890",
    "numbers": "{n} ",
    "dates": "{n}/3/2025 ",
    "clock times": "{n}:00 ",
    "lines": "line {n} out ",
    "negations": "not gas no ",
    "stray words": "why % more if after ",
    "punctuation": "-.,(:",
    "Greek": "το φορτίο {word} ",
}


class Growth(NamedTuple):
    shape: str
    # For each of LENGTHS.
    times_ms: tuple[float, ...]

    @property
    def ratio(self) -> float:
        """The cost of a character in the longest message, over that in the shortest."""
        return (self.times_ms[-1] / LENGTHS[-1]) / (self.times_ms[0] / LENGTHS[0])


def new_reader(lines: int) -> Reader:
    stations = [_word(number).title() for number in range(lines + 1)]
    buses = (CatalogueElement(kind="bus", number=n, name=name) for n, name in enumerate(stations))
    circuits = (
        CatalogueElement(kind="line", number=n, name="-".join(ends), stations=ends)
        for n, ends in enumerate(pairwise(stations))
    )
    catalogue = Catalogue(
        version="1",
        network_name="benchmark",
        network_hash="",
        sample_data=True,
        series=tuple(STANDARD_SERIES),
        elements=(*buses, *circuits),
    )
    return Reader(catalogue, ZoneInfo("Europe/Athens"))


def everyday_ms(reader: Reader, repeats: int) -> list[float]:
    return [
        statistics.median(_time_ms(reader, message) for _ in range(repeats))
        for message in _EVERYDAY
    ]


def growths(reader: Reader, repeats: int) -> Iterator[Growth]:
    # No word comes twice, so the reader's cache of spellings cannot help.
    fresh = iter(range(10**6, 10**9))
    for shape, unit in _SHAPES.items():
        times = (
            min(_time_ms(reader, _message(unit, length, fresh)) for _ in range(repeats))
            for length in LENGTHS
        )
        yield Growth(shape, tuple(times))


def _message(unit: str, length: int, fresh: Iterator[int]) -> str:
    message = "peak load 3 March 2025 "
    while len(message) < length:
        number = next(fresh)
        message += unit.format(n=1 + number % 23, word=_word(number))
    return message[:length]


def _word(number: int) -> str:
    return "".join("bdfgklmnpr"[int(digit)] + "ao"[i % 2] for i, digit in enumerate(f"{number:04}"))


def _time_ms(reader: Reader, message: str) -> float:
    """Processor time, so that other work on the machine counts for little."""
    start = time.thread_time()
    reader.read(message, _NOW, ())
    return 1000 * (time.thread_time() - start)
