"""The rule for sources, row by row, with no database."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from mage_project.sources.rule import Action, Choices, Facts, decide
from mage_project.storage.sources import Source
from mage_project.utils.errors import Refused

EARLIER = datetime(2024, 1, 1, tzinfo=UTC)


def source(name, content, **fields):
    usual = {"rows_read": 100, "rows_loaded": 100, "rows_key": content, "address_key": name}
    is_named = name.startswith("month")
    return Source(
        source_id=0,
        dataset="d",
        name=name,
        is_named=is_named,
        content_key=content,
        **usual | fields,
    )


STORED = source("file", "a", arrived_at=EARLIER, code="1", options={"station": "8"})
MONTH = source("month1", "m", arrived_at=EARLIER, code="1")
CHANGED = source("file-2", "b", address_key="file")


def decided(new, stored=(STORED, MONTH), shared=0, whole=True, fitting=("month1",), **rest):
    choices = Choices(**{name: rest.pop(name) for name in vars(Choices()) if name in rest})
    facts = Facts(lambda _: whole, lambda name, _: name in fitting, lambda _: shared, **rest)
    decision = decide(new, stored, facts, choices)
    return decision.action, decision.source.name, [old.name for old in decision.outgoing]


@pytest.mark.parametrize(
    ("new", "facts", "expected"),
    [
        (source("copy", "a", code="1"), {}, (Action.SKIP, "file", [])),
        (source("copy", "a", code="2"), {}, (Action.REPLACE, "file", ["file"])),
        (
            source("copy", "a", code="1", options={"station": "4"}),
            {},
            (Action.REPLACE, "file", ["file"]),
        ),
        (source("copy", "a", code="1"), {"reread": True}, (Action.REPLACE, "file", ["file"])),
        (source("copy", "a", code="1"), {"whole": False}, (Action.MEND, "file", ["file"])),
        (source("copy", "x", code="1", rows_key="a"), {"shared": 1}, (Action.SKIP, "file", [])),
        (source("copy", "x", code="1", rows_key="a"), {"shared": 0.9}, (Action.ADD, "copy", [])),
        (source("month2", "a", code="1"), {}, (Action.SKIP, "file", [])),
        (source("month2", "a"), {"fitting": ["month2"]}, (Action.REPLACE, "month2", ["file"])),
        (source("month2", "m", code="1"), {}, (Action.SKIP, "month1", [])),
        (source("month2", "m"), {"fitting": ["month2"]}, (Action.REPLACE, "month2", ["month1"])),
        (source("month1", "a"), {}, (Action.REPLACE, "month1", ["month1", "file"])),
        (
            source("month1", "m", code="1", options={"service": "green"}),
            {},
            (Action.SKIP, "month1", []),
        ),
        (source("month1", "x"), {}, (Action.REPLACE, "month1", ["month1"])),
        (
            source("month1", "x", rows_read=49),
            {"force": True},
            (Action.REPLACE, "month1", ["month1"]),
        ),
        (CHANGED, {"shared": 0.51}, (Action.REPLACE, "file-2", ["file"])),
        (CHANGED, {"shared": 0.5, "latest_wins": True}, (Action.ADD, "file-2", [])),
        (CHANGED, {"replace": True}, (Action.REPLACE, "file-2", ["file"])),
        (CHANGED, {"shared": 0.9, "append": True}, (Action.ADD, "file-2", [])),
        (replace(CHANGED, options={"table": "other"}), {}, (Action.ADD, "file-2", [])),
        (source("other", "x"), {"shared": 0.9}, (Action.ADD, "other", [])),
    ],
)
def test_what_arrives(new, facts, expected):
    assert decided(new, **facts) == expected


@pytest.mark.parametrize(
    ("new", "facts", "way_on"),
    [
        (CHANGED, {"shared": 0.5}, "--replace .* --append"),
        (source("month1", "x", rows_read=49), {}, "under half .* --force"),
        (source("month1", "x", rows_read=99), {"may_be_cut": True}, "no final line end.* --force"),
    ],
)
def test_a_refusal_names_the_way_on(new, facts, way_on):
    with pytest.raises(Refused, match=way_on):
        decided(new, **facts)


def test_a_source_that_is_read_again_keeps_its_place_and_its_options():
    facts = Facts(lambda _: True, lambda *_: True)
    again = decide(source("copy", "a", code="2"), [STORED], facts, Choices()).source
    assert (again.arrived_at, again.options) == (EARLIER, {"station": "8"})
