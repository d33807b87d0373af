"""Measures and removes files that another process may be changing."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

DAY_S = 24 * 3600


def size_of(path: Path) -> int:
    """In bytes, of a file or of all that is in a folder. Links are not followed."""
    with suppress(FileNotFoundError):
        return sum(map(size_of, path.iterdir())) if _is_folder(path) else path.lstat().st_size
    return 0


def last_change(path: Path) -> float:
    """When a file, or anything in a folder, was last written. 0 if it is not there."""
    with suppress(FileNotFoundError):
        inside = map(last_change, path.iterdir()) if _is_folder(path) else ()
        return max([path.lstat().st_mtime, *inside])
    return 0


def remove(paths: Iterable[Path]) -> int:
    """Returns the bytes that were freed."""
    freed = 0
    for path in list(paths):
        freed += size_of(path)
        if _is_folder(path):
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
        freed -= size_of(path)
    return freed


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()
