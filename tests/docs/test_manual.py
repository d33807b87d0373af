"""The manual covers the product."""

import re
import runpy

import click
import pytest

from mage_project.cli import wayhouse as command_line
from tests.support import ROOT, setting_names

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
REFERENCE = (DOCS / "commands.md").read_text(encoding="utf-8")


def commands(group=command_line, path="wayhouse"):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


@pytest.mark.parametrize(("name", "command"), [*commands()])
def test_each_command_is_documented_with_its_options(name, command):
    (row,) = re.findall(rf"^\| `{name}[ `].*", REFERENCE, re.MULTILINE)
    if "#options-of-load" in row:
        row = REFERENCE.partition("### Options of load")[2].partition("## Settings")[0]
    options = {max(each.opts, key=len) for each in command.params if isinstance(each, click.Option)}
    assert set(re.findall(r"`(--[a-z-]+)`", row)) == options - {"--demo", "--profile"}


def test_each_setting_is_documented_and_in_the_example():
    files = ["io_config.yaml", "mage_project/metadata.yaml", "docker-compose.yml"]
    text = "".join((ROOT / name).read_text(encoding="utf-8") for name in files)
    read = set(re.findall(r"(?:env_var\('|(?<!\$)\$\{)([A-Z]+_[A-Z_]*[A-Z])\b", text))
    documented = set(re.findall(r"`([A-Z]+_[A-Z_]+)`", REFERENCE))
    assert read <= set(setting_names()) == documented


def test_the_dictionary_is_current():
    writer = runpy.run_path(DOCS / "write_dictionary.py")
    assert writer["PAGE"].read_text(encoding="utf-8") == writer["page"]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_page_is_listed_and_its_links_lead_somewhere(page):
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_lower_layers_do_not_read_the_environment():
    layers = (ROOT / "mage_project" / name for name in ("datasets", "storage", "utils"))
    sources = [path for layer in layers for path in layer.rglob("*.py")]
    assert sources
    assert [path for path in sources if re.search(r"\b(environ|getenv)\b", path.read_text())] == []
