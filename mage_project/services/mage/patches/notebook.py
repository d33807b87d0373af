"""Mends what the notebook shows and saves."""

import os
from collections.abc import Callable
from typing import Any

from mage_ai.server import websocket_server
from mage_ai.shared.security import WHITELISTED_ENV_VARS

from mage_project.services.mage.patches import wrap

_HARMLESS = ("_HOME", "_PROFILE", "_HOST", "_DBNAME", "_USER", "_BUCKET", "_PREFIX")


def install() -> None:
    wrap(websocket_server, "add_execution_code", _keep_charts_source)
    # The notebook stars out every variable's value, which would include the word wayhouse.
    ours = (name for name in os.environ if name.startswith(("WAYHOUSE_", "POSTGRES_", "GCS_")))
    WHITELISTED_ENV_VARS.update(name for name in ours if name.endswith(_HARMLESS))


def _keep_charts_source(code_to_run: Callable[..., str], *arguments: Any, **options: Any) -> str:
    """Mage redraws a block's charts without their upstream block, and then saves them so."""
    for chart in options["pipeline_config"].get("widgets") or ():
        if chart["uuid"] == arguments[1] and not options["upstream_blocks"]:
            options["upstream_blocks"] = chart.get("upstream_blocks")
    return code_to_run(*arguments, **options)
