"""Trips that have coordinates and no zones, against Shapely on the publisher's shapes."""

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely

from mage_project.samples import taxi
from tests.marts.answers import assert_same
from tests.marts.building import frame, refresh

pytestmark = pytest.mark.system

TRIPS = 20_000


@pytest.fixture
def zones(real_data):
    return geopandas.read_file(f"zip://{real_data}/taxi/taxi_zones.zip!taxi_zones").to_crs(4326)


def write_trips(path):
    """Told apart by their distance. The first starts at 0, 0, which means missing."""
    random = np.random.default_rng(0)
    trips = pd.DataFrame(
        {"trip_distance": range(TRIPS), "tpep_pickup_datetime": "2015-01-15 12:00:00"}
    )
    for side in ("pickup", "dropoff"):
        trips[f"{side}_longitude"] = random.uniform(-74.1, -73.75, TRIPS)
        trips[f"{side}_latitude"] = random.uniform(40.55, 40.9, TRIPS)
    trips.loc[0, ["pickup_longitude", "pickup_latitude"]] = 0
    trips.to_csv(path, index=False)
    return trips


def test_shapes_that_come_later_give_old_trips_their_zones(wayhouse, real_data, zones, tmp_path):
    trips = write_trips(old := tmp_path / "yellow_tripdata_2015-01.csv")
    wayhouse.load("taxi", old, taxi.write_month(tmp_path, "yellow", trips=50), build=True)
    unzoned = "SELECT no_zone FROM marts.taxi_quality WHERE main_month = '2015-01-01'"
    assert wayhouse.value(unzoned) == TRIPS
    recent = "SELECT xmin, ctid FROM staging.int_taxi_tallies WHERE month = '2024-01-01'"
    untouched = wayhouse.rows(recent)

    wayhouse.load("zones", real_data / "taxi" / "taxi_zones.zip")
    refresh(wayhouse, "zones")

    query = "SELECT * FROM marts.taxi_trips WHERE month = '2015-01-01' ORDER BY distance_mi"
    found = frame(wayhouse, query)
    outlines = shapely.STRtree(zones.boundary)
    for side in ("pickup", "dropoff"):
        points = geopandas.points_from_xy(
            trips[f"{side}_longitude"], trips[f"{side}_latitude"], crs=4326
        )
        joined = geopandas.GeoDataFrame(geometry=points).sjoin(zones, how="left")
        expected = joined.LocationID.groupby(level=0).first().fillna(0)
        differs = (found[f"{side}_zone_id"].fillna(0) != expected).to_numpy()
        assert 0.5 < (expected > 0).mean() < 0.9
        assert differs.mean() < 0.002
        _, degrees = outlines.query_nearest(points[differs], return_distance=True)
        assert (degrees < 0.6 / 111_000).all()

    assert wayhouse.value(unzoned) == found.pickup_zone_id.isna().sum()
    for mart in ("taxi_zone_month", "taxi_daily", "taxi_demand", "taxi_routes"):
        query = f"""SELECT pickup_zone_id, sum(trips) FROM marts.{mart}
                    WHERE month = '2015-01-01' AND pickup_zone_id IS NOT NULL GROUP BY 1"""
        assert_same(wayhouse, query, found.groupby("pickup_zone_id").size())
    assert wayhouse.rows(recent) == untouched != []
    assert wayhouse.count("raw.yellow_trips WHERE pickup_zone_id IS NULL") == TRIPS
