#!/usr/bin/env python3
"""Kills drivers and executors at random, over runs of every solver and time scheme, and checks that no bit changes.

Usage: bench/soak.py [KILLS [SEED]] [key=value]...
"""

import hashlib
import itertools
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "spark-job/src/test/resources/recovery"
CLUSTER = "local-cluster[2,1,1024]"
SNAPSHOTS = "run.snapshot-every=200ms"
MOST_KILLS_IN_A_RUN = 6
DRIVERS_SHARE = 0.15
PATIENCE_SECONDS = 600


class Run:
    """A command that is repeated until it has finished."""

    def __init__(self, arguments: list[str], out: Path, *options: str) -> None:
        self.arguments = [str(CASES / arguments[0]), *arguments[1:]]
        self.out = out
        self.log = out.with_suffix(".log")
        self.start(*options)

    def start(self, *options: str) -> None:
        command = [str(ROOT / "samovar"), "run", "--out", str(self.out), *self.arguments, *options]
        with self.log.open("a") as log:
            self.driver = subprocess.Popen(command, stdout=log, stderr=log)

    def newest_snapshot(self) -> str:
        try:
            return max((file.parent.name for file in self.out.glob("_snapshots/*/manifest.json")), default="")
        except FileNotFoundError:
            return ""

    def restarts(self) -> int:
        return self.log.read_text().count("Solving ")

    def executors(self) -> list[int]:
        """Their process ids, the oldest first. That one always holds chunks."""
        pattern = "CoarseGrainedExecutorBackend"
        found = subprocess.run(["pgrep", "-P", str(self.driver.pid), "-f", pattern], capture_output=True, check=False)
        return sorted(map(int, found.stdout.split()))

    def wait_for(self, condition: Callable[[], bool]) -> bool:
        """Returns False if the run finishes first."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if self.driver.poll() is not None:
                if self.driver.returncode != 0:
                    sys.exit(f"A run was lost, with status {self.driver.returncode}:\n{self.log.read_text()}")
                return False
            if time.monotonic() > deadline:
                self.driver.kill()
                sys.exit(f"A run hung:\n{self.log.read_text()}")
            time.sleep(0.02)
        return True

    def wait_for_progress(self, restarts: int) -> bool:
        """Waits for the chunks to be loaded again, and then for a new snapshot."""
        if not self.wait_for(lambda: self.restarts() > restarts):
            return False
        last = self.newest_snapshot()
        return self.wait_for(lambda: self.newest_snapshot() > last)

    def bits(self) -> dict[str, object]:
        self.wait_for(lambda: False)
        files = [self.out / "history.csv", *(file for file in self.out.glob("fields.zarr/**/*") if file.is_file())]
        result = json.loads((self.out / "result.json").read_text())
        free = {"chunks", "seconds", "rollbacks", "resumed-from"}
        return {key: value for key, value in result.items() if key not in free} | {
            str(file.relative_to(self.out)): hashlib.sha256(file.read_bytes()).hexdigest() for file in files
        }


def on_cluster(arguments: list[str], chance: random.Random) -> list[str]:
    counts = [chance.randint(2, 3), chance.randint(1, 2), *([1] if arguments[0] == "sample.conf" else [])]
    return ["--master", CLUSTER, f"run.chunks={counts}", SNAPSHOTS]


def harass(arguments: list[str], out: Path, chance: random.Random, pauses: dict[str, list[float]]) -> Run:
    """Notes the seconds from each kill to the next snapshot, or to the end of the run."""
    run = Run(arguments, out, *on_cluster(arguments, chance))
    going = run.wait_for_progress(0)
    for left in reversed(range(MOST_KILLS_IN_A_RUN)):
        time.sleep(chance.uniform(0, 0.6))
        executors = run.executors()
        if not going or not executors or (out / "result.json").exists():
            break
        restarts, began = run.restarts(), time.monotonic()
        if left == 0 or chance.random() < DRIVERS_SHARE:
            victim = "driver, resumed on executors" if left else "driver, resumed in one chunk"
            run.driver.kill()
            run.driver.wait()
            run.start(*(on_cluster(arguments, chance) if left else [SNAPSHOTS]))
        else:
            victim = "executor" if executors[1:] else "last executor"
            os.kill(executors[0], signal.SIGKILL)
        going = run.wait_for_progress(restarts)
        pauses.setdefault(victim, []).append(time.monotonic() - began)
    return run


def main() -> None:
    overrides = [word for word in sys.argv[1:] if "=" in word]
    numbers = [int(word) for word in sys.argv[1:] if "=" not in word]
    wanted, seed = numbers + [100, 1][len(numbers) :]
    chance = random.Random(seed)
    pauses: dict[str, list[float]] = {}
    lines = (CASES / "runs.txt").read_text().splitlines()
    with tempfile.TemporaryDirectory() as folder:
        for number, line in enumerate(itertools.cycle(lines), 1):
            arguments = line.split() + overrides
            expected = Run(arguments, Path(folder, f"calm{number}")).bits()
            if harass(arguments, Path(folder, f"harassed{number}"), chance, pauses).bits() != expected:
                sys.exit(f"The bits changed: {line}")
            kills = sum(map(len, pauses.values()))
            print(f"{kills:4} kills, same bits: {line}", flush=True)
            if kills >= wanted and (number >= len(lines) or numbers):
                break
    print(f"{kills} kills in {number} runs; none lost, and no bit changed. Seconds from a kill to the next snapshot:")
    for victim, seconds in pauses.items():
        print(f"  {victim}: {len(seconds)} kills, median {statistics.median(seconds):.1f}, longest {max(seconds):.1f}")


if __name__ == "__main__":
    main()
