"""Timing, memory and table rows."""

import tracemalloc
from collections.abc import Callable
from statistics import median
from time import perf_counter, sleep


def seconds(job: Callable[[], object], rest: float = 0) -> float:
    sleep(rest)
    start = perf_counter()
    job()
    return perf_counter() - start


def race(*jobs: Callable[[], object], rounds: int = 5, rest: float = 0) -> list[float]:
    """Return each job's median time. They take turns, so that drift hits all alike."""
    times = [[seconds(job, rest) for job in jobs] for _ in range(rounds)]
    return [median(column) for column in zip(*times)]


def peak_megabytes(job: Callable[[], object]) -> float:
    """Return the most that Python and NumPy allocate at once during the job."""
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def header(*names: str) -> None:
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def compare(
    what: str, ours: float, peer: float, unit: str, better: str = "faster"
) -> None:
    row(
        what, f"{ours:.3g} {unit}", f"{peer:.4g} {unit}", f"{peer / ours:.1f}x {better}"
    )
