"""Seeded generators of files in the publishers' formats, for the demo, tests and benchmarks."""

from pathlib import Path

from mage_project.samples import air, places, pneuma, taxi, tolls, zones

__all__ = ["air", "places", "pneuma", "taxi", "tolls", "write_demo", "zones"]

DEMO_RECORDINGS = ("20181024_d1_0830_0900", "20181024_d2_0830_0900")
DEMO_TRIPS = {
    "yellow": {"2024-01": 32_000, "2024-02": 33_000, "2024-03": 39_000},
    "green": {"2024-01": 8_000, "2024-02": 7_600, "2024-03": 8_200},
    "fhv": {"2024-01": 10_000},
    "fhvhv": {"2024-01": 25_000},
}
DEMO_AIR_YEARS = (2022, 2023)


def write_demo(folder: Path) -> dict[str, list[Path]]:
    """Write a little of every dataset, each in a folder of its own, in the order to load them."""
    return {
        "zones": [zones.write_lookup(folder / "zones"), zones.write_shapes(folder / "zones")],
        "taxi": [
            taxi.write_month(folder / "taxi", service, month, trips=trips)
            for service, months in DEMO_TRIPS.items()
            for month, trips in months.items()
        ],
        "tolls": [tolls.write_delivery(folder / "tolls")],
        "pneuma": [
            pneuma.write_recording(folder / "pneuma", name, vehicles=70) for name in DEMO_RECORDINGS
        ],
        "places": [places.write_places(folder / "places", DEMO_RECORDINGS[0])],
        "air": [
            air.write_csv(folder / "air", year=year, month=month)
            for year in DEMO_AIR_YEARS
            for month in range(1, 13)
        ],
    }
