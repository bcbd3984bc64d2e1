"""A client of a real Spark Connect server, which has the job jar and a working directory of its own."""

import os
import socket
import subprocess
import time
from pathlib import Path

import numpy as np
import pyspark
import pytest
from pyspark.errors import PySparkException
from pyspark.sql.connect.session import SparkSession

import samovar
from samovar._home import find_home
from samovar._launcher import current_jar
from samovar._named_files import named_files
from samovar._progress import Progress

# It passes k * hot / 2 watts.
ROD = """
vars { hot = 100, k = 5 }
grid { cells = [8], size = [2] }
materials.clay.conductivity = ${vars.k}
regions = [{ material = clay }]
boundaries.hot { face = x-min, temperature = ${vars.hot} }
boundaries.cold { face = x-max, temperature = 0 }
run.device = cpu
"""


@pytest.fixture(scope="module")
def on_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "rod.conf").write_text(ROD)
    return folder


@pytest.fixture(scope="module")
def remote(on_server):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.jars": current_jar(find_home(), Progress()),
        "spark.ui.enabled": "false",
        "spark.log.level": "WARN",
    }
    command = [
        Path(pyspark.__file__).parent / "bin/spark-submit",
        "--master=local[2]",
        "--class=org.apache.spark.sql.connect.service.SparkConnectServer",
        *(f"--conf={key}={value}" for key, value in settings.items()),
        "spark-internal",
    ]
    environment = os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_HOME": str(Path(pyspark.__file__).parent)}
    with subprocess.Popen(command, cwd=on_server, env=environment) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None, "the server has ended"
                time.sleep(0.2)
            # Unlike samovar.session, this leaves the other tests' session as the default.
            session = SparkSession(f"sc://127.0.0.1:{port}")
            yield session
            session.stop()
        finally:
            server.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_dataframe_of_parameters_gives_a_dataframe_of_results(remote):
    rows = [("=first", 10.0, [4]), ("second", None, [6])]
    remote.createDataFrame(rows, "`tags.name` string, `vars.hot` double, `grid.cells` array<int>").createTempView(
        "rods"
    )

    results = remote.read.format("samovar").options(case="rod.conf", parameters="rods", **{"vars.k": 3}).load()

    table = results.toPandas()
    assert list(table.tags_name) == ["=first", "second"]
    assert list(table.heat_flow_hot) == pytest.approx([15, 150])
    assert list(table.grid_cells) == ["[4]", "[6]"]
    assert (table.vars_hot.dtype, table.iterations.dtype) == (np.float64, np.int64)


def test_sql_runs_a_case_once_it_is_queried(remote, on_server):
    remote.sql("CREATE TEMPORARY VIEW rod USING samovar OPTIONS (case 'rod.conf', out 'by-sql', vars.hot 40)")
    assert not (on_server / "by-sql").exists()

    [row] = remote.sql("SELECT folder, heat_flow_hot, device FROM rod").collect()

    assert tuple(row) == (f"file:{on_server}/by-sql", pytest.approx(100), "cpu")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"solver.tolerance": "tight"}, "solver.tolerance.*tight"),
        ({"parameters": "absent"}, "the option parameters is 'absent'"),
        ({"overwrite": "maybe"}, "the option overwrite is 'maybe'. Accepted: false or true"),
    ],
)
def test_bad_input_reaches_the_client_as_a_plain_message(remote, options, message):
    with pytest.raises(PySparkException, match=message) as refusal:
        remote.read.format("samovar").options(**options).load("rod.conf").collect()

    assert "\tat " not in str(refusal.value)


def test_the_package_sends_its_arrays_and_fetches_the_results(remote, rod, on_server, capsys):
    rod["materials"]["clay"]["conductivity"] = np.full(8, 7)

    run = samovar.run(rod, {"run.chunks": [2]}, spark=remote)

    assert run.folder.startswith(f"file:{on_server}/results/case-")
    assert run.history.heat_flow_hot[0] == pytest.approx(350)
    np.testing.assert_allclose(run.fields.temperature[-1], 100 - 50 * run.fields.x)
    assert "Solving 8 cells" in capsys.readouterr().err
    assert not list(on_server.glob("results/.samovar-inputs-*"))
    assert not list(Path().iterdir())


def test_the_package_sends_a_case_with_the_files_that_it_names_and_sweeps_it(remote):
    Path("cases").mkdir()
    np.save("k.npy", np.full(8, 7.0))
    Path("cases/base.conf").write_text(ROD + 'materials.clay.conductivity = { file = "../k.npy" }')
    Path("cases/mine.conf").write_text('include "base.conf"')

    sweep = samovar.sweep("cases/mine.conf", {"sweep.grid.vars.hot": [10, 20]}, "swept", remote)

    assert list(sweep.table.heat_flow_hot) == pytest.approx([35, 70])
    assert sweep.run(sweep.table.case[1]).summary["mean"] == pytest.approx(10)


def test_the_package_raises_as_on_any_session(remote, rod):
    with pytest.raises(samovar.InvalidInputError, match=r"\Athe case.*tight[^\n]*\Z"):
        samovar.run(rod | {"solver.tolerance": "tight"}, spark=remote)
    with pytest.raises(samovar.NoAnswerError):
        samovar.run(rod, {"solver.max-iterations": 1, "solver.preconditioner": "diagonal"}, spark=remote)


def test_an_interrupt_stops_the_run_on_the_server(remote, rod, on_server):
    def interrupt(share, text):
        raise KeyboardInterrupt

    endless = {"time": {"end": 1e6, "step": 1}, "initial-temperature": 0}
    with pytest.raises(KeyboardInterrupt):
        samovar.run(rod | endless, out="endless", spark=remote, progress=interrupt)

    deadline = time.monotonic() + 60
    while not (on_server / "endless/result.json").exists():
        assert time.monotonic() < deadline, "the run goes on"
        time.sleep(0.1)
    assert '"failed"' in (on_server / "endless/result.json").read_text()


def test_only_what_a_case_names_as_a_file_is_found():
    for name in ("slices/1.tif", "results/old.csv", "cases.csv", "a b.npy", "scan.tif", "other.tif"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("image,tags.note\nscan.tif,results" if name == "cases.csv" else "")
    case = Path("case.conf").absolute()
    case.write_text(f'# The results\nregions = [{{ image = slices }}]\nsweep.table = cases.csv\nx = "{"1.e" * 200}"')

    found = named_files(case, ['source.file="a b.npy"'])

    assert {file.name for file in found} == {"slices", "cases.csv", "a b.npy", "scan.tif"}
