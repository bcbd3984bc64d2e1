#!/usr/bin/env python3
"""Times Samovar and a peer on one GPU in turn, checks that they agree, and prints the ratios with their spread.

    bench/beside-gpu-peers.py --hypre ./hypre-cuda pipe=tea_bm_5.in ball=512 second-ball=256
    bench/beside-gpu-peers.py porous=512 host=conf/processor.conf

pipe, ball    hypre's CUDA build (see build-hypre-cuda), at the fastest of several settings. The pipe has 4000² cells.
second-ball   the same, with Samovar's time for the second case of a sweep
porous        TauFactor at its criterion 1e-4, and Samovar at the loosest tolerance that is as accurate
host          any case, against this machine's cores
"""

from __future__ import annotations

import argparse
import csv
import importlib
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

SAMOVAR = os.environ.get("SAMOVAR", str(Path(__file__).resolve().parent.parent / "samovar"))
# PFMG's relaxation, coarse operators, skipping and sweeps.
HYPRE_SETTINGS = ("1 0 1 1", "1 1 1 1", "2 1 1 1", "1 0 0 1", "1 0 1 2")
TOLERANCES = (1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-10)
BALL = """grid.size = [1, 1, 1]
materials { cube.conductivity = 1, ball.conductivity = 100 }
regions = [{ image = sample.npy, labels { 0 = cube, 1 = ball } }]
initial-temperature = 0
boundaries { cold { face = x-min, temperature = 0 }, hot { face = x-max, temperature = 1 } }
solver.tolerance = 1e-8
output.formats = []
"""
POROUS = """grid.spacing = [1, 1, 1]
materials.pore.conductivity = 1
regions = [{ image = sample.npy, labels { 0 = void, 1 = pore } }]
study = effective-conductivity
effective.axes = [z]
output.formats = []
"""
RADIUS = 12
POROSITY = 0.4


@dataclass(frozen=True)
class Timed:
    solve: float
    process: float
    answer: float


def timed(command: list[str]) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout, time.perf_counter() - start


def samovar(work: Path, field: str, *arguments: str, command: str = "run") -> list[Timed]:
    """The time and the answer of each case that a command solves."""
    out = work / command
    _, process = timed([SAMOVAR, command, *arguments, "--out", str(out), "--overwrite"])
    cases = ["."]
    if command == "sweep":
        cases = [row["case"] for row in csv.DictReader((out / "sweep.csv").read_text().splitlines())]
    found = []
    for case in cases:
        result = json.loads((out / case / "result.json").read_text())
        answer: Any = result
        for key in field.split("."):
            answer = answer[key]
        found.append(Timed(result["seconds"]["solve"], process, answer))
    return found


def hypre(program: str, *problem: str) -> Callable[[], Timed]:
    def run(settings: str) -> Timed:
        text, process = timed([program, *problem, *settings.split()])
        return Timed(sum(map(float, re.findall(r"([\d.]+) s", text))), process, float(text.split()[-1]))

    best = min(HYPRE_SETTINGS, key=lambda settings: run(settings).solve)
    print(f"hypre's fastest settings: {best}")
    return lambda: run(best)


def taufactor(sample: Path) -> Timed:
    text, process = timed([sys.executable, __file__, f"taufactor={sample}"])
    solve, answer = map(float, text.split()[-2:])
    return Timed(solve, process, answer)


def solve_with_taufactor(sample: str) -> None:
    solver = importlib.import_module("taufactor").Solver(np.load(sample), device="cuda")
    start = time.perf_counter()
    solver.solve(iter_limit=1_000_000, verbose=False, conv_crit=1e-4)
    print(time.perf_counter() - start, np.ravel(solver.D_eff)[0])


def write_case(work: Path, text: str, image: Any) -> str:
    np.save(work / "sample.npy", image.astype(np.uint8))
    (work / "case.conf").write_text(text)
    return str(work / "case.conf")


def ball(cells: int) -> Any:
    squares = ((np.arange(cells) + 0.5) / cells - 0.5) ** 2
    return squares[:, None, None] + squares[None, :, None] + squares[None, None, :] <= 0.09


def pores(cells: int) -> Any:
    """The void between overlapping balls."""
    width = 2 * RADIUS
    solid = ((np.indices((width + 1,) * 3) - RADIUS) ** 2).sum(axis=0) <= RADIUS**2
    void = np.ones((cells + 2 * width,) * 3, bool)
    balls = int(-np.log(POROSITY) * (cells + width) ** 3 / solid.sum())
    for z, y, x in np.random.default_rng(1).integers(0, cells + width, (balls, 3)):
        void[z : z + width + 1, y : y + width + 1, x : x + width + 1] &= ~solid
    return void[width:-width, width:-width, width:-width]


def compare(name: str, rounds: int, ours: Callable[[], Timed], theirs: Callable[[], Timed], agreement: float) -> None:
    pairs = [(theirs(), ours()) for _ in range(rounds)]
    for peer, own in pairs:
        if abs(own.answer - peer.answer) > agreement * abs(peer.answer):
            sys.exit(
                f"{name}: the answers {own.answer} and {peer.answer} differ by more than {agreement} of their value"
            )
    for measure in ("solve", "process"):
        peers, owns = ([getattr(one, measure) for one in side] for side in zip(*pairs, strict=True))
        ratios = [own / peer for peer, own in zip(peers, owns, strict=True)]
        print(
            f"{name}, {measure}: {min(owns):.3f}-{max(owns):.3f} s against {min(peers):.3f}-{max(peers):.3f} s,"
            f" {statistics.mean(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})",
            flush=True,
        )


def compare_porous(name: str, rounds: int, work: Path, cells: int) -> None:
    case = write_case(work, POROUS, pores(cells))
    field = "effective.conductivity.z"
    tried = samovar(
        work, field, case, "run.device=gpu", f"sweep.grid.solver.tolerance={list(TOLERANCES)}", command="sweep"
    )
    exact = tried[-1].answer
    allowed = abs(taufactor(work / "sample.npy").answer / exact - 1)
    tolerance = next(t for t, one in zip(TOLERANCES, tried, strict=True) if abs(one.answer / exact - 1) <= allowed)
    print(f"TauFactor's error is {allowed:.1e}, which solver.tolerance={tolerance} matches")
    compare(
        name,
        rounds,
        lambda: samovar(work, field, case, "run.device=gpu", f"solver.tolerance={tolerance}")[0],
        lambda: taufactor(work / "sample.npy"),
        1e-2,
    )


def measure(task: str, work: Path, program: str, rounds: int) -> None:
    kind, _, value = task.partition("=")
    if kind == "taufactor":
        solve_with_taufactor(value)
    elif kind == "porous":
        compare_porous(task, rounds, work, int(value))
    elif kind == "host":
        gpu, cpu = ([value, f"run.device={device}"] for device in ("gpu", "cpu"))
        compare(task, rounds, lambda: samovar(work, "mean", *gpu)[0], lambda: samovar(work, "mean", *cpu)[0], 1e-6)
    elif kind == "pipe":
        peer = hypre(program, "pipe", "4000", "1e-15")
        compare(task, rounds, lambda: samovar(work, "tealeaf.u", value, "run.device=gpu")[0], peer, 1e-9)
    elif kind in ("ball", "second-ball"):
        arguments = [write_case(work, BALL, ball(int(value))), "run.device=gpu"]
        command = "run" if kind == "ball" else "sweep"
        arguments += [] if kind == "ball" else ["sweep.grid.materials.ball.conductivity=[99, 100]"]
        peer = hypre(program, "ball", value, "1e-8")
        compare(task, rounds, lambda: samovar(work, "heat-flow.hot", *arguments, command=command)[-1], peer, 1e-5)
    else:
        sys.exit(__doc__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hypre", default="./hypre-cuda", help="the program that build-hypre-cuda wrote")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("tasks", nargs="+")
    arguments = parser.parse_args()
    for task in arguments.tasks:
        with tempfile.TemporaryDirectory() as work:
            measure(task, Path(work), arguments.hypre, arguments.rounds)


if __name__ == "__main__":
    main()
