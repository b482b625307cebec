"""Time and peak memory of a fresh Python process."""

import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*arguments, runs=1):
    """The median over `runs` of `python ARGUMENTS`. Memory is the largest one process's peak."""
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise SystemExit(f"{arguments} exited with {child.returncode}")
        kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
        costs.append(Cost(time.perf_counter() - start, kilobytes / 1024))
    return Cost(*map(median, zip(*costs, strict=True)))


def command(line, runs=1):
    return cost("-m", "certify", *line.split(), runs=runs)


def import_sympy():
    return cost("-c", "import sympy", runs=7)
