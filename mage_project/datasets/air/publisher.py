"""Where the monitoring service answers, and what a station's month is called."""

import re
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from mage_project.datasets import Download, NotPublished, Options
from mage_project.datasets.air.catalogues import station_names
from mage_project.datasets.air.stations import station_ids
from mage_project.datasets.air.tables import TIME_ZONE
from mage_project.storage.downloads import DownloadFailed
from mage_project.utils.errors import Refused, WayhouseError
from mage_project.utils.files import read_json
from mage_project.utils.values.months import add_months, last_day

SERVICE_URL = "https://www.ohuseire.ee"
TARTU = 8


def source_name(station: int | str, month: date) -> str:
    return f"air_{station}_{month.year}_{month.month}"


def options_of(name: str) -> Options | None:
    if not (match := re.fullmatch(r"air_([0-9]{1,6})_([12][0-9]{3})_0?([1-9]|1[0-2])", name)):
        return None
    station, year, month = map(int, match.groups())
    return Options(stations=(station,), months=(date(year, month, 1),))


def published(options: Options) -> list[Download]:
    """The catalogues too. By default Tartu's last whole month."""
    api = f"{options.url('AIR_URL', SERVICE_URL)}/api"
    today = options.now.astimezone(ZoneInfo(TIME_ZONE)).date()
    catalogue = Download.of(f"{api}/station/en", "air_stations.json")
    has_names = any(isinstance(station, str) for station in options.stations)
    stations = station_ids(options.stations or (TARTU,), _names_in(catalogue) if has_names else {})
    return [
        catalogue,
        Download.of(f"{api}/indicator/en?type=INDICATOR", "air_indicators.json"),
        *(
            _readings(api, station, month, today)
            for station in stations
            for month in options.months or (add_months(today, -1),)
        ),
    ]


def _names_in(catalogue: Download) -> dict[int, str]:
    try:
        with TemporaryDirectory() as cache:
            return station_names(read_json(catalogue.fetch(Path(cache))))
    except Refused as cause:
        raise WayhouseError(
            f"--station needs the service's catalogue of stations, but {cause}. "
            "A station's number, such as 8, works without it."
        ) from None


def _readings(api: str, station: int, month: date, today: date) -> Download:
    # No `indicators=`: an id that the station lacks brings other stations' rows.
    days = f"{month:%d.%m.%Y},{last_day(month):%d.%m.%Y}"
    download = Download.of(
        f"{api}/monitoring/en?stations={station}&type=INDICATOR&range={days}",
        f"{source_name(station, month)}.json",
    )
    return replace(download, fetch=partial(_fetch, download, station, month > today))


def _fetch(download: Download, station: int, is_in_future: bool, cache: Path) -> Path:
    if is_in_future:
        raise NotPublished("not yet published; the month has not begun")
    try:
        return download.fetch(cache)
    except DownloadFailed as failure:
        if failure.status == 500:
            cause = f"the service answered 500, as it does if there is no station {station}"
            raise DownloadFailed(cause) from None
        raise
