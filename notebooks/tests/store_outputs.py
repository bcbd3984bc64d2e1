"""Runs the notebooks that are named, or all, and stores their outputs in them, less progress bars, logs and paths."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).resolve().parents[1]


def store_outputs(file: Path, folder: Path) -> None:
    notebook = nbformat.read(file, as_version=4)
    metadata = dict(notebook.metadata)
    client = NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": folder}})
    client.execute(env={**os.environ, "PYTHONPATH": str(NOTEBOOKS / "src")})
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            for output in cell.outputs:
                if "text" in output:
                    output.text = "\n".join(line.rpartition("\r")[2] for line in output.text.split("\n"))
            cell.outputs = [output for output in cell.outputs if output.get("text") != ""]
    file.write_text(nbformat.writes(notebook).replace(f"{folder}/", "") + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for data in NOTEBOOKS.glob("chip.*"):
            shutil.copy(data, scratch)
        for name in sys.argv[1:] or sorted(map(str, NOTEBOOKS.glob("*.ipynb"))):
            store_outputs(Path(name), Path(scratch).resolve())
