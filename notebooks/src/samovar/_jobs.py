"""Takes a case from Python's values to a folder of results."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from samovar._engine import Command, Engine, Request
from samovar._errors import InvalidInputError, JvmOptionsWarning, SamovarError
from samovar._hocon import Writer
from samovar._home import find_home
from samovar._launcher import Launcher
from samovar._progress import Watcher, choose_progress
from samovar._results import Folder, Run, Sweep
from samovar._session import context_of, is_remote, missing_options
from samovar._staging import Staging
from samovar._wording import CASE, in_pythons_words, without_staging

if TYPE_CHECKING:
    from pyspark import SparkContext
    from pyspark.sql import SparkSession

Place = str | os.PathLike[str]
Case = Place | Mapping[str, object]
Overrides = Mapping[str, object] | Sequence[str]


def run(
    case: Case,
    overrides: Overrides | None = None,
    out: Place | None = None,
    spark: SparkSession | SparkContext | None = None,
    *,
    overwrite: bool = False,
    progress: bool | Watcher = True,
) -> Run:
    """Solves a case, as `samovar run` does. It is safe to repeat: a finished run is returned at once.

    Args:
        case: the path or Hadoop URI of a HOCON case or a TeaLeaf deck, or a dict with the keys of a case. In a dict,
            a NumPy array may stand for an image or a field, and a DataFrame for a table.
        overrides: values by their dotted keys, as in `{"vars.watts": 20}`, or a list of `key=value` strings.
        out: the folder for the results. By default, results/NAME-HASH.
        spark: the session to run on, which may be Spark Connect's. Without one, the launcher starts a JVM for this run.
        overwrite: whether to start afresh, replacing the results that the folder holds.
        progress: whether to show progress, or a function that takes the share done and a line of text.

    Raises:
        InvalidInputError: the case, an override or the folder is refused.
        NoAnswerError: a solve did not converge, or a deck failed its self-check.
        SamovarError: anything else failed.
        KeyboardInterrupt: Python was interrupted, and the run has stopped.
    """
    return Run(_execute("run", case, overrides, out, spark, overwrite, progress))


def sweep(
    case: Case,
    overrides: Overrides | None = None,
    out: Place | None = None,
    spark: SparkSession | SparkContext | None = None,
    *,
    overwrite: bool = False,
    progress: bool | Watcher = True,
) -> Sweep:
    """Solves a case for each of the values under its key `sweep`, as `samovar sweep` does.

    It takes the arguments of `run`, and raises as that does, except that a case that fails is a row of the table.
    Repeating it, with more values or the same, runs only the cases that are missing or failed.
    """
    return Sweep(_execute("sweep", case, overrides, out, spark, overwrite, progress))


def _execute(
    command: Command,
    case: Case,
    overrides: Overrides | None,
    out: Place | None,
    spark: object,
    overwrite: bool,
    progress: bool | Watcher,
) -> Folder:
    if not isinstance(case, str | os.PathLike | Mapping):
        raise InvalidInputError(f"case is a {type(case).__name__}. Accepted: a path, a URI or a dict")
    if not isinstance(overrides, Mapping | Sequence | None):
        raise InvalidInputError(
            f"overrides is a {type(overrides).__name__}. Accepted: a dict or a list; a session goes in spark="
        )
    engine, advice = _engine(spark)
    folder = None if out is None else engine.locate(os.fspath(out)).rstrip("/")
    with Staging(engine, engine.default_parent() if folder is None else folder.rpartition("/")[0]) as staging:
        is_a_dict = isinstance(case, Mapping)
        writer = Writer(staging.new_file, lambda place: staging.reach(place, is_a_dict), is_a_dict)
        if isinstance(case, Mapping):
            file, location = staging.new_file(CASE)
            file.write_text(writer.case(case), encoding="utf-8")
        else:
            location = staging.reach(os.fspath(case))
        assignments = _assignments(overrides or [], writer)
        if not isinstance(case, Mapping):
            staging.bring_inputs(os.fspath(case), assignments)
        if command == "sweep":
            assignments = [_out_of_identity(assignment) for assignment in assignments]
        request = Request(command, location, assignments, folder, overwrite)
        if advice and _device(case, request.overrides) != "cpu":
            warnings.warn(advice, JvmOptionsWarning, stacklevel=3)
        try:
            with staging.published(), choose_progress(progress) as news:
                return Folder(engine, engine.execute(request, news))
        except SamovarError as e:
            raise type(e)(_advised(in_pythons_words(str(e)), advice)) from None


def _engine(spark: object) -> tuple[Engine, str | None]:
    """The way to run, and any advice on the options that its JVMs lack."""
    if spark is None:
        return Launcher(find_home()), None
    if is_remote(spark):
        from samovar._remote import RemoteSession  # It needs PySpark's client, which is optional.

        return RemoteSession(spark), None
    context = context_of(spark)
    from samovar._live import LiveSession  # It needs PySpark in full, which is optional.

    return LiveSession(context), missing_options(context)


def _assignments(overrides: Overrides, writer: Writer) -> list[str]:
    if isinstance(overrides, Mapping):
        return [writer.override(key, value) for key, value in overrides.items()]
    return [overrides] if isinstance(overrides, str) else list(overrides)


def _out_of_identity(assignment: str) -> str:
    """A sweep is known by its overrides too, and a staged file's path is new each time. So it becomes a swept value."""
    key, _, value = assignment.partition("=")
    is_stable = without_staging(value) == value or key.partition(".")[0] == "sweep"
    return assignment if is_stable else f"sweep.grid.{key}=[{value}]"


def _device(case: Case, assignments: list[str]) -> object:
    """The value of run.device, as far as it shows without reading a file."""
    for key, _, value in (assignment.partition("=") for assignment in reversed(assignments)):
        if key == "run.device":
            return value
    keys = case if isinstance(case, Mapping) else {}
    group = keys.get("run")
    return keys.get("run.device", group.get("device") if isinstance(group, Mapping) else None)


def _advised(message: str, advice: str | None) -> str:
    return f"{message}\n{advice}" if advice and "needs a" in message and "run.device=" in message else message
