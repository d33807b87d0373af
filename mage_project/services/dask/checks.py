"""What a Dask worker must have in common with the process that hands it work."""

import asyncio
import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from mage_project.services.postgres.warehouse import warehouse_if_on
from mage_project.settings import PROJECT, Settings
from mage_project.storage.postgres.database import Database, DatabaseError, one_value
from mage_project.utils.scratch import scratch_folder

OTHER_WAYHOUSE = "does not run this Wayhouse; install the same version there, and restart it"


def _code_checksum() -> str:
    """Of the code that workers run. A version number would miss edits, and stale workers."""
    packages = ("datasets", "services/mage", "sources", "storage", "utils")
    files = sorted(file for package in packages for file in (PROJECT / package).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


_CODE = _code_checksum()


@dataclass(frozen=True)
class Needs:
    """Its methods run on a worker, and give the end of a sentence about it if it is unfit."""

    code: str
    home: Path
    held_lock: Path
    database: Database | None
    database_mark: str
    is_private: bool
    sizes: dict[Path, int | None]

    async def any_lack(self) -> str | None:
        """In a thread, so that the worker keeps answering its scheduler."""
        return await asyncio.to_thread(
            lambda: self.basic_lack() or self._unseen_file() or self._unreached_database()
        )

    def basic_lack(self) -> str | None:
        """Quick enough to ask before every task, for the sake of workers that join late."""
        if self.code != _CODE:
            return OTHER_WAYHOUSE
        try:
            tempfile.TemporaryFile(dir=self.held_lock.parent).close()
        except FileNotFoundError:
            return f"does not see this WAYHOUSE_HOME; mount it there as {self.home}"
        except OSError as error:
            return f"cannot write in {self.home} ({error.strerror}); run it as the same user"
        with suppress(Timeout), FileLock(self.held_lock, blocking=False):
            return f"does not share file locks in {self.home}; mount it with locking, as NFSv4 has"
        return None

    def _unseen_file(self) -> str | None:
        for path, size in self.sizes.items():
            if _size(path) != size:
                return f"does not see {path} as it is here; mount its folder there, or load a URL"
        return None

    def _unreached_database(self) -> str | None:
        try:
            if _mark_of(self.database) == self.database_mark:
                return None
            problem = f"finds another server as {self.database}; give POSTGRES_HOST a shared name"
        except DatabaseError as error:
            problem = f"cannot use the database: {error}".rstrip(".")
        if self.is_private:
            return (
                "cannot reach the private PostgreSQL, which listens on this machine's loopback "
                "address only; set POSTGRES_HOST to a server that every worker can reach"
            )
        return problem


@contextmanager
def needs_of(settings: Settings, files: Iterable[Path]) -> Iterator[Needs]:
    database = warehouse_if_on(settings)
    with scratch_folder(settings.home) as folder, FileLock(folder / "held"):
        yield Needs(
            code=_CODE,
            home=settings.home,
            held_lock=folder / "held",
            database=database,
            database_mark=_mark_of(database),
            is_private=settings.own_database is None,
            sizes={path: _size(path) for path in files},
        )


def _size(path: Path) -> int | None:
    with suppress(OSError):
        return 0 if path.is_dir() else path.stat().st_size
    return None


def _mark_of(database: Database | None) -> str:
    """Tells servers apart, since `localhost` names another on every machine."""
    if not database:
        return ""
    with database.session() as cursor:
        return str(one_value(cursor, "SELECT extract(epoch FROM pg_postmaster_start_time())"))
