"""What is particular to the caller's own session."""

import sys
import warnings
from types import ModuleType, SimpleNamespace

import numpy as np
import pytest
from pyspark import SparkConf

import samovar
from samovar._session import _settings, missing_options


def test_a_session_without_the_gpus_options_is_told_which_to_set(solve, rod):
    remedy = r"LD_PRELOAD=/\S+/libjsig\.so"

    with pytest.warns(samovar.JvmOptionsWarning, match=remedy), pytest.raises(samovar.SamovarError, match=remedy):
        solve(rod, {"run.device": "opencl"})


def test_a_run_that_asks_for_the_cpu_is_not(solve, rod):
    with warnings.catch_warnings():
        warnings.simplefilter("error", samovar.JvmOptionsWarning)
        assert solve(rod).summary["device"] == "cpu"


def test_on_a_cluster_the_advice_is_for_the_executors():
    conf = SparkConf(loadDefaults=False)
    cluster = SimpleNamespace(master="yarn", getConf=lambda: conf)

    assert "spark.executorEnv.LD_PRELOAD={{JAVA_HOME}}/lib/libjsig.so" in missing_options(cluster)
    conf.set("spark.executorEnv.LD_PRELOAD", "libjsig.so")
    assert missing_options(cluster) is None


def test_jobs_join_the_callers_group_and_the_session_stays_usable(spark, solve, rod):
    context = spark.sparkContext
    context.setJobGroup("mine", "my jobs")

    solve(rod, out="out")

    assert context.statusTracker().getJobIdsForGroup("mine")
    assert context.getLocalProperty("spark.job.description") == "my jobs"
    assert spark._jsc.parallelize([1, 2, 3]).count() == 3


def test_inputs_go_to_another_file_system_and_results_come_from_it(solve, rod, mounted):
    rod["materials"]["clay"]["conductivity"] = np.full(8, 7)

    run = solve(rod, out="viewfs://far/away/rod")

    assert list(mounted.iterdir()) == [mounted / "rod"]
    assert run.history.heat_flow_hot[0] == pytest.approx(350)
    np.testing.assert_allclose(run.fields.temperature[-1], 100 - 50 * run.fields.x)


def test_another_runs_folder_is_kept_unless_overwritten_and_then_the_old_run_says_so(solve, rod):
    first = solve(rod, out="out")

    with pytest.raises(samovar.InvalidInputError, match="overwrite=True"):
        solve(rod, ["vars.hot=2"], out="out")
    assert solve(rod, ["vars.hot=2"], out="out", overwrite=True).summary["mean"] == pytest.approx(1)
    with pytest.raises(samovar.SamovarError, match="replaced"):
        _ = first.fields


def test_what_is_no_session_is_refused(rod):
    with pytest.raises(samovar.InvalidInputError, match="Accepted: a SparkSession"):
        samovar.run(rod, spark="local[2]")


def test_a_client_without_py4j_or_a_context_is_told_what_it_can_use(rod, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark", ModuleType("pyspark"))
    monkeypatch.setitem(sys.modules, "py4j.java_gateway", None)
    monkeypatch.delitem(sys.modules, "samovar._live", raising=False)

    with pytest.raises(samovar.InvalidInputError, match="Accepted: a SparkSession"):
        samovar.run(rod, spark=object())
    with pytest.raises(samovar.SamovarError, match="sc://HOST"):
        samovar.session()


def test_a_new_session_leaves_the_clusters_defaults_and_the_callers_settings():
    plain = _settings("yarn", "", {})
    chosen = _settings("yarn", "", {"spark.app.name": "mine", "spark.executor.resource.gpu.amount": "1"})

    assert not plain.keys() & {"spark.dynamicAllocation.enabled", "spark.speculation", "spark.eventLog.enabled"}
    assert "spark.task.resource.gpu.amount" not in plain
    assert chosen["spark.app.name"] == "mine"
    assert chosen["spark.task.resource.gpu.amount"] == "1"
    assert chosen["spark.executorEnv.CUDA_DEVICE_ORDER"] == "PCI_BUS_ID"
