"""The same work on a real Dask cluster gives the same result, whatever becomes of its workers."""

import importlib
import os
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter

import pytest
from filelock import FileLock

from mage_project.datasets import declared_tables
from mage_project.samples import air, pneuma, taxi, tolls, zones
from mage_project.services.dask import cluster as executor
from mage_project.services.dask.checks import needs_of
from mage_project.services.ports import free_port
from mage_project.settings import PROJECT
from mage_project.sources.entries import Entry
from mage_project.sources.run import Run
from mage_project.sources.workers import work_through
from mage_project.utils.errors import WayhouseError
from tests.blocks.editing import add_block, transformer
from tests.scale.dask_cluster import DaskCluster
from tests.support import Wayhouse, wait_until

outcome = attrgetter("name", "status", "rows_read", "rows_loaded", "rows_rejected", "detail")


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    cluster = DaskCluster(tmp_path_factory.mktemp("dask"))
    yield cluster
    cluster.stop()


@pytest.fixture
def cluster(shared_cluster):
    shared_cluster.have_workers(2)
    return shared_cluster


@pytest.fixture
def empty_cluster(tmp_path):
    cluster = DaskCluster(tmp_path)
    yield cluster
    cluster.stop()


@pytest.fixture
def spread(cluster, new_database, tmp_path):
    """A home and a database of its own, and the cluster."""
    return on(cluster, Wayhouse(tmp_path / "spread", new_database()))


def on(cluster, wayhouse):
    return replace(wayhouse, values=wayhouse.values | {"DASK_SCHEDULER_ADDRESS": cluster.address})


def contents(wayhouse, tables):
    digest = "SELECT count(*), sum(hashtextextended((to_jsonb(t) - '_part')::text, 0)) FROM {} t"
    ledger = "(SELECT source_id, name, sha256, row_counts FROM meta.sources)"
    lake = wayhouse.home / "lake"
    return (
        {table: wayhouse.rows(digest.format(table)) for table in (*tables, "meta.rejects", ledger)},
        {file.relative_to(lake): file.read_bytes() for file in lake.rglob("*.parquet")},
    )


def die_once(cluster, after, mark):
    """The first worker to get through the function `after` is killed on the spot."""
    module, _, path = after.partition(":")
    *owners, name = path.split(".")

    def plant():
        owner = importlib.import_module(module)
        for each in owners:
            owner = getattr(owner, each)
        original = getattr(owner, name)

        def deadly(*arguments, **named):
            result = original(*arguments, **named)
            with suppress(FileExistsError):
                mark.touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        setattr(owner, name, deadly)

    cluster.client.run(plant)


def test_every_dataset_comes_out_as_in_a_local_run(wayhouse, spread, month, tmp_path):
    for n, bikes in enumerate(("4", "4.5", "6")):
        (tmp_path / f"counts{n}.csv").write_text(f"place,bikes\nbridge,{bikes}\n")
    (tmp_path / "empty.csv").touch()
    loads = {
        "taxi": [month(300, bad_lines=2), month(200, "2024-02"), tmp_path / "empty.csv"],
        "pneuma": [pneuma.write_recording(tmp_path, vehicles=3)],
        "tolls": [tolls.write_delivery(tmp_path)],
        "zones": [zones.write_lookup(tmp_path)],
        "air": [air.write_csv(tmp_path, year=2023, month=3)],
        "table": sorted(tmp_path.glob("counts*")),
    }
    for dataset, files in loads.items():
        options = {"table": "counts"} if dataset == "table" else {}
        here, there = (each.load(dataset, *files, **options) for each in (wayhouse, spread))
        assert [*map(outcome, there)] == [*map(outcome, here)]
        assert there[0].status == "loaded"
    tables = ["raw.counts", *(f"raw.{table.name}" for table in declared_tables())]
    assert contents(spread, tables) == contents(wayhouse, tables)
    assert spread.leftovers() == []


def test_workers_download_and_copy_and_no_secret_is_logged(cluster, spread, publisher, month):
    url = f"{publisher.url}{publisher.publish('files', month(100))}?key=a-signed-secret"
    before = cluster.finished_tasks()
    assert "100 loaded" in spread.run("load", "taxi", url, "--no-build")
    tasks = cluster.finished_tasks() - before
    assert len(tasks) == 4  # download, parse, transform and store
    assert spread.count("raw.green_trips") == 100
    assert "has 2 workers with 4 threads" in spread.run("doctor")
    for secret in ("a-signed-secret", "p@ss"):
        assert secret not in cluster.log() + repr(tasks)


def test_a_users_block_runs_on_the_workers_and_its_prints_come_back(spread, month, capsys):
    code = transformer(
        "import os",
        "from project.utils.sizes import FIRST",
        "print('Trips:', len(data))",
        "assert len(data) > 50, 'Too few.'",
        "return data[:FIRST].assign(process=os.getpid())",
    )
    add_block(spread, "taxi", "first", code, "transform_taxi")
    (spread.home / "project/utils").mkdir()
    (spread.home / "project/utils/sizes.py").write_text("FIRST = 10")
    loaded, failed = spread.load("taxi", month(100), month(20, "2024-02"))
    assert "Trips: 100\nTrips: 20\n" in capsys.readouterr().out
    assert (loaded.rows_loaded, loaded.rows_filtered) == (10, 90)
    assert failed.detail == "the block first failed at line 6 (AssertionError: Too few)"
    assert spread.value("SELECT process FROM raw.green_trips") != os.getpid()


def test_the_lake_alone_on_a_cluster(cluster, alone, month, tmp_path):
    copies = [shutil.copy(month(100), tmp_path / f"data{n}.csv") for n in range(4)]
    entries = on(cluster, alone).load("taxi", *copies)
    assert sorted(entry.status for entry in entries) == ["loaded", *["unchanged"] * 3]
    assert alone.lake_rows("green_trips") == [(100,)]


@pytest.mark.parametrize(
    "after",
    [
        pytest.param("storage.lake.writer:RowWriter.add", marks=pytest.mark.system),
        pytest.param("storage.lake.pending:Pending.add", marks=pytest.mark.system),
        pytest.param("storage.postgres.tables.parts:copy_parquet", marks=pytest.mark.system),
        "sources.storing.export_one:store",
        pytest.param("storage.lake.pending:Pending.accept", marks=pytest.mark.system),
    ],
)
def test_a_worker_is_killed_mid_load(after, cluster, wayhouse, spread, tmp_path):
    def months(folder, *names):
        # The first is large enough to be copied into tables of its own.
        return [
            taxi.write_month(tmp_path / folder, "fhv", name, trips=trips, seed=len(folder))
            for name, trips in zip(names, (210_000, 500), strict=False)
        ]

    old, new = months("old", "2024-01"), months("newer", "2024-01", "2024-02")
    for each in (wayhouse, spread):
        each.load("taxi", *old)
    die_once(cluster, f"mage_project.{after}", tmp_path / "died")
    here, there = (each.load("taxi", *new) for each in (wayhouse, spread))
    wait_until(lambda: [worker.poll() for worker in cluster.workers].count(-signal.SIGKILL) == 1)
    assert [entry.status for entry in there] == ["replaced", "loaded"]
    assert [*map(outcome, there)] == [*map(outcome, here)]
    assert contents(spread, ["raw.fhv_trips"]) == contents(wayhouse, ["raw.fhv_trips"])
    assert spread.leftovers() == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda needs: {"code": "older"}, "does not run this Wayhouse"),
        (
            lambda needs: {"held_lock": needs.home / "elsewhere/held"},
            "does not see this WAYHOUSE_H",
        ),
        (lambda needs: {"held_lock": needs.home / "free"}, "does not share file locks"),
        (lambda needs: {"sizes": dict.fromkeys(needs.sizes, 1)}, "does not see .*csv as it is"),
        (lambda needs: {"database_mark": "another"}, "finds another server"),
        (lambda needs: {"database": replace(needs.database, port=free_port())}, "Cannot connect"),
        (lambda needs: {"database_mark": "", "is_private": True}, "private PostgreSQL.*loopback"),
    ],
)
def test_an_unfit_worker_is_named_before_any_work(change, words, spread, month, monkeypatch):
    """On one machine the workers see all that we do, so it is what we expect that differs."""
    make = executor.Cluster.__init__

    def expecting_otherwise(self, client, address, needs, most):
        make(self, client, address, replace(needs, **change(needs)), most)

    monkeypatch.setattr(executor.Cluster, "__init__", expecting_otherwise)
    with pytest.raises(WayhouseError, match=f"The Dask worker at tcp://127.0.0.1:.*{words}"):
        spread.load("taxi", month(100))
    assert (spread.count("meta.sources"), spread.leftovers()) == (0, [])


def test_a_worker_that_joins_late_is_checked_too(alone):
    with needs_of(alone.settings, ()) as needs:
        assert executor._Task(needs, int)() == 0
        with pytest.raises(WayhouseError, match="joined late does not run this Wayhouse"):
            executor._Task(replace(needs, code="older"), int)()


@pytest.mark.parametrize("scheme", ["tcp", "nonsense"])
def test_no_scheduler(scheme, alone, month, monkeypatch):
    monkeypatch.setattr(executor, "_CONNECT_S", 0.5)
    alone.values["DASK_SCHEDULER_ADDRESS"] = f"{scheme}://127.0.0.1:{free_port()}"
    with pytest.raises(WayhouseError, match="No Dask scheduler answers"):
        alone.load("taxi", month(100))


def test_a_port_that_never_answers(alone, month, monkeypatch):
    monkeypatch.setattr(executor, "_CONNECT_S", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        alone.values["DASK_SCHEDULER_ADDRESS"] = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(WayhouseError, match="No Dask scheduler answers"):
            alone.load("taxi", month(100))


@pytest.mark.system
def test_no_worker(empty_cluster, alone, month):
    output = on(empty_cluster, alone).run("load", "taxi", month(100), exits=1)
    assert f"start one with `dask worker {empty_cluster.address}`" in output


@pytest.mark.system
@pytest.mark.parametrize("difference", ["an edit", "no such module"])
def test_a_worker_with_other_code(difference, empty_cluster, alone, month, tmp_path):
    steps = shutil.copytree(PROJECT, tmp_path / "code/mage_project") / "sources/reading"
    if difference == "an edit":
        (steps / "parse.py").write_text(f"{(steps / 'parse.py').read_text()}# edited\n")
    else:
        shutil.rmtree(steps)
    empty_cluster.have_workers(1, PYTHONPATH=str(tmp_path / "code"))
    with pytest.raises(WayhouseError, match="does not run this Wayhouse"):
        on(empty_cluster, alone).load("taxi", month(100))


@pytest.mark.system
@pytest.mark.parametrize(
    ("lost", "words"),
    [
        ("workers", "no running worker left"),
        ("scheduler", "stopped answering"),
        ("frozen scheduler", "stopped answering"),
    ],
)
def test_a_cluster_that_is_lost_mid_load(lost, words, empty_cluster, alone, month, monkeypatch):
    monkeypatch.setattr(executor, "_WITHOUT_WORKERS_S", 1)
    empty_cluster.have_workers(1)
    files = month(100), month(70, "2024-02")
    with ThreadPoolExecutor() as pool, FileLock(alone.home / "locks/_alone.lock"):
        loading = pool.submit(on(empty_cluster, alone).load, "taxi", *files)
        wait_until(lambda: any(alone.home.glob("scratch/*/as parsed")))  # a worker is storing
        if lost == "workers":
            empty_cluster.kill_workers()
        elif lost == "scheduler":
            empty_cluster.scheduler.kill()
        else:
            monkeypatch.setattr(executor, "_ANSWER_S", 1)
            empty_cluster.scheduler.send_signal(signal.SIGSTOP)
        with pytest.raises(WayhouseError, match=words):
            loading.result(timeout=300)
        empty_cluster.scheduler.kill()
        empty_cluster.kill_workers()
    assert [entry.status for entry in alone.load("taxi", *files)] == ["loaded"] * 2
    assert alone.lake_rows("green_trips") == [(170,)]


@pytest.mark.system
def test_work_that_kills_every_worker_fails_alone(empty_cluster, alone):
    empty_cluster.have_workers(2)
    empty_cluster.client.run_on_scheduler(
        lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0)
    )
    entry = Entry(name="huge", dataset="taxi", location="")
    jobs = [(entry, lambda _: os.kill(os.getpid(), signal.SIGKILL)), (entry, lambda same: same)]
    run = Run(on(empty_cluster, alone).settings)
    deadly, harmless = work_through(jobs, "", "", run, threads=1)
    assert (deadly.status, "enough memory" in deadly.detail, harmless) == ("failed", True, entry)
