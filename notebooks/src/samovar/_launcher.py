"""Runs a job through the launcher, in a JVM of its own."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from samovar._engine import Request, absolute, local_path
from samovar._errors import InvalidInputError, NoAnswerError, SamovarError
from samovar._home import Home
from samovar._progress import Progress

_ERRORS = {2: InvalidInputError, 3: NoAnswerError}
_SOME_CASES_FAILED = 4
_SECONDS_TO_STOP = 20

# The launcher is told that it has a terminal, and draws its bar between these codes.
_BAR = re.compile(r"\x1b\[K\x1b\[\?7l(?:\[[#-]*\] +(?P<percent>\d+)% (?P<text>.*))?\x1b\[\?7h\x1b\[A")
_MAVENS_RESET = "\x1b[0m"
_FAILURE = "samovar: "
_RESULTS = re.compile(r"^  results +(.+)$", re.MULTILINE)


class Launcher:
    shares_files = True

    def __init__(self, home: Home) -> None:
        self._home = home

    def locate(self, place: str) -> str:
        return absolute(place)

    def default_parent(self) -> str:
        return absolute("results")

    def execute(self, request: Request, progress: Progress) -> str:
        options = ["--overwrite"] if request.overwrite else []
        if request.out is not None:
            if local_path(request.out) is None:
                _refuse_other_file_systems()
            options.append(f"--out={request.out}")
        summary = self.call([request.command, *options, "--", request.case, *request.overrides], progress)
        return request.out or absolute(_RESULTS.findall(summary)[-1])

    def lend(self, folder: Path, uri: str) -> NoReturn:
        _refuse_other_file_systems()

    def fetch(self, uri: str, into: Path) -> NoReturn:
        _refuse_other_file_systems()

    def call(self, arguments: list[str], progress: Progress) -> str:
        """Returns what the launcher printed on stdout."""
        options = os.environ.get("SAMOVAR_JAVA_OPTS", "") + " -Dsamovar.terminal=true"
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as summary:
            try:
                process = subprocess.Popen(
                    [self._home.launcher, *arguments],
                    env={**os.environ, "SAMOVAR_JAVA_OPTS": options},
                    stdin=subprocess.DEVNULL,
                    stdout=summary,
                    stderr=subprocess.PIPE,
                    encoding="utf-8",
                    errors="replace",
                )
            except OSError as e:
                raise SamovarError(f"cannot start {self._home.launcher}: {e.strerror}") from None
            with process:
                try:
                    message = _follow(process.stderr or (), progress)
                except BaseException:
                    _stop(process)
                    raise
            if process.returncode not in (0, _SOME_CASES_FAILED):
                raise _ERRORS.get(process.returncode, SamovarError)(_explained(process.returncode, message))
            summary.seek(0)
            return summary.read()


def _refuse_other_file_systems() -> NoReturn:
    raise InvalidInputError("out is not on this machine, so Python needs a Spark session to reach it; pass spark=")


def _follow(stderr: Iterable[str], progress: Progress) -> list[str]:
    """Passes on the news, and returns the lines that may explain a failure: its message, or else the last notes."""
    notes: list[str] = []
    message: list[str] = []
    for line in (line.rstrip("\n").replace(_MAVENS_RESET, "") for line in stderr):
        if bar := _BAR.fullmatch(line):
            if bar["percent"]:
                progress.advance(int(bar["percent"]) / 100, bar["text"])
        elif message or line.startswith(_FAILURE):
            message.append(line)
        else:
            notes = [*notes[-9:], line]
            progress.note(line)
    return message or notes


def _explained(status: int, lines: list[str]) -> str:
    text = "\n".join(lines)
    if text.startswith(_FAILURE):
        return text.removeprefix(_FAILURE)
    ending = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
    return f"Samovar {ending}\n{text}".strip()


def _stop(process: "subprocess.Popen[str]") -> None:
    process.terminate()
    try:
        process.wait(_SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        pass
    finally:
        process.kill()


def current_jar(home: Home, progress: Progress) -> Path:
    """The job jar. In a clone, has the launcher build it if the sources have changed."""
    if home.is_clone:
        Launcher(home).call(["--version"], progress)
    return home.jar
