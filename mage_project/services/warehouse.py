"""The database that the settings point to."""

from mage_project.services.postgres import PrivateServer
from mage_project.settings import Settings
from mage_project.storage.postgres.database import Database


def warehouse(settings: Settings) -> Database:
    """The user's own server, or else the private one, which this starts if need be."""
    return settings.own_database or PrivateServer(settings.home).start()
