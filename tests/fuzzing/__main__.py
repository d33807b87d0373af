"""python -m tests.fuzzing TARGET SECONDS"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mage_project"]):
    from mage_project.datasets import all_datasets
    from tests.fuzzing.targets import SEEDS, check

    all_datasets()

target, seconds = sys.argv[1:]
corpus = tempfile.mkdtemp(prefix="fuzzing-")
Path(corpus, "seed").write_bytes(SEEDS[target])
options = [f"-max_total_time={seconds}", f"-artifact_prefix={corpus}/", "-timeout=20"]
atheris.Setup([sys.argv[0], corpus, *options], lambda data: check(target, data))
atheris.Fuzz()
