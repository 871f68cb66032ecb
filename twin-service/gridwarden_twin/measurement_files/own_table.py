"""A TSO's own table, whose columns the options name."""

from collections.abc import Mapping

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files import units
from gridwarden_twin.measurement_files.contents import FileKind, TableOptions
from gridwarden_twin.measurement_files.entsoe.fuels import SUMS
from gridwarden_twin.measurement_files.entsoe.headings import parse_heading
from gridwarden_twin.measurement_files.entsoe.zones import zone_named, zone_of_cell
from gridwarden_twin.measurement_files.sheets.sheet import Sheet
from gridwarden_twin.measurement_files.tables import options as told
from gridwarden_twin.measurement_files.tables.series import Layout, Source, clock_in, read_table
from gridwarden_twin.measurement_files.tables.table import Header, header_at, table_under
from gridwarden_twin.measurement_files.tracks import Reading, Target
from gridwarden_twin.measurement_files.wording import listed, quoted, words


def read_own_table(sheet: Sheet, options: TableOptions) -> Reading | None:
    """None if the sheet has none of the columns that the options name."""
    header = _header(sheet, options) if options.columns else None
    if header is None:
        return None
    sources = _sources(header, options)
    table = table_under(sheet, header, _time_position(sheet, header, options))
    zone = told.given_zone(options) or clock_in(header.headings[table.time_position])
    # An ENTSO-E export that is read by naming its columns still says whose it is.
    keys = {
        words(heading): position
        for position, heading in enumerate(header.headings)
        if words(heading) == "area" and zone_named(table.body.row(0)[position])
    }

    def meaning(cells: Mapping[str, str]) -> dict[int, Source]:
        zones = (zone_of_cell(cells["area"]),) if cells else ()
        return {
            position: Source(target._replace(zones=target.zones or zones), unit)
            for position, (target, unit) in sources.items()
        }

    return read_table(table, Layout(FileKind.OWN_TABLE, list(sources), meaning, keys, zone))


def advice(sheet: Sheet, options: TableOptions) -> str:
    """What to do about a table that nothing could read."""
    top_rows = sheet.top_rows()
    headings = listed(filter(None, max(top_rows, key=lambda row: sum(map(bool, row)) > 1)))
    if options.columns:
        return f"there is no column {listed(options.columns)}. The columns are {headings}."
    return (
        f"the columns ({headings}) do not say for sure which series they hold. Name each with "
        "--column NAME=SERIES, as in --column Demand=load.actual, and give --timezone if the "
        "times have no offset."
    )


def _header(sheet: Sheet, options: TableOptions) -> Header | None:
    """The row that has most of the names. A title may happen to have one too."""
    top_rows = sheet.top_rows()
    names = {words(name) for name in options.columns}
    headers = [header_at(top_rows, at) for at in range(len(top_rows))]

    def fit(header: Header) -> tuple[int, int, bool]:
        found = names & {words(text) for text in (*header.names, *header.headings) if text}
        direct = sum(words(text) in names for text in header.names if text)
        return len(found), direct, sum(map(bool, header.names)) > 1

    best = max(headers, key=fit)
    return best if fit(best)[0] else None


def _time_position(sheet: Sheet, header: Header, options: TableOptions) -> int:
    if options.time_column is not None:
        return told.required_position(header, options.time_column)
    positions = told.time_positions(sheet, header)
    if len(positions) != 1:
        raise InvalidInputError(
            "it is not clear which column has the start of each interval. Name one of "
            f"{listed(header.headings)} with --time-column."
        )
    return positions[0]


def _sources(header: Header, options: TableOptions) -> dict[int, Source]:
    _check_units_apply(header, options)
    sources = {}
    for name, series in options.columns.items():
        position = told.required_position(header, name)
        heading = header.headings[position]
        is_shared = list(options.columns.values()).count(series) > 1
        if position in sources or (is_shared and series.partition(".")[2] not in SUMS):
            raise InvalidInputError(
                f"--column gives {quoted(name)} or {quoted(series)} twice. "
                "Only the columns of hydro, or of wind, are added up."
            )
        unit = told.unit_for(options, header, position, series, units.unit_in(heading, series))
        target = Target(series, quoted(heading) if is_shared else "", parse_heading(heading).zones)
        sources[position] = Source(target, unit)
    return sources


def _check_units_apply(header: Header, options: TableOptions) -> None:
    """A unit that was ignored would leave the values wrong by its factor."""
    series = options.columns.values()
    for option in options.units:
        name, named, unit = option.rpartition("=")
        if named and name not in series:
            told.required_position(header, name)
        if not named and not any(units.suits(unit, each) for each in series):
            raise InvalidInputError(
                f"--unit {quoted(unit)} cannot be converted to the unit of {listed(series)}."
            )
