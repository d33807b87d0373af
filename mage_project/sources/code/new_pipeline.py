"""Writes a pipeline for a dataset of the user's, after the shipped one for any table."""

import re
from pathlib import Path

import yaml

from mage_project.settings import PROJECT
from mage_project.sources.code.catalog import find_dataset
from mage_project.utils.errors import WayhouseError

_FIND = """from wayhouse.blocks import Sources, find


@data_loader
def find_{name}(**variables) -> Sources:
    return find("{name}", variables)
"""
_PARSE = """from wayhouse.blocks import Sources, parse


@transformer
def parse_{name}(found: Sources, **variables) -> Sources:
    return parse(found, variables)
"""
_TRANSFORM = """import polars as pl


@transformer
def transform_{name}(rows: pl.LazyFrame) -> pl.LazyFrame:
    # Gets all rows of one source, and returns those to store.
    return rows
"""


def add_pipeline(name: str, project: Path, home: Path) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
        raise WayhouseError(f"A dataset's name has small letters, digits and _, unlike {name!r}.")
    find_dataset(name, home)
    files = {
        f"data_loaders/find_{name}.py": _FIND.format(name=name),
        f"transformers/parse_{name}.py": _PARSE.format(name=name),
        f"transformers/transform_{name}.py": _TRANSFORM.format(name=name),
        f"pipelines/{name}/triggers.yaml": _shipped("triggers.yaml").replace("table/TABLE", name),
        f"pipelines/{name}/metadata.yaml": _pipeline(name),
    }
    if taken := [file for file in files if (project / file).exists()]:
        raise WayhouseError(f"{project / taken[-1]} is there already.")
    (project / "pipelines" / name).mkdir(exist_ok=True)
    for file, text in files.items():
        (project / file).write_text(text, encoding="utf-8")


def _pipeline(name: str) -> str:
    pipeline = yaml.safe_load(_shipped("metadata.yaml").replace("_table", f"_{name}"))
    pipeline |= {"uuid": name, "name": name, "description": f"Loads the dataset {name}."}
    pipeline["blocks"] = [block for block in pipeline["blocks"] if block["type"] != "markdown"]
    del pipeline["variables"]["table"]
    return yaml.safe_dump(pipeline, sort_keys=False)


def _shipped(file: str) -> str:
    return (PROJECT / "pipelines" / "table" / file).read_text(encoding="utf-8")
