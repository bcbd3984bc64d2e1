"""Starts a Spark session whose JVMs suit Samovar, and says what another session's lack."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from samovar._errors import InvalidInputError, SamovarError
from samovar._home import find_home
from samovar._launcher import current_jar
from samovar._progress import choose_progress

if TYPE_CHECKING:
    from pyspark import SparkContext
    from pyspark.sql import SparkSession

# OpenCL drivers install signal handlers, which crash a JVM unless this library chains them behind its own.
_SIGNALS = "libjsig.so"
_EXECUTOR_PRELOAD = "spark.executorEnv.LD_PRELOAD"
_ON_THIS_MACHINE = re.compile(r"local(\[.*\])?")


def session(master: str = "local[*]", settings: Mapping[str, str] | None = None) -> SparkSession:
    """Starts a PySpark session with the job jar, and with the JVM options that the solver and a GPU need.

    As with `getOrCreate`, a session that is already running is returned as it is.

    Args:
        master: Spark's master, such as `local[4]` or `yarn`, or a Spark Connect server that has the jar, as `sc://HOST`.
        settings: more of Spark's settings, such as `{"spark.driver.memory": "8g"}`. They win over Samovar's.
    """
    if master.startswith("sc://"):
        from pyspark.sql import SparkSession

        return SparkSession.builder.remote(master).config(map={**(settings or {})}).getOrCreate()
    if _context_class() is None:
        raise SamovarError(
            "this master needs PySpark 4.1 in full; install it, name a Spark Connect server as sc://HOST, or leave out"
            " spark= to use the launcher"
        )
    from pyspark.sql import SparkSession

    home = find_home()
    with choose_progress(True) as progress:
        jar = current_jar(home, progress)
    chosen = _settings(master, " ".join(home.jvm_options()), settings or {})
    chosen["spark.jars"] = ",".join(filter(None, [jar.as_uri(), chosen.get("spark.jars")]))
    with _environment(_driver_environment(chosen["spark.master"])):
        return SparkSession.builder.config(map={**chosen}).getOrCreate()


def is_remote(spark: object) -> bool:
    """Whether it is a session of Spark Connect. To import that class would take gRPC."""
    return any(kind.__module__ == "pyspark.sql.connect.session" for kind in type(spark).__mro__)


def context_of(spark: object) -> SparkContext:
    """The context of a session or context, which must have a JVM."""
    kind = _context_class()
    for context in (spark, getattr(spark, "_sc", None)):
        if kind is not None and isinstance(context, kind):
            return context
    raise InvalidInputError(
        f"spark is a {type(spark).__module__}.{type(spark).__name__}. Accepted: a SparkSession or SparkContext"
    )


def missing_options(context: SparkContext) -> str | None:
    """Advice on what the JVMs that solve lack for a GPU, if they lack anything."""
    master = str(context.master)
    if _ON_THIS_MACHINE.fullmatch(master):
        jvm: Any = context._jvm
        preload = jvm.java.lang.System.getenv("LD_PRELOAD") or ""
        signals = f"LD_PRELOAD={jvm.java.lang.System.getProperty('java.home')}/lib/{_SIGNALS} in the environment"
    else:
        preload = context.getConf().get(_EXECUTOR_PRELOAD, "")
        signals = f"{_EXECUTOR_PRELOAD}={_executor_signals(master)}"
    if _SIGNALS in preload:
        return None
    return (
        "This session lacks a library that a GPU needs, so Samovar may have to solve on the CPU."
        f" Restart Python and start the session with samovar.session(), or first set {signals}."
    )


def _context_class() -> type[SparkContext] | None:
    """None without PySpark, and with one that holds only the Spark Connect client."""
    try:
        from pyspark import SparkContext
    except ImportError:
        return None
    return SparkContext


def _settings(master: str, jvm_options: str, given: Mapping[str, str]) -> dict[str, str]:
    chosen = {
        "spark.app.name": "samovar",
        "spark.master": master,
        "spark.driver.defaultJavaOptions": jvm_options,
        "spark.executor.defaultJavaOptions": jvm_options,
        _EXECUTOR_PRELOAD: _executor_signals(master),
        "spark.ui.showConsoleProgress": "false",
    }
    if given.get("spark.executor.resource.gpu.amount", "0") != "0":
        # Spark tells a task of a card only if it asks for one, and OpenCL must number the cards as nvidia-smi does.
        chosen["spark.task.resource.gpu.amount"] = "1"
        chosen["spark.executorEnv.CUDA_DEVICE_ORDER"] = "PCI_BUS_ID"
    return {**chosen, **given}


def _executor_signals(master: str) -> str:
    """The executors' Java may lie anywhere. It finds the library by its bare name, and YARN's shell by a variable."""
    return "{{JAVA_HOME}}/lib/" + _SIGNALS if master == "yarn" else _SIGNALS


def _driver_environment(master: str) -> dict[str, str]:
    variables = {}
    java_home = os.environ.get("JAVA_HOME")
    if java := shutil.which(f"{java_home}/bin/java" if java_home else "java"):
        signals = Path(java).resolve().parent.parent / "lib" / _SIGNALS
        if signals.is_file():
            variables["LD_PRELOAD"] = ":".join(filter(None, [str(signals), os.environ.get("LD_PRELOAD")]))
    if master.startswith("local"):
        variables["SPARK_LOCAL_IP"] = os.environ.get("SPARK_LOCAL_IP", "127.0.0.1")
    return variables


@contextmanager
def _environment(variables: Mapping[str, str]) -> Iterator[None]:
    """PySpark gives its JVM the environment of this process, and no other."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)
