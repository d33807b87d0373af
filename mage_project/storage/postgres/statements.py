"""Splits a script into its statements, by PostgreSQL's rules for quotes and comments."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""--[^\n\r]* | /\*
      | [eE]'(?:[^'\\]|\\.|'')*+' | '[^']*' | "[^"]*"
      | (?P<tag> \$(?:[^\W\d]\w*)?\$ ) .*? (?P=tag)
      | \w[\w$]* | \S""",
    re.VERBOSE | re.DOTALL,
)
_COMMENT_MARK = re.compile(r"/\*|\*/")


def split_statements(script: str) -> list[str]:
    """Returns each statement without its semicolon, and without the comments around it."""
    statements = []
    start = end = brackets = blocks = 0
    previous = ";"
    for token in _tokens(script):
        word = token[0].lower()
        if word == ";" and not brackets and not blocks:
            statements.append(script[start:end])
            start = end = token.end()
        else:
            start, end = token.start() if start == end else start, token.end()
            brackets += (word == "(") - (word == ")")
            # The body of a function may be BEGIN ATOMIC ... END, with semicolons in it.
            if (previous, word) == ("begin", "atomic") or (blocks and word == "case"):
                blocks += 1
            elif blocks and word == "end":
                blocks -= 1
        previous = word
    return [*filter(None, (*statements, script[start:end]))]


def _tokens(script: str) -> Iterator[re.Match[str]]:
    position = 0
    while token := _TOKEN.search(script, position):
        position = token.end()
        if token[0] == "/*" and (end := _end_of_comment(script, token.start())):
            position = end
        elif not token[0].startswith("--"):
            yield token


def _end_of_comment(script: str, start: int) -> int | None:
    """Comments nest. One that never ends is left in, for PostgreSQL to refuse."""
    depth = 0
    for mark in _COMMENT_MARK.finditer(script, start):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return None
