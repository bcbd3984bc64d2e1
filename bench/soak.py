#!/usr/bin/env python3
"""Holds runs on two executor JVMs to their promises: that a kill loses no run and changes no bit, and nothing grows."""

import argparse
import contextlib
import hashlib
import itertools
import json
import os
import random
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "spark-job/src/test/resources/recovery"
# These JVMs end before the optimising compiler has paid for itself.
QUICK_START = "-XX:TieredStopAtLevel=1"
CLUSTER = ["--master=local-cluster[2,1,1024]", f"--conf=spark.executor.extraJavaOptions={QUICK_START}"]
KILLS_FOR_A_DRIVER = 20
MOST_KILLS_IN_A_RUN = 30
PATIENCE_SECONDS = 600


class Run:
    """A command that is repeated until it has finished. Each of its drivers leads a process group."""

    def __init__(self, launcher: Path, arguments: list[str]) -> None:
        self.scratch = tempfile.TemporaryDirectory(prefix="samovar-soak-", ignore_cleanup_errors=True)
        self.folder = Path(self.scratch.name)
        self.out = self.folder / "out"
        self.log = self.folder / "log"
        self.command = [str(launcher), "run", f"--out={self.out}", *arguments]
        self.drivers: list[subprocess.Popen[bytes]] = []

    def close(self) -> None:
        for driver in self.drivers:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(driver.pid, signal.SIGKILL)
            driver.wait()
        self.scratch.cleanup()

    def start(self, *options: str) -> None:
        environment = os.environ | {"SAMOVAR_JAVA_OPTS": f"{QUICK_START} -Djava.io.tmpdir={self.folder}"}
        with self.log.open("a") as log:
            self.drivers.append(
                subprocess.Popen(
                    [*self.command, *options], stdout=log, stderr=log, env=environment, start_new_session=True
                )
            )

    def start_again(self, *options: str) -> None:
        """Kills the driver alone, so that its executors may still write while the next one starts."""
        self.drivers[-1].kill()
        self.drivers[-1].wait()
        with self.log.open("a") as log:
            log.write("\nStarting again.\n")
        self.start(*options)

    def executors(self) -> list[int]:
        """The process ids of the latest driver's, the oldest first."""
        query = ["pgrep", "-P", str(self.drivers[-1].pid), "-f", "CoarseGrainedExecutorBackend"]
        return sorted(map(int, subprocess.run(query, capture_output=True, check=False).stdout.split()))

    def newest_snapshot(self, is_whole: bool = True) -> str:
        try:
            names = sorted((folder.name for folder in (self.out / "_snapshots").iterdir()), reverse=True)
        except FileNotFoundError:
            return ""
        return next((n for n in names if not is_whole or (self.out / "_snapshots" / n / "manifest.json").exists()), "")

    def recoveries(self) -> int:
        """How often the chunks have been loaded by a new driver, or after a fault."""
        return len(re.findall(r"^(?:Rolling back|Starting again).*\n(?:.*\n)*?Solving ", self.log.read_text(), re.M))

    def wait_for(self, condition: Callable[[], object], seconds_between_looks: float = 0.05) -> bool:
        """Returns False if the run finishes first."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if (status := self.drivers[-1].poll()) is not None:
                if status != 0:
                    sys.exit(f"A run was lost, with status {status}: {self.command}\n{self.log.read_text()}")
                return False
            if time.monotonic() > deadline:
                sys.exit(f"A run hung: {self.command}\n{self.log.read_text()}")
            time.sleep(seconds_between_looks)
        return True

    def wait_for_snapshot(self, is_whole: bool = True) -> bool:
        last = self.newest_snapshot(is_whole)
        return self.wait_for(lambda: self.newest_snapshot(is_whole) > last, 0.02 if is_whole else 0.005)

    def bits(self) -> dict[str, object]:
        self.wait_for(lambda: False)
        files = [self.out / "history.csv", *(file for file in self.out.glob("fields.zarr/**/*") if file.is_file())]
        result = json.loads((self.out / "result.json").read_text())
        free = {"chunks", "seconds", "rollbacks", "resumed-from"}
        return {key: value for key, value in result.items() if key not in free} | {
            str(file.relative_to(self.out)): hashlib.sha256(file.read_bytes()).hexdigest() for file in files
        }


@dataclass(frozen=True)
class Kill:
    """A line of the tally. Its seconds last until the next new snapshot, or the end of the run, under that load."""

    seed: int
    run: int
    victim: str
    seconds: float
    load: float


def on_cluster(case: str, chance: random.Random) -> list[str]:
    counts = [chance.randint(2, 3), chance.randint(1, 2), *([1] if case.startswith("sample.conf") else [])]
    # An executor that is left alone with one partition solves within a task, and soon ends the run.
    partitions = f"--conf=spark.samovar.partitionsPerExecutor={chance.choice([1, 2, 2, 2])}"
    return [*CLUSTER, partitions, f"run.chunks={counts}", "run.snapshot-every=200ms", "run.snapshot-steps=1"]


def strike(run: Run, case: str, seed: int, number: int) -> tuple[str, float] | None:
    """Deals a kill, whose victim and moment depend on the seed and its number alone. None if it came too late."""
    chance = random.Random(f"kill {seed} {number}")
    if chance.random() < 0.25:
        run.wait_for_snapshot(is_whole=False)
    else:
        time.sleep(chance.uniform(0, 0.3))
    executors = run.executors()
    if not executors or (run.out / "result.json").exists():
        return None
    recoveries, began = run.recoveries(), time.monotonic()
    if number % KILLS_FOR_A_DRIVER == 2:
        victim = "driver"
        run.start_again(*on_cluster(case, chance))
    else:
        # The oldest holds chunks, which one that has just come may not.
        victim = "executor"
        os.kill(executors[0], signal.SIGKILL)
    if not run.wait_for(lambda: run.recoveries() > recoveries):
        return None
    run.wait_for_snapshot()
    return victim, round(time.monotonic() - began, 2)


def harass(options: argparse.Namespace, first_run: int, kills: int) -> Iterator[list[Kill]]:
    """Yields the kills of one run after another, each once it has ended with the bits of an undisturbed run."""
    cases = (CASES / "runs.txt").read_text().splitlines()
    random.Random(options.seed).shuffle(cases)
    expected: dict[str, dict[str, object]] = {}
    for number in itertools.count(first_run):
        if kills >= options.count:
            return
        case = cases[number % len(cases)]
        file, *overrides = case.split()
        arguments = [str(CASES / file), *overrides, "run.device=cpu", *options.more]
        if case not in expected:
            with contextlib.closing(Run(options.launcher, arguments)) as calm:
                calm.start()
                expected[case] = calm.bits()
        dealt: list[Kill] = []
        with contextlib.closing(Run(options.launcher, arguments)) as run:
            run.start(*on_cluster(case, random.Random(f"run {options.seed} {number}")))
            run.wait_for_snapshot()
            last = min(options.count, kills + MOST_KILLS_IN_A_RUN)
            while kills < last and (blow := strike(run, case, options.seed, kills)):
                dealt.append(Kill(options.seed, number, *blow, round(os.getloadavg()[0], 1)))
                kills += 1
            if kills == last:
                # One chunk ends a long run far sooner.
                run.start_again()
            if run.bits() != expected[case]:
                sys.exit(f"The bits changed: {case}\n{run.log.read_text()}")
        print(f"{kills:4} kills, same bits: {case}", flush=True)
        yield dealt


def soak(options: argparse.Namespace) -> None:
    options.tally.touch()
    tally = [Kill(**json.loads(line)) for line in options.tally.read_text().splitlines()]
    if tally and tally[0].seed != options.seed:
        sys.exit(f"{options.tally} is the tally of seed {tally[0].seed}")
    for dealt in harass(options, tally[-1].run + 1 if tally else 0, len(tally)):
        tally += dealt
        with options.tally.open("a") as file:
            file.write("".join(json.dumps(asdict(kill)) + "\n" for kill in dealt))
    print(f"{len(tally)} kills in {len({kill.run for kill in tally})} runs; none lost, and no bit changed.")
    print(f"The median load was {statistics.median(kill.load for kill in tally):.1f}, on {os.cpu_count()} cores.")
    for victim in sorted({kill.victim for kill in tally}):
        seconds = [kill.seconds for kill in tally if kill.victim == victim]
        print(
            f"  {victim}: {len(seconds)} kills; seconds to new progress:"
            f" median {statistics.median(seconds):.1f}, longest {max(seconds):.1f}"
        )


def live_megabytes(jvm: int) -> int:
    histogram = subprocess.run(["jcmd", str(jvm), "GC.class_histogram"], capture_output=True, check=True).stdout
    return round(int(histogram.split()[-1]) / 1e6)


def endure(options: argparse.Namespace) -> None:
    deck = f"x_cells=64 y_cells=64 end_step={options.count} end_time=1e9 solver.method=jacobi solver.tolerance=0.9"
    arguments = [str(ROOT / "conf/crooked-pipe.in"), *deck.split(), "run.device=cpu", *options.more]
    with contextlib.closing(Run(options.launcher, arguments)) as run:
        report = run.out / "tea.out"

        def reach(step: int) -> float:
            run.wait_for(lambda: report.exists() and re.search(rf"^ *Step +{step} ", report.read_text(), re.M), 0.2)
            return time.monotonic()

        run.start(*CLUSTER, "run.chunks=[2,1]", "run.snapshot-steps=100")
        span = max(1, options.count // 20)
        print(" step  ms a step  files  live MB of the driver and the executors")
        for step in range(span, options.count - span, 2 * span):
            began = reach(step - span + 1)
            milliseconds = 1000 * (reach(step + 1) - began) / span
            files = sum(len(names) for _, _, names in os.walk(run.folder))
            heaps = [live_megabytes(jvm) for jvm in (run.drivers[-1].pid, *run.executors())]
            print(f"{step + 1:5}  {milliseconds:9.0f}  {files:5} ", *heaps, flush=True)
        run.wait_for(lambda: False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further arguments are passed to every run.")
    parser.add_argument("trial", choices=["kills", "steps"], help="kill executors and drivers, or take one long run")
    parser.add_argument("count", type=int, help="of kills, those in the tally included, or of steps")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tally", type=Path, default=Path(os.devnull), help="a file from which a later soak goes on")
    parser.add_argument("--launcher", type=Path, default=ROOT / "samovar")
    options, more = parser.parse_known_args()
    options.more = more
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped. The tally holds the runs that had ended."))
    (soak if options.trial == "kills" else endure)(options)


if __name__ == "__main__":
    main()
