"""Scores for predictions (lessons 02 and 08)."""

import numpy as np

from .guards import Vector, as_scorable, as_vectors


def mse(y: Vector, y_hat: Vector) -> float:
    """Return the mean of the squared residuals."""
    y, y_hat = as_vectors(y=y, y_hat=y_hat)
    return float(np.mean((y - y_hat) ** 2))


def rmse(y: Vector, y_hat: Vector) -> float:
    """Return the root of the MSE, which has the units of y."""
    return float(np.sqrt(mse(y, y_hat)))


def mae(y: Vector, y_hat: Vector) -> float:
    """Return the mean size of the residuals, whatever their sign."""
    y, y_hat = as_vectors(y=y, y_hat=y_hat)
    return float(np.mean(np.abs(y - y_hat)))


def r2(y: Vector, y_hat: Vector) -> float:
    """Return the share of the baseline's squared error that y_hat removes."""
    y, y_hat = as_scorable(y, y_hat)
    rss = np.sum((y - y_hat) ** 2)
    tss = np.sum((y - y.mean()) ** 2)
    return float(1 - rss / tss)
