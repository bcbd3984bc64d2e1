"""Each notebook runs from top to bottom, with no variable set. One more cell then checks its answers."""

import os
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1]

CHECKS = {
    "1-first-solve": """
        # The series solution of NAFEMS T4. Cells of 1 cm are good to 0.02.
        assert steady.summary["probes"]["edge"] == approx(18.2538, abs=0.02)
        assert sum(steady.summary["heat-flow"].values()) == approx(0, abs=1e-3)
        # What is left to go decays as the slowest mode, cos(a x) sin(b y), with a tan 0.6a = h/k = -b cot b.
        import numpy as np
        a, b = np.linspace(1, 2.6, 9999), np.linspace(1.6, 3.1, 9999)
        a, b = np.interp(750 / 52, a * np.tan(0.6 * a), a), np.interp(750 / 52, -b / np.tan(b), b)
        left = np.log(steady.summary["probes"]["middle"] - history.probes_middle)
        assert (-left.diff() / history.dt).iloc[-1] == approx(52 / 7850 / 460 * (a * a + b * b), rel=0.02)
        assert history.hours.iloc[-1] == 6
        """,
    "2-chip-sweep": """
        assert len(table) == 15 and list(table.heat_flow_sink) == approx(15 * [-77])
        # In series: the sink and the lid over their whole area, then the paste and the die. Confining the heat to
        # the die's area throughout, at the densest block's flux, can only be hotter.
        through_die = 1 / 80_000 + (die - active / 2) / 130
        through_lid = 1 / table.vars_h + table.vars_lid / 400
        densest = (blocks.watts / blocks.width / blocks.height).max()
        assert (table.max_value > 35 + 77 * (through_lid / 0.03**2 + through_die / 0.012**2)).all()
        assert (table.max_value < 35 + densest * (through_lid + through_die)).all()
        assert hottest.loc[2, 4000] == first.summary["max"]["value"]
        assert max(first.summary["regions"].items(), key=lambda region: region[1]["max"])[0] == "core1"
        assert all(1 < hottest[h].idxmin() < 16 for h in hottest)
        """,
    "3-porous-sample": """
        assert list(porosity) == approx([0.25, 0.4, 0.55, 0.7], abs=1e-4)
        assert list(effective.tortuosity) == approx(list(porosity[1] / effective.conductivity))
        assert table.effective_conductivity_z[1] == effective.conductivity.z
        # Slices in series, each as open as its pores, can only conduct better.
        for axis, others in {"z": (1, 2), "y": (0, 2), "x": (0, 1)}.items():
            bounds = [1 / np.mean(1 / np.mean(~image, others)) for image in images]
            assert (table[f"effective_conductivity_{axis}"] < bounds).all()
            assert table[f"effective_conductivity_{axis}"].is_monotonic_increasing
        assert (table.effective_conductivity_z < np.minimum(table.effective_conductivity_x, porosity**1.5)).all()
        """,
    "4-throttled-chip": """
        assert free.summary["peak"]["value"] > 90 and held.summary["peak"]["value"] == approx(85, abs=0.01)
        switches = history.regions_die_max[history.controls_throttle.diff(-1).abs() == 1]
        assert list(switches[:3]) == approx([85, 70, 85], abs=0.01)
        # The joules that were given are in the layers, or have left through the sink.
        import numpy as np
        capacities = {"die": 2330 * 712 * 43.2e-9, "paste": 2500 * 800 * 7.2e-9, "lid": 8933 * 385 * 324e-9}
        stored = sum(c * (held.summary["regions"][name]["mean"] - 45) for name, c in capacities.items())
        lost = -history.dt @ np.convolve([history.heat_flow_sink[0], *history.heat_flow_sink], [0.5, 0.5], "valid")
        assert stored + lost == approx(joules, rel=0.002)
        """,
    "5-laser-flash": """
        # The log is the series solution for these values, with noise.
        assert all(abs(fit.value - pd.Series({"k": k, "h": h, "energy": energy})) < 2 * fit.error)
        assert run.summary["misfit"]["rms"] == approx(0.01, rel=0.2)
        # The rise is in proportion to the pulse.
        assert slopes.scaled["vars.energy"] == approx(peak.summary["peak"]["value"] - 25, rel=1e-5)
        """,
}


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One for all the notebooks, so that Spark starts once."""
    folder = tmp_path_factory.mktemp("notebooks")
    for data in NOTEBOOKS.glob("chip.*"):
        shutil.copy(data, folder)
    # These grids need the Vector API, and that the optimising compiler.
    variables = {"PYTHONPATH": str(NOTEBOOKS / "src"), "SAMOVAR_JAVA_OPTS": "", "SPARK_SUBMIT_OPTS": ""}
    manager = AsyncKernelManager()
    run_sync(manager.start_kernel)(cwd=folder, env={**os.environ, **variables})
    yield manager
    run_sync(manager.shutdown_kernel)()


@pytest.mark.parametrize("file", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda file: file.stem)
def test_a_notebook_holds_its_plots_and_no_path_or_progress_bar(file):
    outputs = [output for cell in nbformat.read(file, as_version=4).cells for output in cell.get("outputs", [])]
    texts = [output.get("text") or output.data.get("text/plain", "") for output in outputs]

    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
    assert [text for text in texts if re.search(r"\r|(^|[\s:'])/\w+/", text)] == []


@pytest.mark.parametrize("file", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda file: file.stem)
def test_a_notebook_runs_without_a_warning_and_its_answers_are_right(file, kernel):
    notebook = nbformat.read(file, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))
    notebook.cells += map(nbformat.v4.new_code_cell, ["from pytest import approx", CHECKS[file.stem]])
    client = NotebookClient(notebook, kernel, timeout=300)

    try:
        client.execute()
    finally:
        client.kc.stop_channels()
        nbformat.write(notebook, file.name)  # For a look at the plots.

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
    assert [output.text for output in outputs if "Warning" in output.get("text", "")] == []
