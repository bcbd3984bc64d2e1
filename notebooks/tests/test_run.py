"""What holds on the launcher and on a session alike."""

import signal
from pathlib import Path

import numpy as np
import psutil
import pytest
from numpy.testing import assert_allclose

import samovar

ENDLESS = {"initial-temperature": 0, "time": {"end": 1e8, "step": 1}}


def test_a_dict_with_an_array_comes_back_as_xarray_and_pandas(either, rod):
    conductivity = np.array([1, 1, 2, 2, 4, 4, 8, 8.0])
    rod["materials"]["clay"]["conductivity"] = conductivity
    resistances = 0.25 / conductivity
    watts = 30 / resistances.sum()

    run = samovar.run(rod, {"vars.hot": 30}, spark=either)

    assert run.summary["heat-flow"]["hot"] == pytest.approx(watts)
    assert run.fields.temperature.dims == ("time", "x")
    assert_allclose(run.fields.temperature[-1], 30 - watts * (resistances.cumsum() - resistances / 2))
    assert list(run.history.heat_flow_hot) == [run.summary["heat-flow"]["hot"]]
    assert not list(Path(run.folder).parent.glob(".*"))
    assert samovar.run(rod, {"vars.hot": 30}, spark=either).summary == run.summary


def test_bad_input_is_named_by_its_key_and_leaves_nothing(either, rod):
    rod["materials"]["clay"]["conductivty"] = 5

    with pytest.raises(samovar.InvalidInputError, match=r"^the case: .*conductivty.*conductivity") as refusal:
        samovar.run(rod, out="out", spark=either)

    assert refusal.value.__suppress_context__
    assert list(Path().iterdir()) == []


def test_a_solve_that_does_not_converge_has_an_exception_of_its_own(either, rod):
    with pytest.raises(samovar.NoAnswerError, match="iterations"):
        samovar.run(rod, {"solver.preconditioner": "none", "solver.max-iterations": 2}, "out", either)


def test_an_interrupt_stops_the_job_after_progress_was_seen(either, rod):
    before = set(psutil.Process().children(recursive=True))

    def interrupt_once_under_way(share, text):
        assert 0 <= share < 1
        if "time" in text:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        samovar.run(rod, ENDLESS, "out", either, progress=interrupt_once_under_way)

    assert set(psutil.Process().children(recursive=True)) <= before
    assert list(Path().iterdir()) == [Path("out")]
    if either:
        assert samovar.run(rod, out="out", spark=either, overwrite=True).summary["mean"] == pytest.approx(50)


def test_a_sweep_is_a_table_in_which_a_failed_case_is_a_row(either, rod):
    rod["solver.preconditioner"] = "none"
    rod["sweep"] = {"grid": {"vars.hot": np.array([10.0, 20.0]), "solver.max-iterations": [2, 100]}}

    sweep = samovar.sweep(rod, spark=either)

    solved, failed = (sweep.table[sweep.table.solver_max_iterations == most] for most in (100, 2))
    assert_allclose(solved.heat_flow_hot, 2.5 * solved.vars_hot)
    assert list(solved.status) == ["ok", "ok"]
    assert list(failed.error.str.contains("iterations")) == [True, True]
    assert sweep.run(solved.case.iloc[0]).summary["mean"] == solved["mean"].iloc[0]
    assert "4 cases, 2 failed" in repr(sweep)


def test_the_launcher_refuses_a_folder_that_python_could_not_read(rod):
    with pytest.raises(samovar.InvalidInputError, match="pass spark="):
        samovar.run(rod, out="viewfs://far/away/out")
