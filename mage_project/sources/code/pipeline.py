"""The code that makes a source's rows, as a checksum that comments and layout do not change.

It covers the dataset's reader, the blocks from the parser to the exporter, and the modules of the
project that they import. Docstrings and `@test`s are left out too, since they change no row.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from mage_project.settings import PROJECT
from mage_project.sources.code.summary import Summary, summary_of
from mage_project.storage.sources import Source, digest
from mage_project.utils.errors import WayhouseError

_READERS = ("mage_project.datasets", "mage_project.utils", "wayhouse.datasets")
_NOT_RUN = ("markdown", "scratchpad", "chart")


@dataclass(frozen=True)
class PipelineCode:
    """One pipeline of a Mage project, as its files are now."""

    home: Path
    project: Path
    name: str

    def checksum(self, dataset: str, ran: Mapping[str, str] = {}) -> str:
        """`ran` has the checksums of blocks as they were run, which may be before an edit."""
        blocks = {name: self.block_checksum(self._text(name)) for name in self.leading_to_exporter}
        reader = f"import mage_project.datasets.{dataset}, datasets.{dataset}"
        return digest(self.block_checksum(reader), *(blocks | dict(ran)).values())[:16]

    def block_checksum(self, text: str) -> str:
        """With that of each module of the project that it imports, at any remove."""
        summaries, seen = [self._summary(text)], set()
        for summary in summaries:
            for file in (file for name in summary.imports for file in self._files_of(name)):
                if file not in seen:
                    seen.add(file)
                    summaries.append(self._summary(file.read_text(encoding="utf-8")))
        return digest(*(summary.checksum for summary in summaries))

    def all_text(self) -> str:
        return "\n".join(map(self._text, self._blocks))

    def strings(self) -> set[str]:
        """Those in the blocks that lead to the exporter: a variable that they use is one."""
        texts = map(self._text, self.leading_to_exporter)
        return {string for text in texts for string in self._summary(text).strings}

    @cached_property
    def leading_to_exporter(self) -> list[str]:
        """The parser, the blocks after it and their other inputs, each after those it reads."""
        others = self._using("find") | self._using("store")
        order: dict[str, None] = {}

        def visit(name: str) -> None:
            for upstream in self._blocks[name].get("upstream_blocks") or ():
                if upstream in self._blocks and upstream not in order:
                    visit(upstream)
            order[name] = None

        for exporter in sorted(self._using("store")):
            visit(exporter)
        return [name for name in order if name not in others]

    @cached_property
    def has_other_readers(self) -> bool:
        """Whether a block that is neither ours nor a transformer on the way takes the rows."""
        steps = ("find", "store", "update_bucket", "finish")
        ours = {name for step in steps for name in self._using(step)}
        on_the_way = {
            n for n in self.leading_to_exporter if self._blocks[n]["type"] != "data_exporter"
        }
        return any(
            self._takes_rows(name, block)
            for name, block in self._blocks.items()
            if name not in ours | on_the_way
        )

    def _takes_rows(self, name: str, block: dict[str, Any]) -> bool:
        if block["type"] == "dbt":
            return "mage_" in self._text(name)
        is_sql = block.get("language") == "sql"
        return bool(block.get("upstream_blocks")) and (not is_sql or "df_" in self._text(name))

    @cached_property
    def _blocks(self) -> dict[str, dict[str, Any]]:
        file = self.project / "pipelines" / self.name / "metadata.yaml"
        try:
            loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
            blocks = yaml.load(file.read_bytes(), loader)["blocks"]
            return {block["uuid"]: block for block in blocks if block["type"] not in _NOT_RUN}
        except FileNotFoundError:
            raise WayhouseError(f"There is no pipeline {self.name} in {self.project}.") from None
        except (yaml.YAMLError, KeyError, TypeError):
            raise WayhouseError(f"{file} is not a pipeline that Mage can read.") from None

    def _using(self, step: str) -> set[str]:
        return {name for name, steps in self._imports.items() if f"wayhouse.blocks.{step}" in steps}

    @cached_property
    def _imports(self) -> dict[str, list[str]]:
        return {name: self._summary(self._text(name)).imports for name in self._blocks}

    def _text(self, name: str) -> str:
        block = self._blocks[name]
        block = self._blocks.get(block.get("replicated_block") or "", block)
        folder = "custom" if block["type"] == "custom" else f"{block['type']}s"
        suffix = {"sql": "sql", "r": "r"}.get(block.get("language", ""), "py")
        own_path = (block.get("configuration") or {}).get("file_path")
        file = self.project / (own_path or f"{folder}/{block['uuid']}.{suffix}")
        return file.read_text(encoding="utf-8") if file.is_file() else ""

    def _files_of(self, module: str) -> Iterator[Path]:
        if module.partition(".")[0] in ("mage_project", "wayhouse"):
            roots = [PROJECT.parent] if module.startswith(_READERS) else []
        else:
            roots = [self.project.parent, self.project] if self.project != PROJECT else []
        for root in roots:
            path = root.joinpath(*module.split("."))
            yield from filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py"))

    def _summary(self, text: str) -> Summary:
        return summary_of(text, self.home)


def current_code(
    makers: Iterable[tuple[str, str]], home: Path, project: Path
) -> dict[tuple[str, str], str]:
    """By pipeline and dataset. A pipeline that is gone can make nothing newer, and is left out."""
    return {
        (pipeline, dataset): PipelineCode(home, project, pipeline).checksum(dataset)
        for pipeline, dataset in set(makers)
        if (project / "pipelines" / pipeline / "metadata.yaml").exists()
    }


def out_of_date(sources: list[Source], current: Mapping[tuple[str, str], str]) -> list[Source]:
    return [s for s in sources if s.code != current.get((s.pipeline, s.dataset), s.code)]
