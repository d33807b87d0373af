"""dbt's documentation of the marts, as one page on the loopback address."""

import shutil
import sys
from collections.abc import Callable

from mage_project.services.dbt.runner import Dbt
from mage_project.services.foreground import local_url, serve
from mage_project.services.ports import LOOPBACK


def serve_docs(dbt: Dbt, port: int, on_ready: Callable[[str], None]) -> None:
    """Only the page is served: the rest of dbt's folder is nobody else's business."""
    dbt.run(["docs", "generate", "--static"])
    site = dbt.folder / "docs"
    site.mkdir(exist_ok=True)
    shutil.copy(dbt.folder / "target" / "static_index.html", site / "index.html")
    url = local_url(LOOPBACK, port)
    serve(
        "The documentation's server",
        [sys.executable, "-I", "-m", "http.server", "--bind", LOOPBACK, str(port)],
        env={},
        cwd=site,
        log=dbt.folder / "logs" / "docs.log",
        health_url=url,
        on_ready=lambda: on_ready(url),
    )
