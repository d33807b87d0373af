"""What the server notes of its owner's login, for its next start and for `wayhouse ui` to print."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

OWNER_EMAIL = "owner@wayhouse.local"
TOKEN_VARIABLE = "WAYHOUSE_MAGE_TOKEN"
"""Hands the server the token of `wayhouse trigger`, which works whatever the password becomes."""


@dataclass(frozen=True)
class Owner:
    email: str
    configured_hash: str
    """Of MAGE_PASSWORD or the generated password, as it was at the last start."""
    has_own_password: bool
    """Whether the password has been changed in Mage since that one was set."""

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        file = folder / "owner.json"
        return cls(**json.loads(file.read_text())) if file.exists() else None

    def write(self, folder: Path) -> None:
        (partial := folder / ".owner.json.part").write_text(json.dumps(asdict(self)))
        partial.replace(folder / "owner.json")
