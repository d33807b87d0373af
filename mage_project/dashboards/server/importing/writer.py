"""Writes Superset's objects, unless someone has changed them since Wayhouse last did."""

import json
import uuid
from typing import Any

from sqlalchemy import Column, MetaData, String, Table, Text
from sqlalchemy.orm import Session

_WRITTEN = Table(
    "wayhouse_written", MetaData(), Column("uuid", String, primary_key=True), Column("fields", Text)
)
# Superset saves these in a dashboard's metadata when someone merely looks at it.
_SAVED_ON_VIEW = ("color_scheme_domain", "map_label_colors", "shared_label_colors")


class Writer:
    """Notes what it wrote in Superset's database, so that one transaction covers both."""

    def __init__(self, session: Session) -> None:
        _WRITTEN.create(session.connection(), checkfirst=True)
        self._session = session
        rows: Any = session.execute(_WRITTEN.select())
        self._written = {key: json.loads(text) for key, text in rows}

    def put(
        self, model: Any, name: str, fields: dict[str, Any], unique: tuple = (), **links: Any
    ) -> Any:
        """Returns the object of that name: new, refreshed, or as its user left it.

        A user's own object that has taken the `unique` fields stands in for ours.
        """
        found = self.find(model, name)
        if not found and unique:
            stored = self._session.query(model)
            found = stored.filter_by(**{field: fields[field] for field in unique}).first()
        if found and not self.is_untouched(found):
            return found
        found = found or model(uuid=_key(model, name), **links)
        for field, value in fields.items():
            setattr(found, field, value)
        self._session.add(found)
        self._session.flush()
        self.note(str(found.uuid), _snapshot(found, fields))
        return found

    def find(self, model: Any, name: str) -> Any:
        return self._session.query(model).filter_by(uuid=_key(model, name)).first()

    def is_untouched(self, found: Any) -> bool:
        written = self.noted(str(found.uuid))
        return written is not None and _edits(written) == _edits(_snapshot(found, written))

    def noted(self, key: str) -> Any:
        return self._written.get(key)

    def note(self, key: str, value: Any) -> None:
        if self.noted(key) != value:
            self._session.execute(_WRITTEN.delete().where(_WRITTEN.c.uuid == key))
            self._session.execute(_WRITTEN.insert().values(uuid=key, fields=json.dumps(value)))
            self._written[key] = value


def _key(model: Any, name: str) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"wayhouse:{model.__tablename__}/{name}")


def _edits(snapshot: dict[str, Any]) -> dict[str, Any]:
    """Leaves out a chart's link to its dataset, which changes when that dataset is deleted."""
    if "params" not in snapshot:
        return snapshot
    params = json.loads(snapshot["params"] or "{}") | {"datasource": None}
    return snapshot | {"params": params, "datasource_id": None, "datasource_type": None}


def _snapshot(found: Any, fields: dict[str, Any]) -> dict[str, Any]:
    values = {field: getattr(found, field) for field in fields}
    if "json_metadata" in values:
        metadata = json.loads(values["json_metadata"] or "{}")
        values["json_metadata"] = {k: v for k, v in metadata.items() if k not in _SAVED_ON_VIEW}
    return values
