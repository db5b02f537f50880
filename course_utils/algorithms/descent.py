"""Gradient descent on all rows, a few rows or one row (lessons 04 and 05)."""

from collections.abc import Callable, Iterator

import numpy as np

from .guards import (
    Matrix,
    Vector,
    as_bounded,
    as_design,
    as_rates,
    as_solvable,
    as_vector,
    require_count,
)


def mse_gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """Return the direction in which the MSE rises fastest."""
    X, y = as_design(X, y)
    residual = y - X @ as_vector("theta", theta)
    return -2 / len(y) * (X.T @ residual)


def descend(
    gradient: Callable, start: Vector, learning_rate: float | Vector, steps: int
) -> Matrix:
    """Step against gradient(theta); return every theta visited, one per row."""
    path = [np.array(start, dtype=float)]
    for rate in as_rates(learning_rate, steps):
        theta = path[-1] - rate * gradient(path[-1])
        path.append(as_bounded(theta))
    return np.array(path)


def shuffled_batches(n: int, batch_size: int, seed: int) -> Iterator[np.ndarray]:
    """Yield the row numbers of one batch after another, reshuffling each epoch."""
    require_count("batch_size", batch_size, least=1, most=n)
    generator = np.random.RandomState(seed)
    while True:
        order = generator.permutation(n)
        for first in range(0, n, batch_size):
            yield order[first : first + batch_size]


def gradient_descent(
    X: Matrix,
    y: Vector,
    learning_rate: float | Vector,
    steps: int,
    batch_size: int | None = None,
    seed: int = 0,
) -> Matrix:
    """Descend the MSE from zero, using batch_size rows per step (None for all)."""
    X, y = as_solvable(X, y)
    batches = None if batch_size is None else shuffled_batches(len(y), batch_size, seed)

    def gradient(theta: Vector) -> Vector:
        rows = next(batches) if batches else slice(None)  # slice(None) means all
        return mse_gradient(X[rows], y[rows], theta)

    return descend(gradient, np.zeros(X.shape[1]), learning_rate, steps)
