"""What a piece of Python does and uses, without its comments, docstrings and `@test`s."""

import ast
import json
import os
from pathlib import Path
from typing import NamedTuple

from mage_project.storage.sources import digest


class Summary(NamedTuple):
    checksum: str
    imports: list[str]
    strings: list[str]
    """Those that could name a variable."""


def summary_of(text: str, home: Path) -> Summary:
    """Kept on disk, which spares each command a twentieth of a second."""
    kept = home / "cache" / "code" / digest(text)
    try:
        return Summary(*json.loads(kept.read_bytes()))
    except (OSError, ValueError):
        summary = _summarize(text)
    kept.parent.mkdir(parents=True, exist_ok=True)
    (draft := kept.with_suffix(f".{os.urandom(4).hex()}")).write_text(json.dumps(summary))
    draft.replace(kept)
    return summary


def _summarize(text: str) -> Summary:
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):  # SQL, R, or Python that will fail when it runs
        return Summary(digest(*text.split()), [], [])
    imports, strings = [], set()
    for node in ast.walk(tree):
        if isinstance(getattr(node, "body", None), list):
            node.body = [each for each in node.body if _does_something(each)]  # type: ignore[attr-defined]
        match node:
            case ast.Import(names=names):
                imports += [each.name for each in names]
            case ast.ImportFrom(module=str(module), names=names):
                imports += [module, *(f"{module}.{each.name}" for each in names)]
            case ast.Constant(value=str(value)) if value.isidentifier():
                strings.add(value)
    return Summary(digest(ast.dump(tree)), imports, sorted(strings))


def _does_something(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.FunctionDef(decorator_list=[ast.Name(id="test")]):
            return False
    return True
