"""Finds the Samovar that this package drives: a clone of the repository, or the unpacked archive."""

import json
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from samovar._errors import SamovarError


@dataclass(frozen=True)
class Home:
    root: Path

    @property
    def is_clone(self) -> bool:
        return (self.root / "pom.xml").is_file()

    @property
    def launcher(self) -> Path:
        return self.root / ("samovar" if self.is_clone else "bin/samovar")

    @property
    def jar(self) -> Path:
        """In a clone, it is missing or stale until the launcher has run."""
        return self.root / ("target/launcher" if self.is_clone else "lib") / "samovar.jar"

    def jvm_options(self) -> list[str]:
        lines = (self.root / "conf/jvm.options").read_text(encoding="utf-8").splitlines()
        return [line for line in lines if line.startswith("-")]

    def exists(self) -> bool:
        return self.launcher.is_file() and (self.root / "conf/jvm.options").is_file()


def find_home() -> Home:
    """The one that SAMOVAR_HOME names, else the one that this package came from, else the one on the PATH."""
    if named := os.environ.get("SAMOVAR_HOME"):
        home = Home(Path(named).expanduser().absolute())
        if not home.exists():
            raise SamovarError(f"SAMOVAR_HOME is '{named}', which is neither Samovar's unpacked archive nor a clone")
        return home
    for clue in _clues():
        for home in map(Home, [clue, *clue.parents]):
            if home.exists():
                return home
    raise SamovarError("found no Samovar to run; set SAMOVAR_HOME to its unpacked archive, or to a clone")


def _clues() -> Iterator[Path]:
    """Places that may lie inside a home."""
    yield Path(__file__).resolve()
    for installed in metadata.distributions(name="samovar"):
        # Installers record where a package came from, as PEP 610 lays down.
        source = urlsplit(json.loads(installed.read_text("direct_url.json") or "{}").get("url", ""))
        if source.scheme == "file":
            yield Path(url2pathname(source.path))
    if command := shutil.which("samovar"):
        yield Path(command).resolve()
