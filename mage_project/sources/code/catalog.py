"""The datasets in use: the shipped ones, and those in `datasets/` of the user's project."""

import runpy
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from mage_project import datasets
from mage_project.datasets import Dataset
from mage_project.storage.tables import Table
from mage_project.utils.errors import WayhouseError, describe_error


def find_dataset(name: str, home: Path) -> Dataset:
    shipped = {dataset.name: dataset for dataset in datasets.all_datasets()}
    if name in shipped:
        return shipped[name]
    if not (file := home / "project" / "datasets" / f"{name}.py").is_file():
        raise WayhouseError(f"There is no dataset {name}; it would be defined in {file}.")
    return _defined_in(file, file.read_bytes())


def all_datasets(home: Path) -> list[Dataset]:
    """Without a user's that cannot be imported, which says so when it is loaded."""
    found = datasets.all_datasets()
    for file in sorted(home.glob("project/datasets/[!_]*.py")):
        with suppress(WayhouseError):
            found.append(find_dataset(file.stem, home))
    return found


def declared_tables(home: Path) -> list[Table]:
    return [table for dataset in all_datasets(home) for table in dataset.tables]


@lru_cache(64)
def _defined_in(file: Path, _content: bytes) -> Dataset:
    """Run again after an edit, which an import in the notebook's kernel would not be."""
    try:
        dataset = runpy.run_path(str(file)).get("DATASET")
    except Exception as error:
        raise WayhouseError(f"{file} {describe_error(error, str(file))}.") from None
    if not isinstance(dataset, Dataset) or dataset.name != file.stem:
        raise WayhouseError(f"{file} must set DATASET to a Dataset that is called {file.stem!r}.")
    return dataset
