"""Runs a job on a session of Spark Connect, through Samovar's data source. It needs no JVM, and shares no files."""

from __future__ import annotations

import json
import re
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pyspark.errors import PySparkException

from samovar._engine import Request
from samovar._errors import JAVA_ERRORS, SamovarError
from samovar._progress import News, Progress, follow

_SECONDS_BETWEEN_POLLS = 0.5
# gRPC limits the size of a message, and so of a row.
_PIECE_BYTES = 4 << 20
_OURS = re.compile(r"\((samovar\.api\.\w+)\) (.*)", re.DOTALL)


class RemoteSession:
    shares_files = False

    def __init__(self, session: Any) -> None:
        self._session = session

    def locate(self, place: str) -> str:
        [(location, _)] = self._call("locate", {"folder": place})
        return location

    def default_parent(self) -> str:
        return self.locate("results")

    def execute(self, request: Request, progress: Progress) -> str:
        job = f"samovar-{uuid.uuid4().hex}"
        options = {
            "case": request.case,
            "command": request.command,
            "overrides": json.dumps(request.overrides),
            "overwrite": request.overwrite,
            "job-id": job,
        } | ({} if request.out is None else {"out": request.out})

        def work() -> str:
            # A tag holds for this thread alone.
            self._session.addTag(job)
            with _readable_failures():
                rows = self._session.read.format("samovar").schema("folder string").options(**options).load().collect()
            folder = str(rows[0].folder)
            return folder.rpartition("/")[0] if request.command == "sweep" else folder

        def ask(notes_seen: int) -> News:
            for _, content in self._call("progress", {"job-id": job, "notes-seen": notes_seen}):
                return News(**json.loads(content))
            return News([], 0, "")

        with ThreadPoolExecutor(1, "samovar") as thread:
            outcome = thread.submit(work)
            try:
                follow(outcome, ask, progress, _SECONDS_BETWEEN_POLLS)
            finally:
                # The query may not have reached the server yet.
                while not outcome.done():
                    self._session.interruptTag(job)
                    wait([outcome], _SECONDS_BETWEEN_POLLS)
            return outcome.result()

    @contextmanager
    def lend(self, folder: Path, uri: str) -> Iterator[None]:
        view = f"samovar_{uuid.uuid4().hex}"
        pieces = self._session.createDataFrame(list(_pieces(folder)), "name string, piece bigint, content binary")
        pieces.createTempView(view)
        try:
            self._call("lend", {"folder": uri, "view": view})
            yield
        finally:
            self._session.catalog.dropTempView(view)
            self._call("remove", {"folder": uri})

    def fetch(self, uri: str, into: Path) -> None:
        folder, _, wanted = uri.rpartition("/")
        last = ""
        while page := self._call("fetch", {"folder": folder, "name": wanted, "after": last}):
            for name, content in page:
                file = into / Path(name).relative_to(wanted)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            last = max(name for name, _ in page)

    def _call(self, call: str, options: dict[str, object]) -> list[tuple[str, bytes]]:
        with _readable_failures():
            rows = self._session.read.format("samovar-client").options(call=call, **options).load().collect()
        return [(row["name"], bytes(row["content"])) for row in rows]


def _pieces(folder: Path) -> Iterator[tuple[str, int, bytes]]:
    for file in filter(Path.is_file, folder.rglob("*")):
        content = file.read_bytes()
        for start in range(0, max(1, len(content)), _PIECE_BYTES):
            yield file.relative_to(folder).as_posix(), start, content[start : start + _PIECE_BYTES]


@contextmanager
def _readable_failures() -> Iterator[None]:
    try:
        yield
    except PySparkException as e:
        message = str(e).partition("\n\nJVM stacktrace:")[0]
        if ours := _OURS.fullmatch(message):
            raise JAVA_ERRORS.get(ours[1], SamovarError)(ours[2]) from None
        if "DATA_SOURCE_NOT_FOUND" in message:
            message = "the Spark Connect server lacks Samovar; start it with lib/samovar.jar in --jars or spark.jars"
        raise SamovarError(message) from None
