"""Solves a case on a session of YARN's, while other work on that session comes and goes.

Usage: shared_session.py CASE OUT [key=value]...
"""

import sys
import threading
import time
from typing import Any

import samovar

case, out, *overrides = sys.argv[1:]
spark = samovar.session("yarn")
has_ended = threading.Event()
counts: list[int] = []


def executors() -> int:
    context: Any = spark.sparkContext._jsc
    return int(context.sc().getExecutorIds().size())


def other_work() -> None:
    while not has_ended.wait(10):
        tasks = spark.range(6, numPartitions=6).selectExpr("reflect('java.lang.Thread', 'sleep', 2000L)")
        counts.append(len(tasks.collect()))


assert executors() == 0, "the session is to start with no executor"
neighbour = threading.Thread(target=other_work, daemon=True)
neighbour.start()
samovar.run(case, overrides, out, spark)
has_ended.set()
neighbour.join()
assert counts, "the other work never ran"

deadline = time.monotonic() + 120
while executors() > 0:
    assert time.monotonic() < deadline, "the run's executors were not given back"
    time.sleep(0.5)
print(f"Other work ran {len(counts)} times.")
spark.stop()
