"""What the three ways of running Samovar have in common."""

import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from samovar._progress import Progress

Command = Literal["run", "sweep"]

_URI = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:/")


@dataclass(frozen=True)
class Request:
    """The arguments of a command. Locations are those that `Engine.locate` gives."""

    command: Command
    case: str
    overrides: list[str]
    out: str | None
    overwrite: bool


class Engine(Protocol):
    shares_files: bool
    """Whether Samovar sees this machine's files."""

    def locate(self, place: str) -> str:
        """How Samovar knows a URI, or a path. Where it shares files, that starts at Python's working directory."""

    def default_parent(self) -> str:
        """The location of the folder in which results go by default."""

    def execute(self, request: Request, progress: Progress) -> str:
        """Returns the location of the results. If Python is interrupted, stops the job before passing that on."""

    def lend(self, folder: Path, uri: str) -> AbstractContextManager[None]:
        """Keeps a copy of a local folder on another file system, for the time of the context."""

    def fetch(self, uri: str, into: Path) -> None:
        """Copies a file or folder from another file system, if it is there."""


def absolute(place: str) -> str:
    return place if _URI.match(place) else str(Path(place).expanduser().absolute())


def is_uri(place: str) -> bool:
    return bool(_URI.match(place))


def shared_path(engine: Engine, location: str) -> Path | None:
    """The path by which this machine reaches what Samovar knows by a location, if there is one."""
    return local_path(location) if engine.shares_files else None


def local_path(location: str) -> Path | None:
    """None if it is on another file system. Like Hadoop, this decodes no escapes in a URI."""
    if location.startswith("file:/"):
        return Path("/" + location.removeprefix("file:").lstrip("/"))
    return None if _URI.match(location) else Path(location)
