"""A small catalogue shaped like the bundled grid, and a way to hold a conversation with it."""

from datetime import datetime
from zoneinfo import ZoneInfo

from gridwarden_contracts.catalogue import Catalogue, CatalogueElement
from gridwarden_contracts.series import STANDARD_SERIES

ZONE = ZoneInfo("Europe/Athens")
NOW = datetime.fromisoformat("2025-12-10T14:35:00+02:00")

_STATIONS = ("Kardia", "Trikala", "Arachthos", "Ag. Stefanos", "Pallini", "Larissa", "Lavrio")
_STATIONS += ("Aliveri", "Thessaloniki", "Megalopoli", "Patra", "Korinthos")
_LINES = (
    ("Kardia-Trikala 1", ("Kardia", "Trikala")),
    ("Kardia-Trikala 2", ("Kardia", "Trikala")),
    ("Arachthos-Trikala", ("Arachthos", "Trikala")),
    ("Ag. Stefanos-Pallini", ("Ag. Stefanos", "Pallini")),
    *((f"Larissa-Lavrio {n}", ("Larissa", "Lavrio")) for n in range(1, 61)),
)

CATALOGUE = Catalogue(
    version="1",
    network_name="test grid",
    network_hash="0",
    sample_data=True,
    series=(*STANDARD_SERIES, *(f"flow.{border}" for border in ("AL", "BG", "IT", "MK", "TR"))),
    elements=(
        *(CatalogueElement(kind="bus", number=n, name=name) for n, name in enumerate(_STATIONS)),
        *(
            CatalogueElement(kind="line", number=n, name=name, stations=stations)
            for n, (name, stations) in enumerate(_LINES)
        ),
        CatalogueElement(kind="generator", number=0, name="Ptolemaida", stations=("Kardia",)),
    ),
)


def converse(reader, *messages, now=NOW):
    """The reading of the last message. Earlier ones pass through JSON, as a session's do."""
    earlier = []
    for message in messages:
        reading = reader.read(message, now, earlier)
        earlier.append(type(reading).model_validate_json(reading.model_dump_json()))
    return reading
