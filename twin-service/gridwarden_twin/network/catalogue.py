from gridwarden_contracts.catalogue import Catalogue, CatalogueElement
from gridwarden_contracts.series import STANDARD_SERIES
from gridwarden_twin.digests import digest
from gridwarden_twin.handlers import Resources
from gridwarden_twin.measurements import MeasurementStore


async def catalogue(resources: Resources) -> Catalogue:
    grid, store = resources.grid, MeasurementStore(resources.database)
    series = tuple(dict.fromkeys([*STANDARD_SERIES, *await store.names()]))
    sample_data = await store.holds_sample_data()
    return Catalogue(
        version=digest(grid.name, grid.hash, series, sample_data),
        network_name=grid.name,
        network_hash=grid.hash,
        sample_data=sample_data,
        series=series,
        elements=tuple(
            CatalogueElement(kind=kind, number=each.number, name=each.name, stations=each.stations)
            for kind, elements in grid.elements.items()
            for each in elements
        ),
    )
