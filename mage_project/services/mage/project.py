"""The user's Mage project, in WAYHOUSE_HOME/project.

Mage writes into the folder that it serves, even when a block is only run, so it gets a copy of the
shipped pipelines, blocks and dbt project. The modules that blocks import come from the package.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock

from mage_project.services.mage.project_migration import is_of_first_release, migrate_project
from mage_project.settings import IS_CHECKOUT, PROJECT, Settings, config_file
from mage_project.utils.console import say

_FOLDERS = (
    *("pipelines", "data_loaders", "transformers", "data_exporters", "charts", "markdowns"),
    "dbt",
)
_RECORD = ".shipped.json"
# Mage adds these to a pipeline's file when a block runs, which is no edit.
_RUN_STATE = ("status", "all_upstream_blocks_executed", "variables_dir")
_MAGES_DEFAULTS = (("executor_type", "local_python"), ("executor_count", 1))


def project_folder(settings: Settings) -> Path:
    """The pipelines to run: the copy, with the user's edits, once there is one."""
    return refresh_copy(settings) if (settings.home / "project" / _RECORD).exists() else PROJECT


def refresh_copy(settings: Settings, shipped: Path = PROJECT) -> Path:
    """Brings every file that the user has not touched up to date, and restores missing ones."""
    copy = settings.home / "project"
    record = copy / _RECORD
    with FileLock(settings.home / "locks" / "_project.lock"):
        before = json.loads(record.read_text()) if record.exists() else {}
        carried: list[str] = []
        if is_of_first_release(before):
            edited = [
                n
                for n in before
                if (copy / n).exists() and _meaning(copy / n) != before[n]["meaning"]
            ]
            carried = migrate_project(copy, shipped, [*before], edited)
        now = {name: _marks(shipped / name, before.get(name)) for name in _names_in(shipped)}
        for name, marks in now.items():
            if marks != before.get(name) or not (copy / name).exists():
                _update(
                    shipped / name, copy / name, [marks, before.get(name, marks)], name in carried
                )
        for name in before.keys() - now.keys():
            if (copy / name).exists() and _meaning(copy / name) == before[name]["meaning"]:
                (copy / name).unlink()
        if now != before:
            _write(record, json.dumps(now, indent=1).encode())
        (copy / "datasets").mkdir(exist_ok=True)
        if IS_CHECKOUT:
            _link_config(copy / "io_config.yaml")
    return copy


def _names_in(project: Path) -> list[str]:
    files = (file for folder in _FOLDERS for file in (project / folder).rglob("*.*"))
    wanted = (
        file for file in files if file.suffix in (".py", ".yaml", ".yml", ".md", ".sql", ".csv")
    )
    settings = ["metadata.yaml"] if IS_CHECKOUT else ["metadata.yaml", "io_config.yaml"]
    return [*settings, *sorted(str(file.relative_to(project)) for file in wanted)]


def _update(shipped: Path, copy: Path, versions: list[dict[str, str]], is_carried: bool) -> None:
    if not copy.exists() or _meaning(copy) in [version["meaning"] for version in versions]:
        _write(copy, shipped.read_bytes())
    elif not is_carried:
        _write(newer := copy.with_name(f"{copy.name}.new"), shipped.read_bytes())
        say(f"Kept your {copy}; this version of Wayhouse has it as in {newer.name}.", "yellow")


def _link_config(link: Path) -> None:
    """SQL blocks look for the checkout's settings in the copy. A file of the user's stays."""
    if (link.is_symlink() or not link.exists()) and link.resolve() != config_file():
        link.unlink(missing_ok=True)
        link.symlink_to(config_file())


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all, since Mage may be reading it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    (partial := path.with_name(f".{path.name}.part")).write_bytes(content)
    partial.replace(path)


def _marks(path: Path, known: dict[str, str] | None) -> dict[str, str]:
    """The checksum spares every later load the parsing of YAML."""
    checksum = hashlib.sha256(path.read_bytes()).hexdigest()
    is_known = known and known["bytes"] == checksum
    return known if known and is_known else {"bytes": checksum, "meaning": _meaning(path)}


def _meaning(path: Path) -> str:
    """The same for a file that Mage has only saved again in its own way."""
    content = path.read_bytes()
    if path.match("pipelines/*/metadata.yaml"):
        try:
            pipeline = _without_defaults(yaml.safe_load(content))
            content = json.dumps(pipeline, sort_keys=True, default=str).encode()
        except yaml.YAMLError:
            pass
    return hashlib.sha256(content).hexdigest()


def _without_defaults(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_without_defaults, value)]
    if not isinstance(value, dict):
        return value
    items = ((k, v if k == "variables" else _without_defaults(v)) for k, v in value.items())
    return {
        k: v
        for k, v in items
        if _is_set(v) and k not in _RUN_STATE and (k, v) not in _MAGES_DEFAULTS
    }


def _is_set(value: Any) -> bool:
    return value is not False and value not in (None, "", [], {})
