"""A table that is written in a random dialect is read back as it was."""

import csv
import io
from datetime import datetime

from hypothesis import given
from hypothesis import strategies as st

from mage_project.utils import files
from mage_project.utils.readers import lines
from mage_project.utils.readers.quoting import SEPARATORS, Dialect
from tests.parsing import parse

NAMES = ["id", "note", "fee\n(eur)", "seen; or, not"]
TIME_FORMATS = ["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M", "%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M %p"]
# The first row shows the decimal mark and the order of day and month.
FIRST_ROW = (1, "w", 0.5, datetime(2024, 1, 25, 8, 30))

rows = st.tuples(
    st.integers(-(2**63), 2**63 - 1),
    st.text(f"ašų \"'\r\n\\={SEPARATORS}").map(lambda text: f"w{text}"),
    st.none() | st.integers(-(10**9), 10**9).map(lambda thousandths: thousandths / 1000),
    st.datetimes(datetime(1900, 1, 1)).map(lambda time: time.replace(second=0, microsecond=0)),
)


@given(
    table=st.lists(rows, max_size=12).map(lambda more: [FIRST_ROW, *more]),
    separator=st.sampled_from(SEPARATORS),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1257"]),
    mark=st.sampled_from(".,"),
    time_format=st.sampled_from(TIME_FORMATS),
    title=st.sampled_from(["", "Counts of May"]),
    chunk_bytes=st.sampled_from([50, 10_000]),
)
def test_a_table_is_read_back(
    tmp_path,
    monkeypatch,
    table,
    separator,
    line_end,
    quoting,
    encoding,
    mark,
    time_format,
    title,
    chunk_bytes,
):
    monkeypatch.setattr(files, "CHUNK_BYTES", chunk_bytes)
    monkeypatch.setattr(lines, "CHUNK_BYTES", chunk_bytes)

    def line(cells):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, quoting=quoting).writerow(cells)
        return text.getvalue().removesuffix("\r\n") + line_end

    spelled = [
        (n, note, "" if fee is None else str(fee).replace(".", mark), seen.strftime(time_format))
        for n, note, fee, seen in table
    ]
    text = (title and title + line_end) + "".join(map(line, [NAMES, *spelled]))
    named = encoding if encoding == "cp1257" else None

    parsed = parse("table", tmp_path / "a.csv", text.encode(encoding), encoding=named)

    assert (parsed.rows.columns, parsed.rows.rows(), parsed.rejects) == (NAMES, table, [])


@given(st.lists(st.text('a1 ",', min_size=1, max_size=8), min_size=1, max_size=12))
def test_every_line_is_in_exactly_one_record(texts):
    records = list(Dialect(",", width=2).records([f"{text}\n" for text in texts]))
    assert "\n".join(record.text for record in records) == "\n".join(texts)
