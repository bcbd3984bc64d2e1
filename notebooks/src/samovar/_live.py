"""Runs a job on the caller's PySpark session, through Samovar's Java API."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from py4j.java_gateway import JavaClass  # type: ignore[import-untyped]
from py4j.protocol import Py4JJavaError  # type: ignore[import-untyped]
from pyspark import SparkContext

from samovar._engine import Request, absolute
from samovar._errors import JAVA_ERRORS, SamovarError
from samovar._home import find_home
from samovar._launcher import current_jar
from samovar._progress import News, Progress, follow

_SECONDS_BETWEEN_POLLS = 0.1


class LiveSession:
    shares_files = True

    def __init__(self, context: SparkContext) -> None:
        if context._jsc is None:
            raise SamovarError("this Spark session has been stopped; start another")
        self.context = context
        self._jvm: Any = context._jvm
        self._spark: Any = context._jsc
        self._hadoop = self._spark.hadoopConfiguration()
        is_local = self._hadoop.get("fs.defaultFS").startswith("file:")
        self._local_scheme = "" if is_local else "file:"

    def locate(self, place: str) -> str:
        location = absolute(place)
        return self._local_scheme + location if location.startswith("/") else location

    def default_parent(self) -> str:
        return self._qualified("results")

    def execute(self, request: Request, progress: Progress) -> str:
        self._provide_jar(progress)
        job = self._jvm.samovar.api.Job.of(request.case).overrides(request.overrides).overwrite(request.overwrite)
        if request.out is not None:
            job.out(request.out)
        properties = self._spark.sc().getLocalProperties().clone()

        def work() -> str:
            # Each Python thread has its own in the JVM, which must be given the caller's pool and job group.
            self._spark.sc().setLocalProperties(properties)
            return str(getattr(job, request.command)(self._spark).folder())

        with _readable_failures(), ThreadPoolExecutor(2, "samovar") as threads:
            outcome = threads.submit(work)
            try:
                # PySpark's handler of Ctrl-C calls the JVM, which breaks any call that this thread is in.
                follow(
                    outcome, lambda seen: threads.submit(_news, job, seen).result(), progress, _SECONDS_BETWEEN_POLLS
                )
            except BaseException:
                job.cancel()
                raise
            folder = outcome.result()
        return self._qualified(folder) if request.out is None else folder

    @contextmanager
    def lend(self, folder: Path, uri: str) -> Iterator[None]:
        with _readable_failures():
            files, path = self._open(uri)
            try:
                files.copyFromLocalFile(self._path(f"file:{folder}"), path)
                yield
            finally:
                files.delete(path, True)

    def fetch(self, uri: str, into: Path) -> None:
        with _readable_failures():
            files, path = self._open(uri)
            if files.exists(path):
                files.copyToLocalFile(False, path, self._path(f"file:{into}"), True)

    def _path(self, location: str) -> Any:
        return self._jvm.org.apache.hadoop.fs.Path(location)

    def _open(self, location: str) -> tuple[Any, Any]:
        path = self._path(location)
        return path.getFileSystem(self._hadoop), path

    def _qualified(self, relative: str) -> str:
        """Where the session's default file system takes a relative path to be."""
        files = self._jvm.org.apache.hadoop.fs.FileSystem.get(self._hadoop)
        return self.locate(f"{files.getWorkingDirectory().toString().rstrip('/')}/{relative}".removeprefix("file:"))

    def _provide_jar(self, progress: Progress) -> None:
        """Does for a session that started without the job jar what spark.jars would have."""
        if isinstance(self._jvm.samovar.api.Job, JavaClass):
            return
        if not self.context.version.startswith("4."):
            raise SamovarError(
                f"this session runs Spark {self.context.version}; start it with a job jar for that in spark.jars"
            )
        jar = current_jar(find_home(), progress)
        self._spark.addJar(jar.as_uri())
        # spark-submit made this loader, and all the driver's threads share it.
        loader = self._jvm.java.lang.Thread.currentThread().getContextClassLoader()
        loader.addURL(self._jvm.java.net.URL(jar.as_uri()))


def _news(job: Any, notes_seen: int) -> News:
    notes, latest = job.notes(), job.progress()
    return News([notes.get(n) for n in range(notes_seen, notes.size())], latest.share(), latest.text())


@contextmanager
def _readable_failures() -> Iterator[None]:
    try:
        yield
    except Py4JJavaError as e:
        failure = e.java_exception
        kind = failure.getClass().getName()
        message = failure.getMessage() if kind.startswith("samovar.api.") else failure.toString()
        raise JAVA_ERRORS.get(kind, SamovarError)(message) from None
