"""Any bytes are either refused or wholly accounted for. `make fuzz` looks for some that are not."""

import io
import json
import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from mage_project.samples import air
from mage_project.samples.tolls import delivery_files
from mage_project.utils.errors import Refused
from mage_project.utils.readers.fixed_width import Field, FixedWidthFile
from tests.parsing import parse


def parquet_bytes():
    file = io.BytesIO()
    columns = {"n": [1.5], "day": [date(2024, 1, 5)], "tags": [["a"]], "word": ["b"]}
    pq.write_table(pa.table(columns), file, compression="none", store_schema=False)
    return file.getvalue()


DELIVERY = delivery_files(3, 0)
SEEDS = {
    "pneuma": b"track_id; type; traveled_d; avg_speed; lat; lon; speed; lon_acc; lat_acc; time\n"
    b"1; Car; 1.5; 2.5; 37.9; 23.7; 1.0; 0.1; 0.2; 0.00; 37.9; 23.7; 1.0; 0.1; 0.2; 0.04; \n"
    b"2; Bus; 1.5; 2.5; 37.9; 23.7; 1.0; 0.1; 0.2; 0.00; \n",
    "fixed_width": b"  1 apple 1.50\n 22 fig   -0.5\n",
    "tolls": DELIVERY["payment-data.txt"],
    "air_csv": 'Kuupäev;O3;PM10\n"2024-10-27 03:00";1,5;\n27/10/2024 02:00;-0,0;3\n'.encode(),
    "table_csv": b'Title\nn,x,day,note\n1,"1,200.5",13/02/2024,"a\nb"\n2,NA,2024-01-05 10:00,c\n',
    "table_json": b'{"n": 1, "x": [1.5, {"a": null}]}\n{"n": 2.5, "day": "2024-01-05T10:00Z"}\n',
    "table_parquet": parquet_bytes(),
    "air_json": json.dumps(
        air.reply([8], date(2024, 7, 1), date(2024, 7, 1), indicators=(6, 21))[:4]
    ).encode(),
}


def check_fixed_width(path, data):
    path.write_bytes(data)
    fields = (Field("n", 1, 3), Field("word", 5, 9), Field("x", 11, 14))
    types = {"n": pl.Int16(), "word": pl.String(), "x": pl.Float64()}
    for floating_start in (False, True):
        for rows in FixedWidthFile(path, fields, floating_start=floating_start).read(types):
            assert rows.read == rows.frame.height + rows.rejects.height


def check(target, data):
    with tempfile.TemporaryDirectory() as name, suppress(Refused):
        folder = Path(name)
        if target == "fixed_width":
            check_fixed_width(folder / "a.txt", data)
            return
        if target == "tolls":
            for file_name, content in (DELIVERY | {"payment-data.txt": data}).items():
                (folder / file_name).write_bytes(content)
            parsed = parse("tolls", folder)
        else:
            parsed = parse(target.partition("_")[0], folder / "a.csv", data, stations=(8,))
        assert not any("\0" in reason + text for _, reason, text in parsed.rejects)
