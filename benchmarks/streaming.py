"""The large-data fit against LinearRegression."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression

from course_utils.algorithms import Matrix, Vector, streaming_least_squares

from .measure import compare, header, peak_megabytes, race, row

FEATURES, BLOCK = 50, 50_000


def make_rows(n: int, p: int) -> tuple[Matrix, Vector]:
    generator = np.random.default_rng(0)
    X = generator.standard_normal((n, p + 1))
    X[:, 0] = 1
    return X, X @ generator.uniform(1, 2, p + 1) + generator.standard_normal(n)


def blocks(X: Matrix, y: Vector) -> Iterator[tuple[Matrix, Vector]]:
    return ((X[i : i + BLOCK], y[i : i + BLOCK]) for i in range(0, len(y), BLOCK))


def ours(X: Matrix, y: Vector) -> Vector:
    return streaming_least_squares(blocks(X, y))


def peer(X: Matrix, y: Vector) -> Vector:
    model = LinearRegression().fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


def measure(n: int, rounds: int) -> None:
    X, y = make_rows(n, FEATURES)
    X[:, 1] += 2000  # as a year would be
    jobs = partial(ours, X, y), partial(peer, X, y)
    # Linear-algebra threads spin for a moment after a job, and would slow the next.
    compare(f"{n:,} × {FEATURES}: time", *race(*jobs, rounds=rounds, rest=0.5), "s")
    compare("Extra memory", *map(peak_megabytes, jobs), "MB", "less")
    error = np.abs(ours(X, y) / peer(X, y) - 1).max()
    row("Digits in agreement", f"{-np.log10(error):.0f}", "", "")


def main() -> None:
    header("What", "Ours", "Peer", "Ratio")
    measure(1_000_000, rounds=5)
    measure(10_000_000, rounds=1)  # the data and the peer need about 13 GB
