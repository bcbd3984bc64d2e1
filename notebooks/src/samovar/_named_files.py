"""Finds the files that a case names, so that they can be sent with it. Only Samovar itself parses a case."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

# A word or a quoted text, and the key before it if that is one for files.
_MENTION = re.compile(r"""(\b(?:file|floorplan|image|table)\s*[=:]\s*)?(?:"([^"\n]+)"|([^\s"=,;:|{}\[\]()]+))""")
_FILE_NAME = re.compile(r".*\.[A-Za-z]\w*/?")
_MAY_NAME_FILES = {".conf", ".csv", ".hocon", ".in", ".json", ".lcf", ".tsv", ".txt"}
# A longer text is data.
_MOST_BYTES = 4 << 20


def named_files(case: Path, texts: list[str]) -> set[Path]:
    """What exists under a relative name in the case, in these texts, or in a text file that those name."""
    found = {case}
    unread = [(text, case.parent) for text in [_read(case), *texts]]
    while unread:
        text, folder = unread.pop()
        for file in {*_mentioned(text, folder), *_mentioned(text, case.parent)} - found:
            found.add(file)
            if file.suffix.lower() in _MAY_NAME_FILES:
                unread.append((_read(file), file.parent))
    return found - {case}


def _read(file: Path) -> str:
    is_short = file.is_file() and file.stat().st_size <= _MOST_BYTES
    return file.read_text(encoding="utf-8-sig", errors="replace") if is_short else ""


def _mentioned(text: str, folder: Path) -> Iterator[Path]:
    for key, quoted, word in set(_MENTION.findall(text)):
        name = quoted or word
        if not Path(name).is_absolute() and (key or _FILE_NAME.fullmatch(name)):
            for file in folder.glob(name) if key and "*" in name else [folder / name]:
                if os.path.exists(file):  # noqa: PTH110  Path.exists raises on a text too long for a name.
                    yield Path(os.path.normpath(file))
