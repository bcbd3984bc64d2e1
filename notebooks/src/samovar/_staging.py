"""The files that a job's Python values become."""

import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from samovar._engine import Engine, is_uri, shared_path
from samovar._errors import InvalidInputError
from samovar._named_files import named_files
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
        self._folder = shared_path(engine, self._location) or Path(tempfile.gettempdir(), name)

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

    def reach(self, place: str, is_relative: bool = False) -> str:
        """The location of an input. One that only this machine has is copied here, and named from here if asked."""
        if not self._must_send(place):
            return self._engine.locate(place)
        name = self._copy(_normal(place))
        return name if is_relative else f"{self._location}/{name}"

    def bring_inputs(self, case: str, overrides: list[str]) -> None:
        """Copies the files that a case which is sent names, or its overrides and their tables do."""
        if self._must_send(case):
            tables = [table.read_text(encoding="utf-8") for table in self._folder.glob("*.csv")]
            for file in named_files(_normal(case), [*overrides, *tables]):
                self._copy(file)

    def _must_send(self, place: str) -> bool:
        return not self._engine.shares_files and not is_uri(place) and _normal(place).exists()

    def _copy(self, source: Path) -> str:
        """The copies lie as their originals do, so relative paths between them hold."""
        name = source.relative_to(source.anchor)
        copy = self._folder / name
        try:
            copy.parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                shutil.copytree(source, copy, dirs_exist_ok=True, copy_function=shutil.copyfile)
            else:
                shutil.copyfile(source, copy)
        except OSError as e:
            raise InvalidInputError(f"cannot send {source} to the server: {e.strerror or e}") from None
        return name.as_posix()

    @contextmanager
    def published(self) -> Iterator[None]:
        is_in_place = shared_path(self._engine, self._location) is not None or not self._folder.exists()
        with nullcontext() if is_in_place else self._engine.lend(self._folder, self._location):
            yield


def _normal(place: str) -> Path:
    return Path(os.path.normpath(Path(place).expanduser().absolute()))
