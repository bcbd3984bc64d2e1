"""The files that a job's Python values become."""

import re
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from samovar._engine import Engine, local_path
from samovar._errors import InvalidInputError
from samovar._wording import STAGING_PREFIX

_LONGEST_NAME = 100


class Staging:
    """A folder for the time of one job. Executors read it, so it lies beside the results, which they share too.

    Samovar knows its inputs by their contents, so the folder's name does not enter a run's identity.
    """

    def __init__(self, engine: Engine, parent: str) -> None:
        self._engine = engine
        name = STAGING_PREFIX + uuid.uuid4().hex
        self._location = f"{parent}/{name}"
        self._folder = local_path(self._location) or Path(tempfile.gettempdir(), name)

    def __enter__(self) -> "Staging":
        return self

    def __exit__(self, *failure: object) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def new_file(self, wish: str) -> tuple[Path, str]:
        """A file to write, and the location by which Samovar will know it."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as e:
            raise InvalidInputError(
                f"cannot write the case's inputs into {self._folder.parent}: {e.strerror}"
            ) from None
        name = re.sub(r"[^\w.-]", "_", wish[-_LONGEST_NAME:], flags=re.ASCII)
        while (self._folder / name).exists():
            name = f"another-{name}"
        return self._folder / name, f"{self._location}/{name}"

    @contextmanager
    def published(self) -> Iterator[None]:
        is_in_place = local_path(self._location) is not None or not self._folder.exists()
        with nullcontext() if is_in_place else self._engine.lend(self._folder, self._location):
            yield
