"""Writes dictionary.md from the table declarations: python docs/write_dictionary.py"""

from pathlib import Path

from mage_project.datasets import declared_tables
from mage_project.storage.tables import REJECTS, SOURCES, Table

PAGE = Path(__file__).with_name("dictionary.md")
_INTRODUCTION = """# Data dictionary

The `meta` and `raw` tables. The lake's Parquet files have the same columns. For the marts, see
[marts.md](marts.md). `python docs/write_dictionary.py` generates this page from the declarations.
"""


def page() -> str:
    return "\n".join([_INTRODUCTION, *map(_section, (SOURCES, REJECTS, *declared_tables()))])


def _section(table: Table) -> str:
    rows = "".join(
        f"| `{each.name}` | {each.type} | {each.description} | {', '.join(each.aliases)} |\n"
        for each in table.stored_columns
    )
    header = "| column | type | meaning | other names in files |\n|---|---|---|---|\n"
    return f"## {table.schema}.{table.name}\n\n{table.description}\n\n{header}{rows}"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
