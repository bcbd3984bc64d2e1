"""The tests drive the clone that they lie in, or the Samovar that SAMOVAR_HOME names."""

import pytest

import samovar


@pytest.fixture(scope="session", autouse=True)
def short_lived_jvms():
    """On a few cells, they end before the optimising compiler has paid for itself."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("SAMOVAR_JAVA_OPTS", "SPARK_SUBMIT_OPTS"):
            patch.setenv(name, "-XX:TieredStopAtLevel=1")
        yield


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    folder = tmp_path / "my work"
    folder.mkdir()
    monkeypatch.chdir(folder)


@pytest.fixture(scope="session")
def mounted(tmp_path_factory):
    """The folder that the session knows as viewfs://far/away: to Python, another file system."""
    return tmp_path_factory.mktemp("mounted")


@pytest.fixture(scope="session")
def spark(tmp_path_factory, mounted):
    """A session as a notebook may already have it: without the job jar, and without Samovar's JVM options."""
    from pyspark.sql import SparkSession

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("session"))
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.delenv("LD_PRELOAD", raising=False)
        session = (
            SparkSession.builder.master("local[2]")
            .config("spark.ui.enabled", "false")
            .config("spark.hadoop.fs.viewfs.mounttable.far.link./away", mounted.as_uri())
            .getOrCreate()
        )
    with session:
        yield session


@pytest.fixture(params=["launcher", "session"])
def either(request):
    """The argument `spark`, for each of the two ways to run."""
    return request.getfixturevalue("spark") if request.param == "session" else None


@pytest.fixture
def solve(spark):
    return lambda case, overrides=None, **options: samovar.run(case, overrides, spark=spark, **options)


@pytest.fixture
def rod():
    """A rod 2 m long with k = 5, between 100 and 0: it passes 250 W, and T = 100 - 50 x."""
    return {
        "vars": {"hot": 100},
        "grid": {"cells": [8], "size": [2]},
        "materials": {"clay": {"conductivity": 5, "density": 1, "specific-heat": 1}},
        "regions": [{"name": "all", "material": "clay"}],
        "boundaries": {
            "hot": {"face": "x-min", "temperature": "${vars.hot}"},
            "cold": {"face": "x-max", "temperature": 0},
        },
        "run.device": "cpu",
    }
