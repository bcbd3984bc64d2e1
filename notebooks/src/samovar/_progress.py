"""Shows how far a job has come."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NamedTuple

from samovar._wording import in_pythons_words

Watcher = Callable[[float, str], None]

_BAR_WIDTH = 20
_SECONDS_BETWEEN_LOG_LINES = 5


class Progress:
    """Passes on no news. Use it as a context, so that the forms that do can tidy up."""

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *failure: object) -> None:
        pass

    def note(self, line: str) -> None:
        """A line worth keeping, such as the device in use."""

    def advance(self, share: float, text: str) -> None:
        """The share that is done, from 0 to 1, and what is happening."""


class News(NamedTuple):
    """The notes that are new, and how far a job has come."""

    notes: list[str]
    share: float
    text: str


def follow(outcome: Future[str], ask: Callable[[int], News], progress: Progress, seconds_between_polls: float) -> None:
    """Passes on a job's news until it ends. `ask` takes the number of notes that have been seen."""
    notes_seen = 0
    shown = (0.0, "")
    has_ended = False
    while not has_ended:
        has_ended = bool(wait([outcome], seconds_between_polls).done)
        notes, share, text = ask(notes_seen)
        notes_seen += len(notes)
        for note in notes:
            progress.note(note)
        if text and (share, text) != shown:
            shown = share, text
            progress.advance(share, text)


def choose_progress(wanted: bool | Watcher) -> Progress:
    if callable(wanted):
        return _Callback(wanted)
    if not wanted:
        return Progress()
    return _Bar() if "ipykernel" in sys.modules or sys.stdout.isatty() else _Log()


class _Callback(Progress):
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher

    def advance(self, share: float, text: str) -> None:
        self._watcher(share, text)


class _Log(Progress):
    """Plain lines on stderr, seldom enough for a scheduler's log."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def note(self, line: str) -> None:
        print(in_pythons_words(line), file=sys.stderr, flush=True)

    def advance(self, share: float, text: str) -> None:
        if time.monotonic() - self._last >= _SECONDS_BETWEEN_LOG_LINES:
            self._last = time.monotonic()
            self.note(f"{share:.0%} {text}")


class _Bar(Progress):
    """One line, redrawn after a carriage return. It is on stdout, since notebooks paint stderr red."""

    def __init__(self) -> None:
        self._shown = ""

    def __exit__(self, *failure: object) -> None:
        self._draw("")

    def note(self, line: str) -> None:
        self._draw("")
        print(in_pythons_words(line), flush=True)

    def advance(self, share: float, text: str) -> None:
        self._draw(f"[{'#' * int(_BAR_WIDTH * share):-<{_BAR_WIDTH}}] {share:3.0%} {text}")

    def _draw(self, line: str) -> None:
        if line != self._shown:
            print(line.ljust(len(self._shown)), end="\r", flush=True)
            self._shown = line
