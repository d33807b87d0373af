"""Generated passwords and keys, each in a file that only its owner reads."""

import secrets
from pathlib import Path

from filelock import FileLock


def secret(home: Path, name: str) -> str:
    """Made on first use, and the same ever after."""
    path = home / "secrets" / name
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(home / "locks" / "_secrets.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_hex(20))
        return path.read_text().strip()
