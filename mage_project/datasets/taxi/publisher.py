"""Where and when the Taxi and Limousine Commission publishes each month."""

import re
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from mage_project.datasets import Delivery, Download, NotPublished, Options
from mage_project.storage.downloads import DownloadFailed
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
    download = Download.of(
        f"{options.url('TAXI_MIRROR_URL', MIRROR_URL)}/{service}/{name}.csv.gz"
        if options.mirror
        else f"{options.url('TAXI_URL', PARQUET_URL)}/{name}.parquet"
    )
    return replace(download, fetch=partial(_fetch, download, service, month, options.now.date()))


def _fetch(download: Download, service: str, month: date, today: date, cache: Path) -> Path:
    """The host answers 403 for a file that it lacks, so only the month's age tells why."""
    try:
        return download.fetch(cache)
    except DownloadFailed as failure:
        if failure.status not in (403, 404):
            raise
        if month < FIRST_MONTHS[service]:
            raise NotPublished(f"{service} trips begin in {FIRST_MONTHS[service]:%Y-%m}") from None
        if today - last_day(month) <= LONGEST_DELAY:
            raise NotPublished(
                "not yet published; a month takes about two more to appear"
            ) from None
        raise
