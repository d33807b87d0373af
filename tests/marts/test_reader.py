"""The read-only role."""

from dataclasses import replace

import pytest

from mage_project import samples
from mage_project.services.postgres.reader import reader
from mage_project.storage.postgres.database import DatabaseError
from tests.support import Wayhouse


@pytest.fixture
def trusted(wayhouse, server):
    with server.session() as cursor:
        cursor.execute(f"ALTER ROLE {wayhouse.database.user} CREATEROLE")
    return wayhouse


def as_reader(wayhouse):
    return Wayhouse(wayhouse.home, reader(wayhouse.settings))


def test_it_reads_tables_made_later_and_changes_nothing(trusted, tmp_path):
    reading = as_reader(trusted)
    (file := tmp_path / "counts.csv").write_text("street,bikes\nRiia,3\n")
    trusted.load("table", file, table="counts")
    trusted.rows("CREATE VIEW marts.later AS TABLE raw.counts")

    for table in ("raw.counts", "marts.later", "meta.sources"):
        assert reading.count(table) == 1
    for change in ("DELETE FROM marts.later", "TRUNCATE raw.counts", "CREATE TABLE marts.own ()"):
        with pytest.raises(DatabaseError, match="permission denied"):
            reading.rows(f"BEGIN READ WRITE; {change}")
    assert trusted.run("db", "url", "--read-only").strip() == reading.database.url


def test_homes_that_share_a_database_do_not_lock_each_other_out(trusted, tmp_path):
    first, second = as_reader(trusted), as_reader(replace(trusted, home=tmp_path / "other"))
    assert first.database.user != second.database.user
    assert first.count("meta.sources") == second.count("meta.sources") == 0


def test_without_the_right_to_create_it_an_administrators_role_serves(
    wayhouse, new_database, tmp_path
):
    assert "POSTGRES_READER_USER" in wayhouse.run("db", "url", "--read-only", exits=1)

    wayhouse.load("tolls", samples.tolls.write_delivery(tmp_path, passages=20))
    role = new_database()
    wayhouse.values = {"POSTGRES_READER_USER": role.user, "POSTGRES_READER_PASSWORD": role.password}
    assert as_reader(wayhouse).count("raw.toll_passages") == 20
