"""Timing that two benchmarks share."""

import time

import numpy as np


def best_seconds(*calls, repeats=5):
    """Each call's least time. They take turns, so that a busy machine slows them alike."""
    times = np.empty((repeats, len(calls)))
    for repeat, number in np.ndindex(times.shape):
        start = time.perf_counter()
        calls[number]()
        times[repeat, number] = time.perf_counter() - start
    return times.min(axis=0)
