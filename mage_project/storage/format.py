"""The version of the layout in PostgreSQL and in the lake."""

from mage_project.utils.errors import WayhouseError

STORAGE_FORMAT = 2


def check_format(found: int, place: str) -> None:
    if found > STORAGE_FORMAT:
        raise WayhouseError(
            f"{place} has storage format {found}, and this Wayhouse knows formats up to "
            f"{STORAGE_FORMAT}; it was left untouched, so upgrade Wayhouse to use it."
        )
