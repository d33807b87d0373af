"""The taxi marts of sources that a user's block has cut down, emptied or sent elsewhere."""

from mage_project.samples.taxi import write_month
from tests.blocks.editing import add_block, transformer
from tests.marts.building import refresh

LONG_TRIPS_OF_JANUARY = "return data[(data.distance_mi > 2) & (data.pickup_at.dt.month == 1)]"


def test_quality_accounts_for_filtered_rows_and_ignores_other_tables(wayhouse, tmp_path):
    january, february = (
        write_month(tmp_path, "green", m, trips=200) for m in ("2024-01", "2024-02")
    )
    add_block(wayhouse, "taxi", "cut", transformer(LONG_TRIPS_OF_JANUARY), "transform_taxi")
    kept, emptied = wayhouse.load("taxi", january, february)
    (elsewhere,) = wayhouse.load("taxi", january, table="my_trips")
    refresh(wayhouse, "taxi")

    assert 0 < kept.rows_loaded == elsewhere.rows_loaded < 200
    assert wayhouse.rows(
        """SELECT source, service, rows_read, rows_filtered, zero_passengers + trips
           FROM marts.taxi_quality ORDER BY 1"""
    ) == [
        (kept.name, "green", 200, 200 - kept.rows_loaded, kept.rows_loaded),
        (emptied.name, "green", 200, 200, 0),
    ]
    trips = wayhouse.count("raw.green_trips WHERE passenger_count IS DISTINCT FROM 0")
    assert wayhouse.value("SELECT sum(trips) FROM marts.taxi_zone_month") == trips
