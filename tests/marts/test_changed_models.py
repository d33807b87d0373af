"""What happens to a mart's readers and dependents when its model changes, or its build dies."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from mage_project import samples
from mage_project.utils.errors import WayhouseError
from tests.marts.building import dbt_runs, own_project, refresh
from tests.support import wait_until

SLICED = """{{{{ sliced_by_source('tolls') }}}}
            select source_id, {} from raw.toll_passages
            where {{{{ from_changed_sources() }}}} group by source_id"""
SLEEPERS = """pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"""


@pytest.fixture
def tolls(wayhouse, tmp_path):
    wayhouse.load("tolls", samples.tolls.write_delivery(tmp_path, passages=20))
    return wayhouse


def build(wayhouse, counts, shown):
    view = f"select {shown} from {{{{ ref('counts') }}}}"
    own_project(wayhouse, {"counts.sql": SLICED.format(counts), "shown.sql": view})
    refresh(wayhouse, "tolls")


def test_columns_change_under_own_views_and_grants_and_between_readers(tolls):
    build(tolls, "count(*) as n, 1 as old", "old, n")
    tolls.rows(
        """CREATE VIEW public.of_table WITH (security_barrier) AS SELECT n FROM marts.counts;
           CREATE VIEW public.of_view AS SELECT n FROM marts.shown;
           CREATE VIEW public.of_both AS TABLE public.of_table UNION ALL TABLE public.of_view;
           GRANT SELECT ON marts.counts, marts.shown, public.of_view TO PUBLIC"""
    )

    with ThreadPoolExecutor() as pool, tolls.database.session() as reader:
        reader.execute("BEGIN; TABLE public.of_both")
        building = pool.submit(build, tolls, "'x'::text as new, 2 * count(*) as n", "n, new")
        wait_until(lambda: building.done() or tolls.count(SLEEPERS))
        assert tolls.rows("TABLE public.of_both") == [(20,), (20,)]
        reader.execute("COMMIT")
        building.result()

    assert tolls.rows("TABLE marts.shown") == [(40, "x")]
    assert tolls.rows("TABLE public.of_both") == [(40,), (40,)]
    assert tolls.value("SELECT reloptions FROM pg_class WHERE relname = 'of_table'")
    for relation in ("marts.counts", "marts.shown", "public.of_view"):
        assert tolls.value("SELECT has_table_privilege('public', %s, 'SELECT')", relation)

    with pytest.raises(WayhouseError, match=r"counts failed.*do not fit the view of_table"):
        build(tolls, "count(*) as renamed", "renamed")
    assert tolls.rows("TABLE public.of_both") == [(40,), (40,)]


def test_a_dropped_mart_comes_back_whole(tolls):
    build(tolls, "count(*) as n", "n")
    tolls.rows("DROP TABLE marts.counts CASCADE")
    refresh(tolls, "tolls")
    assert tolls.rows("TABLE marts.shown") == [(20,)]


def test_a_killed_build_leaves_no_dbt_and_is_made_up_for(tolls):
    tolls.rows("CREATE TABLE public.nap AS SELECT 600 AS seconds")
    napping = "count(*) as n, (select pg_sleep(seconds)::text from public.nap) as nap"
    own_project(tolls, {"counts.sql": SLICED.format(napping)})
    command = tolls.start("build")
    wait_until(lambda: command.poll() is not None or tolls.count(SLEEPERS))
    (dbt,) = psutil.Process(command.pid).children()
    command.kill()
    command.communicate()

    wait_until(lambda: not tolls.count(SLEEPERS))
    wait_until(lambda: not dbt.is_running() or dbt.status() == psutil.STATUS_ZOMBIE)
    tolls.rows("UPDATE public.nap SET seconds = 0")
    refresh(tolls, "tolls")
    assert tolls.value("SELECT n FROM marts.counts") == 20
    assert dbt_runs(tolls) == 2


def test_a_load_tests_only_what_it_brought(tolls, tmp_path):
    test = "models: [{name: counts, columns: [{name: n, data_tests: [not_null]}]}]"
    own_project(tolls, {"tests.yml": test})
    build(tolls, "count(*) as n", "n")
    tolls.rows("UPDATE marts.counts SET n = NULL")
    tolls.load("tolls", samples.tolls.write_delivery(tmp_path, passages=30, name="more.tgz"))
    refresh(tolls, "tolls")
    assert "not_null_counts_n failed" in tolls.run("build", exits=1)
