"""What `wayhouse dashboards` says when it cannot start."""

import socket

import pytest

from mage_project.services.superset.environment import superset_python
from mage_project.utils.errors import WayhouseError
from tests.support import Wayhouse


def test_a_busy_port_is_refused_before_anything_is_installed(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        output = Wayhouse(tmp_path).run("dashboards", "--port", port, exits=1)
    assert f"port {port}" in output
    assert not list(tmp_path.glob("superset*"))


def test_a_lake_without_postgres_has_no_dashboards(tmp_path):
    wayhouse = Wayhouse(tmp_path, values={"POSTGRES_ENABLED": "false"})
    assert "POSTGRES_ENABLED" in wayhouse.run("dashboards", exits=1)


def test_a_failed_install_is_explained_and_never_taken_for_a_whole_one(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "empty cache"))
    for _ in range(2):
        with pytest.raises(WayhouseError, match=r"Installing Superset failed: .*apache-superset"):
            superset_python(tmp_path / "environment")
