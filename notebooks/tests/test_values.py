"""Python's values reach the solver with their meaning."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal

import samovar

ROD = """
grid { cells = [8], size = [2] }
materials.clay.conductivity = 1
regions = [{ material = clay }]
boundaries { hot { face = x-min, temperature = 100 }, cold { face = x-max, temperature = 0 } }
"""


def block(cells, **keys):
    """Nothing conducts, so its one step leaves every cell as it began."""
    return {
        "grid": {"cells": np.array(cells), "spacing": np.float32(1)},
        "materials": {"still": {"conductivity": 0, "density": 1, "specific-heat": 1}},
        "regions": [{"material": "still"}],
        "time": {"end": 1, "step": 1},
        "run.device": "cpu",
        **keys,
    }


@pytest.mark.parametrize("shape", [(7,), (3, 5), (2, 3, 4)])
def test_a_field_is_indexed_z_y_x_whatever_its_strides(solve, shape):
    start = np.random.default_rng(7).integers(1, 999, shape[::-1]).T[::-1]

    run = solve(block(shape[::-1], **{"initial-temperature": start}))

    assert_allclose(run.fields.temperature[-1], start, rtol=1e-12)


def test_an_xarray_goes_by_the_names_and_coordinates_of_its_dimensions(solve):
    first = solve(block([3, 3], **{"initial-temperature": "x + 10 * y"})).fields.temperature

    shuffled = first.transpose("x", "time", "y").sortby("y", ascending=False).rename(x="X")

    second = solve(block([3, 3]), {"initial-temperature": shuffled}).fields.temperature

    assert_allclose(second[-1], first.x.values + 10 * first.y.values[:, None])


def test_a_boolean_image_gives_the_grid_its_cells_and_can_be_swept(spark):
    def channels(count):
        return np.tile(np.arange(8)[:, None] < count, 5)

    sample = {
        "materials": {"pore": {"conductivity": 1}},
        "regions": [{"name": "scan", "image": channels(1), "labels": {True: "pore", False: "void"}}],
        "study": "effective-conductivity",
        "sweep": {"grid": {"regions.scan.image": [channels(2), channels(6)]}},
        "run.device": "cpu",
    }

    table = samovar.sweep(sample, spark=spark).table

    assert samovar.sweep(sample, spark=spark).table.equals(table), "repeating it solves nothing again"
    assert_allclose(table.effective_conductivity_x, [0.25, 0.75])
    assert list(table.effective_percolates_y) == [False, False]
    assert list(table.regions_scan_image) == [f"sweep.grid.regions.scan.image.{n}.npy" for n in (0, 1)]


@pytest.mark.parametrize(
    "load",
    [
        pd.DataFrame({"heater": [0.0, 8.0]}, pd.Index([0.0, 1.0], name="time")),
        pd.Series([0.0, 8.0], pd.Index([0.0, 1.0], name="time")),
        pd.DataFrame(np.array([[0.5, 4], [1, 4]])),
    ],
)
def test_a_dataframe_is_a_table_over_time(solve, load):
    case = block([2], **{"initial-temperature": 0})
    case["regions"][0]["power"] = load

    assert solve(case).summary["mean"] == pytest.approx(8 / 2 / 2)


def test_a_dataframe_lists_a_sweeps_cases_and_its_tags_stay_text(spark, rod):
    rod["sweep"] = {"table": pd.DataFrame({"vars.hot": [2, 4], "tags.lot": ["007", "12"], "tags.who": ["NA", "=me"]})}

    table = samovar.sweep(rod, spark=spark).table

    assert list(table.tags_lot) == ["007", "12"]
    assert list(table.tags_who) == ["NA", "=me"]
    assert_allclose(table.heat_flow_hot, [5, 10])


def test_a_sweep_of_a_file_with_an_array_among_its_overrides_can_be_extended(spark):
    Path("rod.conf").write_text(ROD)

    def sweep(*temperatures):
        overrides = {
            "materials.clay.conductivity": np.full(8, 4),
            "sweep.grid.boundaries.hot.temperature": temperatures,
        }
        return samovar.sweep("rod.conf", {"run.device": "cpu", **overrides}, "out", spark).table

    short, long = sweep(1), sweep(1, 3)

    assert long.seconds_total[0] == short.seconds_total[0]
    assert_allclose(long.heat_flow_hot, [2, 6])


def test_files_are_relative_to_python_in_a_dict_and_to_the_case_in_a_file(solve, rod):
    Path("cases").mkdir()
    np.save("k.npy", np.full(8, 2))
    np.save("cases/k.npy", np.full(8, 3))
    rod["materials"]["clay"]["conductivity"] = {"file": "k.npy"}
    Path("cases/rod.conf").write_text(ROD)

    def watts(case, file=None):
        overrides = {"run.device": "cpu", "materials.clay.conductivity.file": file} if file else None
        return solve(case, overrides).summary["heat-flow"]["hot"]

    assert watts(rod) == pytest.approx(100)
    assert watts("cases/rod.conf", "k.npy") == pytest.approx(150)
    assert watts("cases/rod.conf", Path("k.npy")) == pytest.approx(100)


def test_names_stay_text_and_a_formula_takes_a_variable(solve, rod):
    names = ["u1.core", "a # b // c", 'say "µ"\\', "true", "source"]
    rod["probes"] = {name: np.array([1.0]) for name in names}

    run = solve(rod, {"boundaries.cold.temperature": "${vars.hot} / 2"})

    assert run.summary["probes"] == pytest.approx(dict.fromkeys(names, 75))


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_the_later_of_two_patches_in_a_dict_wins(solve, names):
    def patch(start, flux):
        return {"face": "y-min", "box": {"min": [start, 0], "max": [start + 2, 0]}, "flux": flux}

    boundaries = {names[0]: patch(0, 1), names[1]: patch(1, 10)}

    run = solve(block([4, 1], boundaries=boundaries, **{"initial-temperature": 0, "materials.still.conductivity": 1}))

    assert run.summary["heat-flow"] == pytest.approx({names[0]: 1, names[1]: 20})


def test_a_deck_takes_overrides_and_says_that_it_has_no_fields(solve):
    Path("plate.in").write_text("*tea\nstate 1 density=2 energy=3\nx_cells=4\ny_cells=4\nend_step=1\n*endtea\n")

    run = solve("plate.in", {"end_step": 2, "run.device": "cpu", "run.chunks": (2, 1)})

    assert run.summary["chunks"] == [2, 1]
    assert_array_equal(run.history.step, [1, 2])
    with pytest.raises(samovar.SamovarError, match="output.formats"):
        _ = run.fields


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (np.ones(8, complex), "conductivity is an array of complex128"),
        (np.ma.masked_equal(np.arange(8), 3), "conductivity is an array with masked cells"),
        (pd.DataFrame({"a": [1, 2], "b": [3, 4]}, [0.0, 0.5]), "a nameless index of float64"),
        (pd.DataFrame({101: [0, 1], "102": [3, 4]}), "names are all numbers"),
        (xr.DataArray(np.ones((2, 4)), dims=["lat", "x"]), "Accepted: the dimensions x, y, z"),
        (len, "conductivity is a builtin_function"),
        (np.ones(9), r"^the case: .*materials\.clay\.conductivity\.npy"),
        (float("nan"), "conductivity"),
    ],
)
def test_a_value_that_cannot_be_used_is_refused_by_its_key(solve, rod, value, message):
    rod["materials"]["clay"]["conductivity"] = value

    with pytest.raises(samovar.InvalidInputError, match=message) as refusal:
        solve(rod)

    assert "samovar-inputs" not in str(refusal.value)
