"""Writes a query's result to a file. Each format's libraries are imported when it is asked for."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from mage_project.utils.errors import WayhouseError
from mage_project.utils.writers.columns import ResultColumn, Rows

_MODULES = {
    ".csv": "csv_file",
    ".parquet": "parquet",
    ".xlsx": "workbook",
    ".geojson": "geojson",
    ".gpkg": "geopackage",
}
ENDINGS = tuple(_MODULES)


def write_result(columns: Sequence[ResultColumn], batches: Iterable[Rows], draft: Path) -> int:
    """Writes the format that the name ends in, and returns the count of rows.

    A writer may put files of its own beside `draft`.
    """
    writer = import_module(f"{__name__}.{_MODULES[draft.suffix.lower()]}")
    return int(writer.write(columns, batches, draft))


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yields a draft in a folder of its own, which takes the place of `path` if all goes well."""
    target = Path(os.path.realpath(path))
    _check_target(path, target)
    try:
        with TemporaryDirectory(prefix=".wayhouse-", dir=target.parent) as folder:
            yield (draft := Path(folder, path.name))
            with draft.open("rb") as file:
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise WayhouseError(f"{path} cannot be written: {cause}.") from None


def _check_target(path: Path, target: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise WayhouseError(f"The name {path} must end in one of {', '.join(ENDINGS)}.")
    if not target.parent.is_dir():
        raise WayhouseError(f"There is no folder {target.parent}.")
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise WayhouseError(f"{path} is not a file that you may replace.")
    # SQLite would apply the old file's journal to the new one.
    if Path(f"{target}-wal").exists():
        raise WayhouseError(f"{path} is open in another program; close it there first.")
