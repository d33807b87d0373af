"""Where and when the Taxi and Limousine Commission publishes each month."""

import re
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from mage_project.datasets import Delivery, Download, NotPublished, Options
from mage_project.storage import downloads
from mage_project.storage.hosts import DownloadFailed, Throttled
from mage_project.utils.errors import WayhouseError
from mage_project.utils.values.months import add_months, last_day

PARQUET_URL = "https://d37ci6vzurychx.cloudfront.net/trip-data"
MIRROR_URL = "https://github.com/DataTalksClub/nyc-tlc-data/releases/download"

FIRST_MONTHS = {
    "yellow": date(2009, 1, 1),
    "green": date(2014, 1, 1),
    "fhv": date(2015, 1, 1),
    "fhvhv": date(2019, 2, 1),
}
# A month appears 48 to 63 days after it ends; the rest is slack.
LONGEST_DELAY = timedelta(days=80)
# The fhv files are at times months later than the others.
LONGEST_FHV_DELAY = timedelta(days=240)


def publishers_name(delivery: Delivery) -> str | None:
    return delivery.stem if options_of(delivery.stem) else None


def options_of(name: str) -> Options | None:
    match = re.fullmatch(r"([a-z]+)_tripdata_(20[0-9]{2})-(0[1-9]|1[0-2])", name)
    if not match or match[1] not in FIRST_MONTHS:
        return None
    return Options(services=(match[1],), months=(date(int(match[2]), int(match[3]), 1),))


def check_services(options: Options) -> None:
    for service in options.services:
        if service not in FIRST_MONTHS:
            raise WayhouseError(f"{service!r} is no service; there are {', '.join(FIRST_MONTHS)}.")


def published(options: Options) -> list[Download]:
    """By default the smallest service's latest month that is sure to be out."""
    months = options.months or (add_months(options.now.date() - LONGEST_DELAY, -1),)
    return [
        _download(service, month, options)
        for service in options.services or ("green",)
        for month in months
    ]


def _download(service: str, month: date, options: Options) -> Download:
    name = f"{service}_tripdata_{month:%Y-%m}"
    url = (
        f"{options.url('TAXI_MIRROR_URL', MIRROR_URL)}/{service}/{name}.csv.gz"
        if options.mirror
        else f"{options.url('TAXI_URL', PARQUET_URL)}/{name}.parquet"
    )
    download = Download.of(url)
    return replace(download, fetch=partial(_fetch, download, service, month, options.now.date()))


def _fetch(download: Download, service: str, month: date, today: date, cache: Path) -> Path:
    """The host answers 403 both for a file that it lacks and when it is asked too often."""
    age = today - last_day(month)
    is_due = age > (LONGEST_FHV_DELAY if service == "fhv" else LONGEST_DELAY)
    was_fetched = downloads.cached_path(cache, download.url, download.file_name).exists()
    must_exist = was_fetched or (is_due and month >= FIRST_MONTHS[service])
    try:
        return downloads.download(download.url, download.file_name, cache, must_exist)
    except DownloadFailed as failure:
        if failure.status not in (403, 404) or must_exist or isinstance(failure, Throttled):
            raise
        if month < FIRST_MONTHS[service]:
            raise NotPublished(f"{service} trips begin in {FIRST_MONTHS[service]:%Y-%m}") from None
        if not is_due:
            raise NotPublished(
                "not yet published; a month takes about two more to appear"
            ) from None
        raise
