"""Writes Python values as HOCON. Arrays and tables go into files beside the case, which it then names."""

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
import xarray as xr

from samovar._errors import InvalidInputError

# The way to a value: the names of groups, and places in lists.
Key = tuple[str | int, ...]

_FILE_KEYS = {"file", "floorplan", "image", "measured", "table"}
_FIELD_KEYS = {
    "ambient",
    "artificial-viscosity",
    "concentration",
    "conductivity",
    "density",
    "diffusivity",
    "emissivity",
    "flux",
    "h",
    "initial-concentration",
    "initial-temperature",
    "reaction",
    "sound-speed",
    "source",
    "specific-heat",
    "temperature",
}
_TIME = ("time", "t")
_SUBSTITUTION = re.compile(r"(\$\{[^{}\n]+\})")
_WORD = re.compile(r"(?!null|true|false)[A-Za-z]\w*(-\w+)*", re.ASCII)
_KEY_PART = re.compile(r'[^."]+')


class Writer:
    """Writes the values of one job.

    Args:
        save: gives a fresh file, from a wish for its name, and the location by which Samovar will know it.
        locate: gives the location by which Samovar knows a path or a URI.
        for_a_dict: whether the case is one, and so lies among the saved files. A string that names a file is then
            relative to Python's working directory, as a Path always is. Otherwise it is relative to the case.
    """

    def __init__(self, save: Callable[[str], tuple[Path, str]], locate: Callable[[str], str], for_a_dict: bool) -> None:
        self._save = save
        self._locate = locate
        self._for_a_dict = for_a_dict

    def case(self, case: Mapping[str, object]) -> str:
        """The text of a case. Each key has its own line, since the order of lines ranks overlapping boundaries."""
        return "".join(f"{key} = {self._value(_split(key), value)}\n" for key, value in case.items())

    def override(self, key: str, value: object) -> str:
        return f"{key}={self._value(_split(key), value)}"

    def _value(self, key: Key, value: object) -> str:
        match value:
            case None:
                return "null"
            case bool() | np.bool_():
                return "true" if value else "false"
            case Integral():
                return str(int(value))
            case Real():
                return repr(float(value))
            case str():
                return self._text(key, value)
            case os.PathLike():
                return _quoted(self._locate(os.fsdecode(value)))
            case pd.DataFrame():
                return self._table(key, value)
            case pd.Series() if _is_over_time(key, value):
                return self._table(key, value.to_frame(value.name or "value"))
            case _ if hasattr(type(value), "toPandas"):
                return self._table(key, value.toPandas())  # type: ignore[attr-defined]
            case Mapping():
                return self._group(key, value)
            case list() | tuple() | range():
                return self._list(key, value)
            case np.ndarray() | xr.DataArray() | pd.Series() | pd.Index():
                return self._array(key, _in_axis_order(key, value))
        accepted = "numbers, strings, paths, lists, dicts, NumPy arrays and pandas DataFrames"
        raise _refusal(key, f"a {type(value).__name__}", accepted)

    def _group(self, key: Key, members: Mapping[object, object]) -> str:
        names = map(_name, members)
        lines = (
            f"{_quoted(name)} = {self._value((*key, name), value)}\n"
            for name, value in zip(names, members.values(), strict=True)
        )
        return "{\n" + "".join(lines) + "}"

    def _list(self, key: Key, items: Sequence[object]) -> str:
        return "[" + ", ".join(self._value((*key, n), item) for n, item in enumerate(items)) + "]"

    def _text(self, key: Key, text: str) -> str:
        if self._for_a_dict and _names_a_file(key) and not text.startswith("${"):
            text = self._locate(text)
        # A deck takes an override's value letter for letter, so a word goes without quotes.
        if _WORD.fullmatch(text):
            return text
        parts = _SUBSTITUTION.split(text)
        return "".join(part if n % 2 else _quoted(part) for n, part in enumerate(parts) if part) or '""'

    def _array(self, key: Key, array: npt.NDArray[Any]) -> str:
        if array.ndim == 0:
            return self._value(key, array.item())
        if _is_a_list(key, array):
            return self._list(key, list(array))
        if array.dtype.kind not in "biuf":
            raise _refusal(key, f"an array of {array.dtype}", "arrays of booleans, integers and floats")
        return self._in_a_file(key, "file", ".npy", lambda file: np.save(file, array))

    def _table(self, key: Key, table: pd.DataFrame) -> str:
        def cell(column: object, value: Any) -> Any:
            is_named = self._for_a_dict and isinstance(value, str) and _names_a_file(_split(str(column)))
            return self._locate(os.fsdecode(value)) if is_named or isinstance(value, os.PathLike) else value

        cells = table.apply(lambda column: column.map(lambda value: cell(column.name, value)))
        index = _has_index(key, table)
        header = index or _has_header(key, table)
        return self._in_a_file(key, "table", ".csv", lambda file: cells.to_csv(file, index=index, header=header))

    def _in_a_file(self, key: Key, kind: str, suffix: str, write: Callable[[Path], object]) -> str:
        file, location = self._save(_spelt(key) + suffix)
        write(file)
        # A sweep is known by its case as written, so that must not change with the folder of the saved files.
        name = _quoted(file.name if self._for_a_dict else location)
        return name if _names_a_file(key) else f"{{ {kind} = {name} }}"


def _split(dotted: str) -> Key:
    return tuple(_KEY_PART.findall(dotted))


def _spelt(key: Key) -> str:
    return ".".join(map(str, key))


def _name(name: object) -> str:
    """The labels of a boolean image are 0 and 1."""
    return str(int(name) if isinstance(name, bool | np.bool_) else name)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _target(key: Key) -> Key | None:
    """The key that a value ends up at, which differs in a sweep's grid. None for the grid's lists themselves."""
    if key[:2] != ("sweep", "grid"):
        return key
    place = next((n for n, part in enumerate(key) if isinstance(part, int)), None)
    return None if place is None else (*_split(_spelt(key[2:place])), *key[place + 1 :])


def _role(key: Key) -> str | int | None:
    """The last part of the key, unless that is a name of the user's choosing."""
    target = _target(key)
    return None if not target or (len(target) == 2 and target[0] in ("vars", "probes")) else target[-1]


def _names_a_file(key: Key) -> bool:
    return _role(key) in _FILE_KEYS


def _is_a_list(key: Key, array: npt.NDArray[Any]) -> bool:
    """Whether an array stands for a list, such as a point or a sweep's values, and not for a value in each cell."""
    target = _target(key)
    if target is None or target == ("flow", "velocity"):
        return True
    if array.ndim > 1 or _names_a_file(key):
        return False
    if _role(key) in ("conductivity", "diffusivity"):
        return len(array) <= 3
    return not (_role(key) in _FIELD_KEYS or target[-2:-1] in (("velocity",), ("conductivity",), ("diffusivity",)))


def _is_over_time(key: Key, series: pd.Series) -> bool:
    return _target(key) is not None and str(series.index.name).lower() in _TIME


def _has_index(key: Key, table: pd.DataFrame) -> bool:
    """Whether the index is the table's first column. Nameless whole numbers only count the rows."""
    if table.index.name is None and key != ("sweep", "table") and not pd.api.types.is_integer_dtype(table.index):
        raise _refusal(
            key,
            f"a DataFrame with a nameless index of {table.index.dtype}",
            "rename_axis('time') to make that its times, or reset_index(drop=True) to leave it out",
        )
    return bool(table.index.name)


def _has_header(key: Key, table: pd.DataFrame) -> bool:
    """Whether the columns have names. A header of numbers alone would be read as a row."""
    if table.columns.equals(pd.RangeIndex(len(table.columns))):
        return False
    if pd.notna(pd.to_numeric([str(name) for name in table.columns], errors="coerce")).all():
        raise _refusal(key, "a DataFrame whose columns' names are all numbers", "words, as from add_prefix('c')")
    return True


def _in_axis_order(key: Key, array: object) -> npt.NDArray[Any]:
    if np.ma.is_masked(array):
        raise _refusal(key, "an array with masked cells", "a value in every cell, as from filled()")
    return np.asarray(_by_names(key, array) if isinstance(array, xr.DataArray) else array)


def _by_names(key: Key, array: xr.DataArray) -> xr.DataArray:
    """Its last time, indexed z, y, x with rising coordinates. Dimensions with no name of their own go by position."""
    array = array.rename({name: str(name).lower() for name in array.dims if name != str(name).lower()})
    array = array.isel(dict.fromkeys(_TIME, -1), missing_dims="ignore")
    axes = [axis for axis in "zyx" if axis in array.dims]
    if len(axes) == array.ndim:
        return array.transpose(*axes).sortby([axis for axis in axes if axis in array.coords])
    if array.ndim > 1 and not all(str(name).startswith("dim_") for name in array.dims):
        raise _refusal(key, f"a DataArray over {array.dims}", "the dimensions x, y, z and time")
    return array


def _refusal(key: Key, found: str, accepted: str) -> InvalidInputError:
    return InvalidInputError(f"{_spelt(key)} is {found}. Accepted: {accepted}")
