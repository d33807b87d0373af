"""What became of the files in an inbox, so that a refused or unloaded one is left alone.

A note holds until its file changes. A refusal also ends when the pipeline's code or options do.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mage_project.sources.entries import Entry, Status
from mage_project.sources.run import Run
from mage_project.storage.sources import Source, digest
from mage_project.utils.locks import locked

Notes = dict[str, dict[str, Any]]
"""By the file's path."""


def left_out(dataset: str, entries: Iterable[Entry], run: Run) -> dict[str, str]:
    """Why each of these files is not to be loaded, by its path."""
    recipe = _recipe(dataset, run)
    with _notes(dataset, run.home) as notes:
        return {
            entry.path: note["left_out"]
            for entry in entries
            if (note := notes.get(entry.path, {})).get("left_out")
            and note["state"] == _summary(entry.path)
            and note.get("recipe", recipe) == recipe
        }


def note_run(dataset: str, entries: Iterable[Entry], run: Run) -> None:
    recipe = _recipe(dataset, run)
    with _notes(dataset, run.home) as notes:
        for entry in (each for each in entries if each.path):
            state = {"state": _summary(entry.path)}
            if entry.status == Status.REFUSED:
                reason = f"it was refused before and has not changed: {entry.detail}"
                notes[entry.path] = state | {"left_out": reason, "recipe": recipe}
            elif entry.source and not entry.has_failed:
                notes[entry.path] = state | {"source": entry.name}


def note_unloaded(source: Source, run: Run) -> None:
    inbox = run.home / "inbox" / source.dataset
    if not source.dataset or not inbox.is_dir():
        return
    reason = "its source was unloaded; change or touch the file to load it again"
    with _notes(source.dataset, run.home) as notes:
        own = [source.path] if Path(source.path).is_relative_to(inbox) else []
        for path in [*own, *(p for p, note in notes.items() if note.get("source") == source.name)]:
            notes[path] = {"state": _summary(path), "left_out": reason}


def state_of(path: Path) -> dict[Path, tuple[float, int]]:
    """When each file was last changed, and its size. A source may be a folder of several."""
    with suppress(FileNotFoundError):
        files = filter(Path.is_file, path.rglob("*")) if path.is_dir() else [path]
        return {file.resolve(): (file.stat().st_mtime, file.stat().st_size) for file in files}
    return {}


def _summary(path: str) -> str:
    return digest(*sorted(state_of(Path(path)).values()))


def _recipe(dataset: str, run: Run) -> str:
    code = run.code
    return digest(code.checksum(dataset), sorted(run.reading_options(code).items()), run.choices)


@contextmanager
def _notes(dataset: str, home: Path) -> Iterator[Notes]:
    file = home / "inbox_notes" / f"{dataset}.json"
    with locked(home, "_inbox", "another run that is looking in the inbox"):
        text = file.read_text() if file.exists() else "{}"
        notes: Notes = json.loads(text)
        yield notes
        kept = json.dumps({path: note for path, note in notes.items() if Path(path).exists()})
        if kept != text:
            file.parent.mkdir(exist_ok=True)
            file.with_suffix(".new").write_text(kept)
            file.with_suffix(".new").replace(file)
