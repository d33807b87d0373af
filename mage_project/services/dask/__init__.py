"""Hands work to a Dask cluster."""

from mage_project.utils.errors import WayhouseError


class WorkerFailed(WayhouseError):
    """A cluster could not do the work on one source."""
