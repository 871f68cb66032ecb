"""The platform's exports, old and new, wide and long, and the tables that entsoe-py saves."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files.contents import FileKind, Skipped, TableOptions
from gridwarden_twin.measurement_files.entsoe.day_blocks import with_full_times
from gridwarden_twin.measurement_files.entsoe.fuels import fuel_titled
from gridwarden_twin.measurement_files.entsoe.headings import Heading, parse_heading, target_of
from gridwarden_twin.measurement_files.entsoe.zones import flow, zone_named, zone_of_cell
from gridwarden_twin.measurement_files.sheets.sheet import Sheet, distinct
from gridwarden_twin.measurement_files.tables import options as told
from gridwarden_twin.measurement_files.tables.series import Layout, Source, clock_in, read_table
from gridwarden_twin.measurement_files.tables.table import Header, Table, header_at, table_under
from gridwarden_twin.measurement_files.tracks import Reading, Target
from gridwarden_twin.measurement_files.wording import quoted, words

_TIME_HEADING = re.compile(r"(mtu|time)( [a-z]{3,4}){0,2}")
_KEYS = ("area", "production type", "sequence", "out area", "in area")
_FAMILIES = {
    "generation": "generation",
    "consumption": "consumption",
    "day ahead": "generation_forecast",
}
_SEQUENCE = re.compile(r"|without sequence|(sequence )*(?P<number>\d+)")


def read_entsoe_table(sheet: Sheet, options: TableOptions) -> Reading | None:
    sheet = with_full_times(sheet)
    top_rows = sheet.top_rows()
    for at, row in enumerate(top_rows):
        if any(re.search(r"\d:\d\d", cell) for cell in row):
            continue
        header = header_at(top_rows, at)
        columns = _Columns.under(header, options)
        positions = [n for n, name in enumerate(row) if _TIME_HEADING.fullmatch(words(name))]
        kind = FileKind.ENTSOE_EXPORT if positions else FileKind.ENTSOE_PY
        if not columns.values or not columns.begin_in(row):
            continue
        if len(positions := positions or told.time_positions(sheet, header)) == 1:
            return _read(table_under(sheet, header, positions[0]), columns, kind)
    return None


def _read(table: Table, columns: "_Columns", kind: FileKind) -> Reading:
    checked = _check_currency(table, columns)
    texts = [table.header.headings[table.time_position], *table.header.titles]
    zone = next(filter(None, map(clock_in, texts)), None) or told.given_zone(columns.options)
    layout = Layout(kind, columns.values, columns.meaning, columns.keys, zone, checked)
    return read_table(table, layout)


def _check_currency(table: Table, columns: "_Columns") -> list[int]:
    """Gives the position of the Currency column, if there is one."""
    subjects = [heading.subject for heading in columns.headings]
    if "currency" not in subjects:
        if any(heading.unit == "currency/mwh" for heading in columns.headings):
            raise InvalidInputError("the prices are in 'Currency/MWh', with no Currency column.")
        return []
    column = table.column(subjects.index("currency"))
    texts, text_of = distinct(column.cells)
    for code, text in enumerate(texts):
        if words(text) not in ("", "eur", "n e", "n a"):
            raise column.fault((text_of == code).argmax(), "is not EUR. Convert the prices first.")
    return [subjects.index("currency")]


@dataclass(frozen=True)
class _Columns:
    header: Header
    headings: list[Heading]
    keys: dict[str, int]
    zones: tuple[str, ...]  # of the whole table
    options: TableOptions

    @classmethod
    def under(cls, header: Header, options: TableOptions) -> "_Columns":
        headings = [parse_heading(text) for text in header.headings]
        keys = {each.subject: at for at, each in enumerate(headings) if each.subject in _KEYS}
        named = {zone_named(text) for text in (*header.titles, *header.names)}
        zone = "+".join(sorted(filter(None, named)))
        return cls(header, headings, keys, (zone,) if zone else (), options)

    @property
    def values(self) -> list[int]:
        has_own_fuel_names = any(
            fuel_titled(heading.subject) and heading.subject.startswith(("fossil", "hydro"))
            for heading in self.headings
        )
        return [
            position
            for position, heading in enumerate(self.headings)
            if target_of(heading)
            or ("production type" in self.keys and heading.subject in _FAMILIES)
            or (self._is_flows and heading.subject == "physical flow")
            # Bare names of wind and solar alone head forecasts as well as generation.
            or (has_own_fuel_names and fuel_titled(heading.subject))
        ]

    @property
    def _is_flows(self) -> bool:
        return "out area" in self.keys and "in area" in self.keys

    def begin_in(self, row: list[str]) -> bool:
        """False for a title just above the header, which would be taken for its first row."""
        return any(row[position] for position in self.values)

    def meaning(self, keys: Mapping[str, str]) -> dict[int, Source] | Skipped:
        sequence = _SEQUENCE.fullmatch(words(keys.get("sequence", "")))
        if not sequence:
            raise InvalidInputError(
                f"{quoted(keys['sequence'])} is not an auction's sequence, such as 'Sequence 1' or "
                "'Without Sequence'. Correct it, or remove its rows."
            )
        # Other sequences are local auctions, held besides the coupled one.
        if sequence["number"] not in (None, "1"):
            return Skipped(f"the rows of {quoted(keys['sequence'])}", "not the main auction")
        if "production type" in keys and not fuel_titled(keys["production type"]):
            raise InvalidInputError(
                f"{quoted(keys['production type'])} is not one of ENTSO-E's production types. "
                "Correct it, or remove its rows."
            )
        zones = (zone_of_cell(keys["area"]),) if "area" in keys else self.zones
        sources = {}
        for position in self.values:
            heading = self.headings[position]
            target = self._target(heading, keys)
            stated = heading.unit and heading.unit.replace("currency", "eur")
            unit = told.unit_for(self.options, self.header, position, target.series, stated)
            sources[position] = Source(target._replace(zones=target.zones or zones), unit)
        return sources

    def _target(self, heading: Heading, keys: Mapping[str, str]) -> Target:
        if target := target_of(heading):
            return target
        if fuel := fuel_titled(heading.subject):
            return fuel.target("generation", heading.zones)
        if fuel := fuel_titled(keys.get("production type", "")):
            return fuel.target(_FAMILIES[heading.subject], heading.zones)
        return flow(zone_of_cell(keys["out area"]), zone_of_cell(keys["in area"]))
