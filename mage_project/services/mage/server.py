"""Mage's notebook and scheduler, with safe settings."""

import os
import secrets
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from mage_project.services.foreground import check_port_is_free, local_url, serve
from mage_project.services.mage.environment import sql_blocks_environment
from mage_project.services.mage.owner import OWNER_EMAIL, TOKEN_VARIABLE, Owner
from mage_project.services.mage.project import refresh_copy
from mage_project.services.ports import LOOPBACK
from mage_project.services.secrets import secret
from mage_project.settings import PROFILE_VARIABLE, PROJECT, Settings
from mage_project.utils.errors import WayhouseError

KEPT_DAYS = 14
_DAY_S = 24 * 3600
_LARGEST_LOG_BYTES = 20_000_000
_LONGEST_PASSWORD_BYTES = 72  # bcrypt's limit


@dataclass(frozen=True)
class MageServer:
    settings: Settings

    @property
    def folder(self) -> Path:
        return self.settings.home / "mage"

    @property
    def password(self) -> str:
        chosen = self.settings.values.get("MAGE_PASSWORD", "")
        if len(chosen.encode()) > _LONGEST_PASSWORD_BYTES:
            raise WayhouseError(f"MAGE_PASSWORD is over {_LONGEST_PASSWORD_BYTES} bytes long.")
        return chosen or secret(self.settings.home, "mage_password")

    @property
    def token(self) -> str:
        """Signs commands in as the owner, until the server stops."""
        return (self.folder / "token").read_text()

    def login(self) -> tuple[str, str]:
        """The email and the password as they may be printed, once the server is up."""
        owner = Owner.read(self.folder)
        email = owner.email if owner else OWNER_EMAIL
        if owner and owner.has_own_password:
            return email, "the one that you set in Mage"
        is_chosen = "MAGE_PASSWORD" in self.settings.values
        return email, "your MAGE_PASSWORD" if is_chosen else self.password

    def url(self) -> str | None:
        """None unless it is running, since another program may have its port by now."""
        with suppress(Timeout), self._lock():
            return None
        with suppress(FileNotFoundError):
            return (self.folder / "url").read_text()
        return None

    def run(
        self, host: str, port: int, in_place: bool, on_ready: Callable[[str, Path], None]
    ) -> None:
        """Until Ctrl-C. `on_ready` gets the address and the project's folder."""
        # Mage takes localhost to mean every interface, and its pages take it to mean port 6789.
        host = LOOPBACK if host == "localhost" else host
        url = local_url(host, port)
        check_port_is_free(host, port)
        with self._as_only_server():
            project = PROJECT if in_place else refresh_copy(self.settings)
            (self.folder / "token").write_text(secrets.token_hex(32))
            self._prepare_kernel()

            def announce() -> None:
                (self.folder / "url").write_text(url)
                threading.Thread(target=self._clean_up_daily, daemon=True).start()
                on_ready(url, project)

            program = [sys.executable, "-P", "-m", "mage_project.services.mage.main"]
            serve(
                "Mage",
                [*program, project, host, str(port)],
                env=self._environment(project, url),
                log=self.folder / "server.log",
                health_url=f"{url}/api/status",
                on_ready=announce,
            )

    def remove_old_runs(self) -> None:
        """By when they ran. Mage's own commands go by the date that a run is for, and so would
        take a backfill's outputs from under it."""
        for kind in (".variables", ".logs"):
            for run in self.folder.glob(f"*/pipelines/*/{kind}/[0-9]*/[0-9]*T[0-9]*"):
                with suppress(FileNotFoundError):
                    if time.time() - run.stat().st_mtime > KEPT_DAYS * _DAY_S:
                        shutil.rmtree(run, ignore_errors=True)

    def _prepare_kernel(self) -> None:
        """The first block that a kernel runs may be a user's, which needs the hand-over too."""
        startup = self.folder / "ipython" / "profile_default" / "startup"
        startup.mkdir(parents=True, exist_ok=True)
        (startup / "hand_over.py").write_text("import wayhouse.blocks\n")

    def _clean_up_daily(self) -> None:
        while True:
            self.remove_old_runs()
            if (log := self.folder / "server.log").stat().st_size > _LARGEST_LOG_BYTES:
                shutil.copy(log, log.with_suffix(".previous.log"))
                os.truncate(log, 0)
            time.sleep(_DAY_S)

    def _environment(self, project: Path, url: str) -> dict[str, str]:
        return {
            **os.environ,
            **sql_blocks_environment(self.settings),
            PROFILE_VARIABLE: self.settings.profile,
            TOKEN_VARIABLE: self.token,
            "MAGE_PUBLIC_HOST": _public_url() or url,
            "MAGE_REPO_PATH": str(project),
            "MAGE_DATA_DIR": str(self.folder),
            "IPYTHONDIR": str(self.folder / "ipython"),
            "JUPYTER_DATA_DIR": str(self.folder / "jupyter"),
            "REQUIRE_USER_AUTHENTICATION": "1",
            "DEFAULT_OWNER_EMAIL": OWNER_EMAIL,
            "DEFAULT_OWNER_USERNAME": "owner",
            "DEFAULT_OWNER_PASSWORD": self.password,
            "JWT_SECRET": secret(self.settings.home, "mage_jwt_secret"),
            "DISABLE_TERMINAL": "1",
            "DISABLE_AUTO_BROWSER_OPEN": "1",
            "DISABLE_AUTORELOAD": "1",
            "DO_NOT_TRACK": "1",
            "SCHEDULER_TRIGGER_INTERVAL": "1",
            "SERVER_VERBOSITY": "warning",
            "PYTHONUNBUFFERED": "1",
        }

    @contextmanager
    def _as_only_server(self) -> Iterator[None]:
        """Two schedulers on one database would run every job twice."""
        try:
            lock = self._lock().acquire(timeout=1)
        except Timeout:
            state = f"running at {url}" if (url := self.url()) else "starting"
            raise WayhouseError(f"Mage is already {state}, for {self.settings.home}.") from None
        with lock:
            self.folder.mkdir(exist_ok=True)
            self.folder.chmod(0o700)  # its database holds the triggers' tokens
            (self.folder / "url").unlink(missing_ok=True)
            yield

    def _lock(self) -> FileLock:
        return FileLock(self.settings.home / "locks" / "_mage.lock", timeout=0)


def _public_url() -> str:
    url = os.getenv("MAGE_PUBLIC_HOST", "").rstrip("/")
    if url and not url.startswith(("http://", "https://")):
        raise WayhouseError(
            f"MAGE_PUBLIC_HOST must start with http:// or https://, and is {url!r}."
        )
    return url
