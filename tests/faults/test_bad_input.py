"""Input past the limits is refused quickly, and an archive writes nothing but plain files."""

import gzip
import io
import stat
import tarfile
import time
import zipfile
from contextlib import suppress

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mage_project.samples.tolls import delivery_files
from mage_project.utils import limits
from mage_project.utils.archives import unpack
from mage_project.utils.errors import Refused
from tests.parsing import parse

MB = limits.MB
HEADER = b"VendorID,lpep_pickup_datetime\n"


def test_members_that_point_outside_or_are_links_are_never_written(tmp_path):
    (folder := tmp_path / "a" / "b").mkdir(parents=True)
    with tarfile.open(tmp_path / "x.tar", "w") as archive:
        for name, kind in [
            ("../../up.csv", tarfile.REGTYPE),
            (f"{tmp_path}/absolute.csv", tarfile.REGTYPE),
            ("soft.csv", tarfile.SYMTYPE),
            ("hard.csv", tarfile.LNKTYPE),
            ("pipe.csv", tarfile.FIFOTYPE),
        ]:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, str(tmp_path / "x.tar")
            archive.addfile(member, io.BytesIO())
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        archive.writestr("..\\..\\back.csv", "")
        link = zipfile.ZipInfo("link.csv")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, str(tmp_path))
        archive.writestr("inner/plain.csv", "")

    for name in ("x.tar", "x.zip"):
        unpack(tmp_path / name, folder, lambda _: True)

    assert list(tmp_path.rglob("*.csv")) == [folder / "plain.csv"]


def test_an_archive_cut_short_is_refused(tmp_path):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in delivery_files(500, 0).items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    for missing in (4, 3000):
        with pytest.raises(Refused, match="cut off"):
            parse("tolls", tmp_path / "tolldata.tgz", packed.getvalue()[:-missing])


def repeated(filling, megabytes):
    """gzip streams can be joined, so a huge one costs little to make."""
    return gzip.compress(filling * (MB // len(filling))) * megabytes


def zip_that_unpacks_to(megabytes):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.csv", HEADER)
        archive.infolist()[0].file_size = megabytes * MB
    return packed.getvalue()


def parquet_that_unpacks_to(megabytes):
    packed, texts = io.BytesIO(), pa.table({"text": ["x" * (MB // 100)] * 100})
    with pq.ParquetWriter(packed, texts.schema, use_dictionary=False, compression="zstd") as writer:
        for _ in range(megabytes):
            writer.write_table(texts)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("dataset", "content", "cause"),
    [
        ("taxi", lambda: gzip.compress(HEADER) + repeated(b"1", 5000), "longer than 16 MB"),
        ("pneuma", lambda: repeated(b"1; ", 5000), "longer than 16 MB"),
        ("taxi", lambda: gzip.compress(HEADER) + repeated(b" " * 99 + b"\n", 5000), "unpacks to"),
        ("taxi", lambda: gzip.compress(HEADER) + repeated(b"x\n", 900), "no readable row"),
        ("taxi", lambda: zip_that_unpacks_to(3000), "unpacks to"),
        ("table", lambda: parquet_that_unpacks_to(1100), "unpacks to"),
        ("table", lambda: b"a," * 1_000_000 + b"\n", "the limit is 1,000"),
        ("air", lambda: gzip.compress(b"[") + repeated(b"1,", 900), "JSON of over 64 MB"),
        ("air", lambda: b"[" * MB, "JSON is cut off or damaged"),
    ],
)
def test_past_a_limit_the_refusal_is_clear_within_a_cap_on_memory_and_time(
    dataset, content, cause, wayhouse, tmp_path
):
    (tmp_path / "big.csv").write_bytes(content())
    load = wayhouse.start("load", dataset, tmp_path / "big.csv", "--table=t", "--no-build")
    process = psutil.Process(load.pid)
    try:
        while load.poll() is None:
            with suppress(psutil.Error):
                assert process.memory_info().rss < 700 * MB
                assert sum(process.cpu_times()[:2]) < 60
            time.sleep(0.01)
    finally:
        load.kill()
    assert cause in load.communicate()[1]
    assert wayhouse.leftovers() == []
