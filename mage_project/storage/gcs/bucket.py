"""Lists, sends and deletes objects, and puts Google's errors in words."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import requests
from google.api_core import exceptions as api
from google.auth import exceptions as auth
from google.cloud.storage import Client
from google.cloud.storage.exceptions import DataCorruption, InvalidResponse
from google.cloud.storage.retry import DEFAULT_RETRY
from google.oauth2.service_account import Credentials

from mage_project.storage.gcs.layout import (
    LAKE_FILE,
    BucketError,
    Object,
    ObjectChanged,
    Place,
    from_label,
    object_path,
    to_label,
)
from mage_project.storage.sources import Source
from mage_project.storage.tables import Table
from mage_project.utils.console import count_progress

_LABEL = "wayhouse-source"
_CHUNK_BYTES = 32 * 256 * 1024  # the client's 100 MiB would time out on a slow link
_RETRY = DEFAULT_RETRY.with_delay(initial=0.25, maximum=8)
# The timeout is for one request, and the retry's for all tries of it.
_ASKING = {"timeout": 15, "retry": _RETRY.with_timeout(30)}
_SENDING = {"timeout": 120, "retry": _RETRY.with_timeout(300), "checksum": "crc32c"}
_KEY_SETTING = "GOOGLE_SERVICE_ACC_KEY_FILEPATH"


class Bucket:
    """Needs rights on objects only, and none on the bucket itself."""

    def __init__(self, place: Place, key_file: Path | None = None) -> None:
        self.place = place
        with self._in_words():
            client = Client(project=None, credentials=key_file and _read_key(key_file))
        self._bucket = client.bucket(place.bucket)

    def objects(self) -> list[Object]:
        with self._in_words():
            return [
                Object(
                    match[0],
                    match["name"],
                    from_label((blob.metadata or {}).get(_LABEL, "")),
                    blob.crc32c,
                    blob.generation,
                )
                for blob in self._bucket.list_blobs(prefix=self.place.prefix, **_ASKING)
                if (match := LAKE_FILE.fullmatch(blob.name.removeprefix(self.place.prefix)))
            ]

    def send(self, file: BinaryIO, source: Source, table: Table, over: Object | None) -> None:
        """Creates or overwrites in one step, and only if the object is still as it was listed."""
        path = self.place.prefix + object_path(table, source.name)
        blob = self._bucket.blob(path, chunk_size=_CHUNK_BYTES)
        blob.metadata = {_LABEL: to_label(source)}
        # Stated beforehand, so that damaged bytes are refused before they replace good ones.
        blob.crc32c = checksum = source.checksums[table]
        size = file.seek(0, os.SEEK_END)
        with self._in_words():
            try:
                blob.upload_from_file(
                    file,
                    rewind=True,
                    size=size,
                    content_type="application/vnd.apache.parquet",
                    if_generation_match=over.generation if over else 0,
                    **_SENDING,
                )
            except api.PreconditionFailed:
                # A try whose reply was lost makes the next one fail.
                found = self._bucket.get_blob(blob.name, **_ASKING)
                if not found or (found.crc32c, found.metadata) != (checksum, blob.metadata):
                    raise
        count_progress(size)

    def delete(self, listed: Object) -> None:
        with self._in_words(), suppress(api.NotFound):
            self._bucket.delete_blob(
                self.place.prefix + listed.path, if_generation_match=listed.generation, **_ASKING
            )

    def try_writing(self) -> None:
        """Creates and deletes an empty object, beside the tables' folders."""
        blob = self._bucket.blob(f"{self.place.prefix}_doctor-{uuid.uuid4().hex}")
        with self._in_words():
            blob.upload_from_string(b"", **_ASKING)
            blob.delete(**_ASKING)

    @contextmanager
    def _in_words(self) -> Iterator[None]:
        try:
            yield
        except api.PreconditionFailed:
            raise ObjectChanged("something else keeps changing its objects") from None
        except (
            api.GoogleAPIError,
            auth.GoogleAuthError,
            requests.RequestException,
            DataCorruption,
            ValueError,
        ) as error:
            cause = error.cause if isinstance(error, api.RetryError) else error
            raise BucketError(self._why(cause)) from None

    def _why(self, error: Exception) -> str:
        """Never the error's own text, which can hold an upload's secret address."""
        match error:
            case auth.DefaultCredentialsError():
                return (
                    f"there are no credentials; set {_KEY_SETTING}, or run "
                    "`gcloud auth application-default login`"
                )
            case auth.RefreshError() | api.Unauthorized():
                return f"Google refused the credentials; renew them, or check {_KEY_SETTING}"
            case api.Forbidden():
                return (
                    "Google refused access; the account needs to list, get, create and delete "
                    f"objects in {self.place.bucket}, as the role Storage Object User allows"
                )
            case api.NotFound():
                return f"there is no bucket {self.place.bucket}; create it, or check GCS_BUCKET"
            case DataCorruption() | api.BadRequest() if re.search(
                "(?i)checksum|crc32c", str(error)
            ):
                return "a file was damaged on its way and was not kept; try again"
            case (
                api.GoogleAPICallError(code=int(status))
                | InvalidResponse(response=requests.Response(status_code=status))
            ):
                return f"Google answered with status {status:d}; try again later"
            case ValueError():
                return f"Google's client failed with {type(error).__name__}; check its settings"
        return "Google cannot be reached; check the network, and try again"


def _read_key(path: Path) -> Credentials:
    try:
        return Credentials.from_service_account_file(path)
    except OSError as error:
        problem = f"cannot be read ({error.strerror})"
    except (ValueError, AttributeError, TypeError):
        problem = "is not a service account's JSON key"
    raise BucketError(f"the key file {path} {problem}; check {_KEY_SETTING}")
