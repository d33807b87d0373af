"""The database that the settings point to."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from mage_project.services.postgres.server import PrivateServer
from mage_project.settings import Settings
from mage_project.storage.postgres.database import Cursor, Database
from mage_project.utils.errors import WayhouseError

OpenSession = Callable[[], AbstractContextManager[Cursor | None]]


def warehouse(settings: Settings) -> Database:
    """The user's own server, or else the private one, which this starts if need be."""
    if not settings.uses_postgres:
        raise WayhouseError(
            "This needs PostgreSQL, which POSTGRES_ENABLED turns off; read the Parquet files in "
            f"{settings.home / 'lake'} instead, or turn it on and run `wayhouse db restore`."
        )
    return settings.own_database or PrivateServer(settings.home).start()


def warehouse_if_on(settings: Settings) -> Database | None:
    return warehouse(settings) if settings.uses_postgres else None


def session_if_on(settings: Settings) -> AbstractContextManager[Cursor | None]:
    return warehouse(settings).session() if settings.uses_postgres else nullcontext()


@contextmanager
def reused_sessions(settings: Settings) -> Iterator[OpenSession]:
    """Lends sessions, as a new one costs as much as storing a small source. One that fails ends."""
    idle: list[tuple[ExitStack, Cursor | None]] = []

    @contextmanager
    def lend() -> Iterator[Cursor | None]:
        try:
            session, cursor = idle.pop()
        except IndexError:
            session = ExitStack()
            cursor = session.enter_context(session_if_on(settings))
        with session:
            yield cursor
            idle.append((session.pop_all(), cursor))

    try:
        yield lend
    finally:
        for session, _ in idle:
            session.close()
