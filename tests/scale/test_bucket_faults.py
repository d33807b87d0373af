"""Google's real client meets faults and refusals."""

import os

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mage_project.services.ports import free_port
from mage_project.storage.gcs import bucket
from tests.scale.google_stand_in import BUCKET
from tests.scale.mirroring import FEBRUARY, JANUARY, lake_files, load, mirror, trips


@pytest.fixture
def impatient(google, monkeypatch):
    for options in (bucket._ASKING, bucket._SENDING):
        monkeypatch.setitem(options, "retry", options["retry"].with_timeout(0.2))


@pytest.fixture
def large_file(tmp_path):
    """Of random bytes, so that its Parquet takes two chunks of a resumable upload."""
    noise = pa.table({"noise": [os.urandom(10_000) for _ in range(1000)]})
    pq.write_table(noise, tmp_path / "noise.parquet")
    return tmp_path / "noise.parquet"


def test_passing_faults_are_ridden_out(mirrored, google, month):
    load(mirrored, month(100, bad_lines=1))
    for kind in ("list", "upload", "delete"):
        google.faults[kind] = [429, 503, "cut"]
    assert not load(mirrored, month(90))
    assert not any(google.faults.values())
    assert google.contents() == lake_files(mirrored)


def test_a_large_file_goes_on_where_it_broke_off(mirrored, google, large_file):
    google.faults["chunk"] = [None, "cut", 503, 429]
    assert not load(mirrored, large_file, dataset="table", table="noise")
    assert (google.log.count("upload"), google.log.count("chunk")) == (1, 5)
    assert google.contents() == lake_files(mirrored)


def test_a_lost_reply_is_no_failure(mirrored, google, month):
    load(mirrored, month(100, bad_lines=1))
    google.log.clear()
    google.faults |= {"upload": ["no reply"], "delete": ["no reply"]}
    assert not load(mirrored, month(90))
    # The second upload is answered with 412, and the object's checksum settles it.
    assert [google.log.count(kind) for kind in ("list", "delete", "upload", "get")] == [1, 2, 2, 1]
    assert google.contents() == lake_files(mirrored)


def test_an_object_that_changes_meanwhile_is_listed_again(mirrored, google, month):
    load(mirrored, month(100))
    (name,) = google.contents()
    google.log.clear()
    google.faults["upload"] = [lambda: google.bucket.blob(name).upload_from_string(b"between")]
    assert not load(mirrored, month(90))
    assert (google.log.count("list"), trips(google)) == (2, {JANUARY: 90})


def test_endless_412s_end(mirrored, google, month):
    google.faults["upload"] = [412] * 10
    assert load(mirrored, month(100)) == ["something else keeps changing its objects"]


@pytest.mark.parametrize("kind", ["upload", "chunk"])
def test_damaged_bytes_are_not_kept(kind, mirrored, google, month, large_file):
    load(mirrored, month(100))
    before = google.contents()
    google.faults[kind] = ["damage"]
    if kind == "upload":
        (cause,) = load(mirrored, month(90))
    else:
        (cause,) = load(mirrored, large_file, dataset="table", table="noise")
    assert "damaged on its way" in cause
    assert google.contents() == before
    assert not mirror(mirrored)
    assert google.contents() == lake_files(mirrored)


def test_an_outage_is_one_failure_and_the_next_run_catches_up(mirrored, google, month, impatient):
    google.faults["upload"] = [None, *[503] * 10_000]
    causes = load(mirrored, *(month(50 + n, f"2024-0{n}") for n in range(1, 8)))
    assert causes == ["Google answered with status 503; try again later"]
    sent = google.generations()
    google.faults["upload"] = []
    assert not mirror(mirrored)
    assert google.contents() == lake_files(mirrored)
    assert len(sent) == 1 and sent.items() <= google.generations().items()


def test_no_answer_at_all(mirrored, month, impatient, monkeypatch):
    monkeypatch.setenv("STORAGE_EMULATOR_HOST", f"http://127.0.0.1:{free_port()}")
    (cause,) = load(mirrored, month(100))
    assert "cannot be reached" in cause


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"GCS_BUCKET": "no-such-bucket"}, "there is no bucket no-such-bucket"),
        ({"GCS_BUCKET": f"{BUCKET}/folder"}, "is no bucket's name"),
        ({"GCS_PREFIX": "a/../b"}, "change GCS_PREFIX"),
        ({"GCS_PREFIX": "year=2024"}, "change GCS_PREFIX"),
        ({"GOOGLE_SERVICE_ACC_KEY_FILEPATH": "/no/key.json"}, "/no/key.json cannot be read"),
        ({"GOOGLE_SERVICE_ACC_KEY_FILEPATH": __file__}, "is not a service account's JSON key"),
    ],
)
def test_a_wrong_setting_is_named(values, words, mirrored, month):
    mirrored.values |= values
    (cause,) = load(mirrored, month(100))
    assert words in cause


@pytest.mark.parametrize("credentials", ["the key file", "the default ones"])
def test_it_logs_in(credentials, mirrored, google, month, tmp_path, monkeypatch):
    google.needs_token = True
    assert "there are no credentials" in load(mirrored, month(100))[0]
    key = str(google.write_key(tmp_path / "key.json"))
    if credentials == "the key file":
        mirrored.values["GOOGLE_SERVICE_ACC_KEY_FILEPATH"] = key
    else:
        # For an emulator the client would not look for any, so it gets the address another way.
        monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", key)
        monkeypatch.setenv("API_ENDPOINT_OVERRIDE", google.url)
        monkeypatch.delenv("STORAGE_EMULATOR_HOST")
    google.faults["token"] = [400] * 10
    assert "refused the credentials" in mirror(mirrored)[0]
    google.faults["token"] = []
    assert not mirror(mirrored)
    assert trips(google) == {JANUARY: 100}


def test_with_no_bucket_the_client_is_not_even_imported(alone, google, month):
    env = alone.env | {"PYTHONPROFILEIMPORTTIME": "1"}
    output = alone.run("load", "taxi", month(100), env=env)
    assert "GCS_BUCKET" not in output
    assert "mage_project.sources.storing.bucket" in output
    assert "google.cloud.storage" not in output and "| distributed" not in output
    assert not google.log


def test_a_missing_bucket_fails_the_run_and_leaves_postgres_loaded(wayhouse, google, month):
    wayhouse.values["GCS_BUCKET"] = "no-such-bucket"
    files = month(100), month(70, "2024-02")
    output = wayhouse.run("load", "taxi", *files, "--no-build", exits=1)
    assert output.count("no-such-bucket") == 1
    assert output.endswith(
        "The mirror to Google Cloud Storage failed: there is no bucket no-such-bucket; "
        "create it, or check GCS_BUCKET.\n"
    )
    assert wayhouse.count("raw.green_trips") == 170
    assert "FAIL Google Cloud Storage: there is no bucket" in wayhouse.run("doctor", exits=1)
    wayhouse.values["GCS_BUCKET"] = BUCKET
    assert "2 files sent" in wayhouse.run("load", "taxi", *files, "--no-build")
    assert trips(google) == {JANUARY: 100, FEBRUARY: 70}


@pytest.mark.system
def test_the_marts_follow_although_the_bucket_fails(wayhouse, google, month):
    wayhouse.values["GCS_BUCKET"] = "no-such-bucket"
    wayhouse.run("load", "taxi", month(100), month(70, "2024-02"), exits=1)
    months = "SELECT DISTINCT to_char(month, 'MM') FROM marts.taxi_zone_month ORDER BY 1"
    assert wayhouse.rows(months) == [("01",), ("02",)]
    assert "stays in Google Cloud Storage" in wayhouse.run("unload", JANUARY, exits=1)
    assert wayhouse.rows(months) == [("02",)]


def test_the_doctor_tries_to_write(mirrored, google):
    assert f"gs://{BUCKET}/wayhouse can be listed and written" in mirrored.run("doctor")
    assert not google.contents()
    google.faults["upload"] = [403]
    assert "Storage Object User" in mirrored.run("doctor", exits=1)
