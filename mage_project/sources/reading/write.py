"""Runs a dataset's parser on one file, writes its rows as Parquet, and accounts for each."""

import shutil
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from mage_project.datasets import Batch, Delivery, ParseAgain, Parser
from mage_project.storage.lake.folder import file_in
from mage_project.storage.lake.writer import RowWriter
from mage_project.storage.tables import REJECTS, Table
from mage_project.utils.console import count_progress
from mage_project.utils.errors import Refused, WayhouseError
from mage_project.utils.limits import MAX_REJECTS

ALWAYS_TOLERATED_REJECTS = 10
TOLERATED_SHARE = 0.01


@dataclass
class Account:
    files: dict[Table, Path] = field(default_factory=dict)
    """The first table is the one whose rows are counted."""
    read: int = 0
    loaded: int = 0
    rejected: int = 0
    lines: int = 0
    bad_lines: int = 0
    first_reject: str = ""
    tallies: Counter[str] = field(default_factory=Counter)
    notes: dict[str, None] = field(default_factory=dict)

    def add(self, batch: Batch) -> None:
        self.read += batch.read
        self.loaded += next(iter(batch.rows.values())).height
        self.rejected += batch.rejects.height
        self.lines += batch.lines or batch.read
        self.bad_lines += batch.rejects["line"].n_unique() if batch.lines else batch.rejects.height
        self.tallies.update(batch.tallies)
        self.notes |= dict.fromkeys(batch.notes)
        if not self.first_reject and batch.rejects.height:
            self.first_reject = " (line {:,}: {})".format(*batch.rejects.row(0))

    def refuse_if_too_bad(self, most: int | None) -> None:
        """`most` is the user's limit on rejects, in place of ours."""
        if not self.loaded:
            raise Refused(f"it has no readable row{self.first_reject}")
        if most is not None and self.rejected > most:
            raise Refused(
                f"{self.rejected:,} rows are unreadable, which is over the --max-rejects of "
                f"{most:,}{self.first_reject}"
            )
        usual = max(ALWAYS_TOLERATED_REJECTS, self.lines * TOLERATED_SHARE)
        if most is None and self.bad_lines > usual:
            raise Refused(
                f"{self.bad_lines:,} of {self.lines:,} rows are unreadable, which is over "
                f"{TOLERATED_SHARE:.0%}{self.first_reject}; --max-rejects allows more"
            )


def write_parsed(parser: Parser, delivery: Delivery, source_id: int, folder: Path) -> Account:
    folder.mkdir(parents=True)
    try:
        return _write(parser, delivery, source_id, folder)
    except BaseException as error:
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, ParseAgain):
            return write_parsed(error.parser, delivery, source_id, folder)
        raise


def _write(parser: Parser, delivery: Delivery, source_id: int, folder: Path) -> Account:
    account, most = Account(), delivery.options.reading.max_rejects
    writers: dict[Table, RowWriter] = {}
    with ExitStack() as open_files:
        for batch in parser(delivery):
            rejects = {REJECTS: batch.rejects} if batch.rejects.height else {}
            for table, frame in (*batch.rows.items(), *rejects.items()):
                if table not in writers:
                    path = account.files[table] = file_in(folder, table)
                    writer = RowWriter(path, table.arrow_schema, source_id)
                    writers[table] = open_files.enter_context(writer)
                writers[table].add(frame)
            account.add(batch)
            count_progress(batch.read)
            if account.rejected > max(MAX_REJECTS, most or 0):
                account.refuse_if_too_bad(most)
        account.refuse_if_too_bad(most)
    if account.read != account.loaded + account.rejected:
        raise WayhouseError(
            f"its reader counted {account.read:,} rows, but gave {account.loaded:,} and "
            f"{account.rejected:,} rejects"
        )
    if account.rejected:
        account.notes[f"its rejected rows are in meta.rejects{account.first_reject}"] = None
    return account
