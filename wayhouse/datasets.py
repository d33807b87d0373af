"""What a dataset in the user's project is written with. These names last between releases."""

from mage_project.datasets import Batch, Dataset, Delivery, Download, Options, match_columns
from mage_project.storage.tables import Column, Table
from mage_project.utils.errors import Refused
from mage_project.utils.readers.headers import header_with
from mage_project.utils.readers.tabular import open_tabular

__all__ = [
    "Batch",
    "Column",
    "Dataset",
    "Delivery",
    "Download",
    "Options",
    "Refused",
    "Table",
    "header_with",
    "match_columns",
    "open_tabular",
]
