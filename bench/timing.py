"""The method of `twinop bench`, which docs/performance.md gives, for work that Python starts."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

Work = Callable[[], Any]
# Takes so many rounds, and gives the seconds of each.
Rounds = Callable[[int], list[float]]

MEBIBYTE = 1 << 20
GPU_EVICTED = 256 * MEBIBYTE


@dataclass
class Job:
    """A case as a peer runs it. The inputs are by twinop's names, and the work gives its first
    output, or all in a tuple."""

    inputs: dict[str, Any]
    work: Work


def measure(rounds: Rounds) -> dict[str, float]:
    rounds(1)  # it may compile
    warm = time.perf_counter() + 0.02
    while True:
        started = time.perf_counter()
        rounds(3)
        ended = time.perf_counter()
        if ended >= warm:
            break
    count = int(max(9, min(0.2 * 3 / (ended - started), 201)))
    times = sorted(rounds(count))
    median = times[count // 2]
    return {"seconds": median, "spread": (times[-1 - count // 4] - times[count // 4]) / median}


@cache
def host_evicted() -> Any:
    level3 = subprocess.run(["getconf", "LEVEL3_CACHE_SIZE"], capture_output=True, check=True)
    claimed = int(level3.stdout) if level3.stdout.strip().isdigit() else 0  # or "undefined"
    size = min(max(2 * claimed, 64 * MEBIBYTE), 512 * MEBIBYTE)
    return np.ones(size, np.uint8)


def host_rounds(work: Work, moved: float) -> Rounds:
    """The work has ended when it returns."""

    def rounds(count: int) -> list[float]:
        times = []
        for _ in range(count):
            if moved < host_evicted().size:
                host_evicted().max()
            started = time.perf_counter()
            work()
            times.append(time.perf_counter() - started)
        return times

    return rounds
