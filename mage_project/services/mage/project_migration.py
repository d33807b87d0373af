"""Migrates a project that release 0.1 made, in which no rows passed between the blocks.

Its blocks cannot run today. The whole folder is kept as a backup, the shipped blocks are replaced,
and each pipeline keeps its variables, triggers and blocks, and gains its dataset's transformer.
"""

import re
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import yaml

from mage_project.utils.console import say

BACKUP = "project-0.1-backup"
_BLOCK_FOLDERS = ("data_loaders", "transformers", "data_exporters", "charts", "custom")


def is_of_first_release(shipped_then: Mapping[str, object]) -> bool:
    return "transformers/parse_taxi.py" in shipped_then and not any(
        name.startswith("transformers/transform_") for name in shipped_then
    )


def migrate_project(
    copy: Path, shipped: Path, shipped_then: Collection[str], edited: Collection[str]
) -> list[str]:
    """Works from the backup, so it can be repeated. Returns the pipeline files that it rewrote."""
    backup = copy.with_name(BACKUP)
    if not backup.exists():
        shutil.rmtree(draft := backup.with_name(f".{BACKUP}"), ignore_errors=True)
        shutil.copytree(copy, draft, symlinks=True)
        draft.rename(backup)
    files = sorted(str(f.relative_to(backup)) for f in backup.glob("*/**/*.*") if f.is_file())
    blocks = [name for name in files if name.startswith(_BLOCK_FOLDERS) and name.endswith(".py")]
    to_carry = {name for name in blocks if name in edited}
    to_carry |= {n for n in blocks if n not in shipped_then and _uses_internals(backup / n)}
    for name in (name for name in blocks if name in shipped_then):
        (copy / name).unlink(missing_ok=True)
    rewritten = []
    for name in (name for name in files if re.fullmatch(r"pipelines/[^/]+/metadata.yaml", name)):
        if name in edited or name not in shipped_then:
            try:
                pipeline = yaml.safe_load((backup / name).read_bytes())
                fed = _fed_by_wayhouse(pipeline, {Path(each).stem for each in shipped_then})
                has_changed = _add_transformers(pipeline, shipped)
            except (yaml.YAMLError, KeyError, TypeError, AttributeError):
                to_carry.add(name)
                continue
            to_carry |= {block for block in blocks if Path(block).stem in fed}
            if has_changed:
                (copy / name).write_text(yaml.safe_dump(pipeline, sort_keys=False), "utf-8")
                rewritten.append(name)
    say(f"Your project is upgraded: rows now pass through its blocks. The old one is in {backup}.")
    if to_carry:
        say(
            "These were written for the old blocks; carry them over as CHANGELOG.md says:\n"
            + "\n".join(f"  {backup / name}" for name in sorted(to_carry)),
            style="yellow",
        )
    return rewritten


def _uses_internals(block: Path) -> bool:
    return b"mage_project" in block.read_bytes()


def _nodes(pipeline: dict[str, Any]) -> list[dict[str, Any]]:
    return [*pipeline["blocks"], *(pipeline.get("widgets") or ())]


def _fed_by_wayhouse(pipeline: dict[str, Any], shipped: set[str]) -> set[str]:
    """The user's blocks that took the output of a shipped one, which has another form now."""
    nodes = _nodes(pipeline)
    return {n["uuid"] for n in nodes if shipped & {*(n.get("upstream_blocks") or ())}} - shipped


def _add_transformers(pipeline: dict[str, Any], shipped: Path) -> bool:
    """Puts each right after its parser. Returns whether there was any to add."""
    blocks, names = pipeline["blocks"], {block["uuid"] for block in pipeline["blocks"]}
    for parser in [block for block in blocks if block["uuid"].startswith("parse_")]:
        name = parser["uuid"].replace("parse_", "transform_", 1)
        if name in names or not (shipped / "transformers" / f"{name}.py").exists():
            continue
        for node in _nodes(pipeline):
            upstream = node.get("upstream_blocks") or ()
            node["upstream_blocks"] = [
                name if each == parser["uuid"] else each for each in upstream
            ]
            node.pop("status", None)  # the notebook's outputs are of the old form
        transformer: dict[str, Any] = {
            "uuid": name,
            "name": name,
            "type": "transformer",
            "language": "python",
        }
        transformer["upstream_blocks"] = [parser["uuid"]]
        transformer["downstream_blocks"], parser["downstream_blocks"] = (
            parser["downstream_blocks"],
            [name],
        )
        blocks.insert(blocks.index(parser) + 1, transformer)
    return len(blocks) > len(names)
