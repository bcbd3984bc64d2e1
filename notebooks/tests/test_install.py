"""Once installed, the package finds the Samovar that it came from."""

import os
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path

import pytest

import samovar

CLONE = Path(__file__).parents[2]
REPORT = """
from samovar._home import find_home
from samovar._launcher import Launcher
from samovar._progress import Progress
home = find_home()
print(Launcher(home).call(["--version"], Progress()).strip(), home.jar, sep="\\n")
"""


def assert_installs_from(home):
    site = Path("site").absolute()
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-build-isolation", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--target", site, home / "notebooks"], check=True)
    # Without a cache, the launcher spends no time on a class archive.
    environment = {**os.environ, "PYTHONPATH": str(site), "SAMOVAR_HOME": "", "XDG_CACHE_HOME": os.devnull}

    version, jar = subprocess.check_output([sys.executable, "-c", REPORT], env=environment, text=True).splitlines()

    (installed,) = metadata.distributions(path=[str(site)])
    assert version == f"Samovar {installed.version}"
    assert Path(jar).is_file() and Path(jar).is_relative_to(home)
    assert (site / "samovar/py.typed").exists()


def test_it_installs_from_a_clone():
    assert_installs_from(CLONE)


def test_it_installs_from_the_archive():
    archives = list(CLONE.glob("spark-job/target/samovar-*.tar.gz"))
    assert archives, "build the archive first, with mvn package"
    with tarfile.open(max(archives, key=os.path.getmtime)) as archive:
        archive.extractall("unpacked", filter="data")
    (home,) = Path("unpacked").absolute().iterdir()

    assert_installs_from(home)


def test_a_wrong_home_is_named(monkeypatch, rod):
    monkeypatch.setenv("SAMOVAR_HOME", "elsewhere")

    with pytest.raises(samovar.SamovarError, match="SAMOVAR_HOME is 'elsewhere'"):
        samovar.run(rod)
