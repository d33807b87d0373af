"""Changes the user's project as the notebook would."""

import textwrap

import yaml

from mage_project.services.mage.project import refresh_copy

MINUTES = """
    @transformer
    def transform(data, *args, **kwargs):
        print("Got", len(data), "trips as a", type(data).__name__)
        data = data[data["passenger_count"].isna() | (data["passenger_count"] > 0)].copy()
        data["minutes"] = (data["dropoff_at"] - data["pickup_at"]).dt.total_seconds() / 60
        return data

    @test
    def test_output(output, *args) -> None:
        print("Tested", len(output))
        assert (output["passenger_count"].dropna() > 0).all()
"""


def transformer(*lines):
    """A block as in Mage's template, with these lines as its body."""
    body = "".join(f"    {line}\n" for line in lines)
    return f"@transformer\ndef transform(data, *args, **kwargs):\n{body}"


def write_block(wayhouse, name, code, kind="transformer", suffix="py"):
    file = refresh_copy(wayhouse.settings) / f"{kind}s" / f"{name}.{suffix}"
    file.write_text(textwrap.dedent(code).lstrip("\n"))
    return file


def add_block(wayhouse, pipeline, name, code, after, kind="transformer", branch=False, **fields):
    """Between `after` and what followed it, or else on a branch of its own."""
    if code is not None:
        write_block(wayhouse, name, code, kind, fields.get("language", "py"))
    file = refresh_copy(wayhouse.settings) / "pipelines" / pipeline / "metadata.yaml"
    config = yaml.safe_load(file.read_text())
    (before,) = (block for block in config["blocks"] if block["uuid"] == after)
    following = [] if branch else before["downstream_blocks"]
    before["downstream_blocks"] = [*(before["downstream_blocks"] if branch else ()), name]
    for block in (*config["blocks"], *config.get("widgets", ())):
        if block["uuid"] in following:
            block["upstream_blocks"] = [name]
    block = {"uuid": name, "name": name, "type": kind, "language": "python"} | fields
    config["blocks"].append(block | {"upstream_blocks": [after], "downstream_blocks": following})
    file.write_text(yaml.safe_dump(config))
