"""Opens the warehouse for a user's queries."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.storage.postgres.database import Cursor, needs_migration
from mage_project.utils.errors import WayhouseError


@contextmanager
def query_session(settings: Settings) -> Iterator[Cursor]:
    """What an earlier release stored is upgraded first."""
    with warehouse(settings).session() as cursor:
        with suppress(WayhouseError):  # a newer format can still be queried
            if needs_migration(cursor):
                _upgrade(settings)
        yield cursor


def _upgrade(settings: Settings) -> None:
    """A failure is only reported, since a query may be what mends its cause."""
    from mage_project.sources.prepare import prepare_storage
    from mage_project.sources.run import Run
    from mage_project.utils.console import remarks_on_stderr

    try:
        with remarks_on_stderr():
            prepare_storage(Run(settings))
    except WayhouseError as error:
        print(error, file=sys.stderr)
