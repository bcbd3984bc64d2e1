"""Reads a result folder with xarray and with VTK, and holds what they find to the solver's own values.

Usage: read_fields.py FOLDER EXPECTED.json

EXPECTED has the frames' `times`, the `edges` of each axis, the names of the `materials`, and each of the `variables`
as a list of frames, x fastest. Any warning is an error.
"""

import json
import sys
import warnings
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import xarray as xr
from numpy.testing import assert_array_equal
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow
from vtkmodules.vtkIOXML import vtkXMLPRectilinearGridReader

Expected = dict[str, Any]


def check_zarr(store: Path, expected: Expected, **options: Any) -> None:
    fields = xr.open_zarr(store, **options)
    axes = "xyz"[: len(expected["edges"])]
    assert set(fields.data_vars) == set(expected["variables"])
    assert fields.attrs["samovar_format"] == 1
    assert fields.attrs["case"] == expected["case"]
    assert_array_equal(fields["time"], np.array(expected["times"]), strict=True)
    for axis, edges in zip(axes, map(np.array, expected["edges"]), strict=True):
        assert_array_equal(fields[axis], (edges[:-1] + edges[1:]) / 2)
        np.testing.assert_allclose(fields[f"d{axis}"], np.diff(edges), rtol=1e-9)
        assert fields[axis].attrs["units"] == "m"
    for name, frames in expected["variables"].items():
        assert fields[name].dims == ("time", *reversed(axes))
        assert_array_equal(fields[name].values.reshape(len(frames), -1), np.array(frames, dtype=float), name)
    assert fields["temperature"].attrs["units"] == "K or °C"
    assert fields["material"].dtype == np.int16
    assert fields["material"].attrs["flag_meanings"].split() == ["void", *expected["materials"]]


def check_vtk(series: Path, expected: Expected) -> None:
    complaints = vtkStringOutputWindow()
    vtkOutputWindow.SetInstance(complaints)
    frames = ElementTree.parse(series).findall("Collection/DataSet")
    assert [float(frame.attrib["timestep"]) for frame in frames] == expected["times"]
    for number, frame in enumerate(frames):
        reader: Any = vtkXMLPRectilinearGridReader()
        reader.SetFileName(str(series.parent / frame.attrib["file"]))
        reader.Update()
        assert not complaints.GetOutput(), complaints.GetOutput()
        assert reader.GetNumberOfPieces() == expected["pieces"]
        check_grid(reader.GetOutput(), expected, number)


def check_grid(grid: Any, expected: Expected, frame: int) -> None:
    assert grid.GetDataDimension() == len(expected["edges"])
    assert grid.GetFieldData().GetArray("TimeValue").GetValue(0) == expected["times"][frame]
    coordinates = [grid.GetXCoordinates(), grid.GetYCoordinates(), grid.GetZCoordinates()]
    for found, edges in zip(coordinates, expected["edges"], strict=False):
        assert_array_equal(np.asarray(found), edges)
    cells = {name: np.asarray(grid.GetCellData().GetArray(name)) for name in ("temperature", "material", "heat_flux")}
    cells |= {f"heat_flux_{axis}": component for axis, component in zip("xyz", cells["heat_flux"].T, strict=True)}
    for name, frames in expected["variables"].items():
        assert_array_equal(cells[name], np.array(frames[frame], dtype=float), name)


def main(folder: Path, expectations: Path) -> None:
    warnings.simplefilter("error")
    expected = json.loads(expectations.read_text())
    check_zarr(folder / "fields.zarr", expected)
    check_zarr(folder / "fields.zarr", expected, consolidated=False)
    check_vtk(folder / "fields.pvd", expected)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
