"""Timing, peak memory and tables for the benchmarks."""

import multiprocessing
import os
import platform
import sys
import time


def best_time(work, runs=5, patience=3.0, clock=time.process_time):
    """Seconds for the quickest of up to `runs` calls; no call starts after `patience` seconds."""
    times = []
    while len(times) < runs and sum(times) < patience:
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def best_times(works, rounds=3, **options):
    """best_time for each named work, taking turns so that a busy spell slows them all alike."""
    found = [
        {name: best_time(work, **options) for name, work in works.items()} for _ in range(rounds)
    ]
    return {name: min(times[name] for times in found) for name in works}


def _measure(function, arguments):
    import resource

    seconds = best_time(lambda: function(*arguments), runs=1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def in_new_process(function, *arguments):
    """The result of a module-level function."""
    # A child of this process would inherit its caches and peak memory. The fork server's does not.
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        return pool.apply(function, arguments)


def time_and_memory(function, *arguments):
    """(seconds, the whole process's peak MB) for one call of a module-level function."""
    return in_new_process(_measure, function, arguments)


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.1f} µs"


def verdict(met):
    return "ok" if met else "MISS"


def machine():
    return f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def print_table(header, rows):
    """As Markdown, ready for the docs."""
    cells = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
    print(flush=True)
