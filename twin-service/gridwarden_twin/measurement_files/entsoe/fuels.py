"""ENTSO-E's production types, and the series that each belongs to."""

from typing import NamedTuple

from gridwarden_twin.measurement_files.tracks import Target
from gridwarden_twin.measurement_files.wording import words


class Fuel(NamedTuple):
    code: str
    title: str
    name: str
    summed_into: str = ""

    def target(self, family: str, zones: tuple[str, ...] = ()) -> Target:
        # Pumping is not the consumption of hydro as a whole, so consumption is never summed.
        if self.summed_into and family != "consumption":
            return Target(f"{family}.{self.summed_into}", self.name, zones)
        return Target(f"{family}.{self.name}", "", zones)


_FUELS = (
    Fuel("B01", "Biomass", "biomass"),
    Fuel("B02", "Fossil Brown coal/Lignite", "lignite"),
    Fuel("B03", "Fossil Coal-derived gas", "coal_gas"),
    Fuel("B04", "Fossil Gas", "gas"),
    Fuel("B05", "Fossil Hard coal", "hard_coal"),
    Fuel("B06", "Fossil Oil", "oil"),
    Fuel("B07", "Fossil Oil shale", "oil_shale"),
    Fuel("B08", "Fossil Peat", "peat"),
    Fuel("B09", "Geothermal", "geothermal"),
    Fuel("B10", "Hydro Pumped Storage", "pumped_storage", "hydro"),
    Fuel("B11", "Hydro Run-of-river and pondage", "run_of_river", "hydro"),
    Fuel("B12", "Hydro Water Reservoir", "reservoir", "hydro"),
    Fuel("B13", "Marine", "marine"),
    Fuel("B14", "Nuclear", "nuclear"),
    Fuel("B15", "Other renewable", "other_renewable"),
    Fuel("B16", "Solar", "solar"),
    Fuel("B17", "Waste", "waste"),
    Fuel("B18", "Wind Offshore", "wind_offshore", "wind"),
    Fuel("B19", "Wind Onshore", "wind_onshore", "wind"),
    Fuel("B20", "Other", "other"),
    Fuel("B25", "Energy storage", "storage"),
)
FUELS_BY_CODE = {fuel.code: fuel for fuel in _FUELS}
SUMS = frozenset(fuel.summed_into for fuel in _FUELS if fuel.summed_into)
_BY_TITLE = {words(fuel.title): fuel for fuel in _FUELS}


def fuel_titled(title: str) -> Fuel | None:
    # The platform spelled it "poundage" for years.
    return _BY_TITLE.get(words(title).replace("poundage", "pondage"))
