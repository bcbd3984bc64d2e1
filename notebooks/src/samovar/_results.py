"""Reads what a run or a sweep has written."""

import json
import re
import shutil
import tempfile
import weakref
from collections.abc import Hashable
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import xarray as xr

from samovar._engine import Engine, shared_path
from samovar._errors import SamovarError
from samovar._wording import without_staging


class Folder:
    """A folder of results. From another file system, a file is copied here when it is asked for."""

    def __init__(self, engine: Engine, location: str) -> None:
        self.engine = engine
        self.location = location

    def file(self, name: str) -> Path:
        """It does not exist if the folder has none of that name."""
        if folder := shared_path(self.engine, self.location):
            return folder / name
        copy = Path(tempfile.mkdtemp(prefix="samovar-"))
        # xarray reads lazily, and its datasets may outlive their run. So the copy lasts as long as Python.
        weakref.finalize(Folder, shutil.rmtree, copy, ignore_errors=True)
        self.engine.fetch(f"{self.location}/{name}", copy / name)
        return copy / name


class Run:
    """A finished run.

    Attributes:
        folder: the path or URI of its results, report.html among them.
        summary: the contents of result.json, such as `summary["max"]["value"]`.
    """

    def __init__(self, folder: Folder) -> None:
        self._files = folder
        self.folder = folder.location
        self.summary = self._stored_summary()

    @cached_property
    def fields(self) -> xr.Dataset:
        """`temperature` or `concentration`, and any other variables, by time, z, y and x. They are read lazily."""
        store = self._file("fields.zarr", 'fields; run it with the override {"output.formats": ["zarr"]}')
        return xr.open_dataset(store, engine="zarr", decode_timedelta=False)

    @cached_property
    def history(self) -> pd.DataFrame:
        """A row for each step."""
        return _read_table(self._file("history.csv", "history"))

    def __repr__(self) -> str:
        return f"<samovar.Run in {self.folder}>"

    def _stored_summary(self) -> dict[str, Any]:
        file = self._files.file("result.json")
        if not file.exists():
            raise SamovarError(f"{self.folder} holds no finished run")
        return dict(json.loads(file.read_text(encoding="utf-8")))

    def _file(self, name: str, contents: str) -> Path:
        if self._stored_summary().get("seconds") != self.summary.get("seconds"):
            raise SamovarError(f"another run has replaced this one in {self.folder}")
        file = self._files.file(name)
        if not file.exists():
            raise SamovarError(f"the run in {self.folder} wrote no {contents}")
        return file


class Sweep:
    """A finished sweep. A case that failed is a row with its reason, and no exception.

    Attributes:
        folder: the path or URI of its results, report.html among them.
        table: sweep.csv, with a row for each case.
        percentiles: percentiles.csv, with a row for each answer; None without `sweep.random`.
    """

    def __init__(self, folder: Folder) -> None:
        self._files = folder
        self.folder = folder.location
        self.table = _read_table(folder.file("sweep.csv"))
        for name in self.table.select_dtypes(exclude=["number", "bool"]):
            self.table[name] = self.table[name].map(_as_given)
        spread = folder.file("percentiles.csv")
        self.percentiles = _read_table(spread) if spread.exists() else None

    def run(self, case: str) -> Run:
        """The run of one row, named as in the column `case`."""
        return Run(Folder(self._files.engine, f"{self.folder}/{case}"))

    def __repr__(self) -> str:
        failed = (self.table["status"] != "ok").sum()
        return f"<samovar.Sweep of {len(self.table)} cases, {failed} failed, in {self.folder}>"


def _as_given(cell: object) -> object:
    """Less the apostrophe that keeps a spreadsheet from taking text for a formula."""
    return re.sub(r"^'(?=[-=+@\t\r])", "", without_staging(cell)) if isinstance(cell, str) else cell


def _read_table(file: Path) -> pd.DataFrame:
    """Doubles keep all their bits, and text stays text even where it looks like a number or says NA."""
    names = pd.read_csv(file, nrows=0).columns
    text: dict[Hashable, type[str]] = {
        name: str for name in names if name in ("case", "error", "version") or name.startswith("tags_")
    }
    return pd.read_csv(file, dtype=text, keep_default_na=False, na_values=[""], float_precision="round_trip")
