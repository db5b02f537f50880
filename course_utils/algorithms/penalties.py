"""Ridge and lasso, which leave the intercept unpenalized (lesson 07)."""

import numpy as np

from .guards import Matrix, Vector, as_penalized
from .solvers import least_squares


def ridge(X: Matrix, y: Vector, penalty: float) -> Vector:
    """Return the theta with the least MSE + penalty * sum(theta[1:] ** 2)."""
    X, y = as_penalized(X, y, penalty)
    n, columns = X.shape
    # One extra row per slope, with target 0, adds n * penalty * slope**2 to the RSS.
    extra = np.sqrt(n * penalty) * np.eye(columns)[1:]
    return least_squares(np.vstack([X, extra]), np.append(y, np.zeros(len(extra))))


def soft_threshold(value: float, threshold: float) -> float:
    """Move value towards zero by threshold, and stop at zero."""
    if value > threshold:
        return value - threshold
    if value < -threshold:
        return value + threshold
    return 0.0


def lasso(X: Matrix, y: Vector, penalty: float) -> Vector:
    """Return the theta with the least MSE + penalty * sum(abs(theta[1:]))."""
    X, y = as_penalized(X, y, penalty)
    mean = X[:, 1:].mean(axis=0)
    Z = X[:, 1:] - mean  # centred features let the intercept wait until the end
    zz, zy = Z.T @ Z / len(y), Z.T @ (y - y.mean()) / len(y)
    slopes, tolerance = np.zeros(len(mean)), 1e-10 * y.std() / Z.std(axis=0)
    for _ in range(50_000):
        before = slopes.copy()
        for j, row in enumerate(zz):
            slopes[j] = 0  # so that rho sees what the other features leave unexplained
            rho = zy[j] - row @ slopes
            slopes[j] = soft_threshold(rho, penalty / 2) / row[j]
        if (np.abs(slopes - before) <= tolerance).all():
            return np.append(y.mean() - mean @ slopes, slopes)
    raise ValueError("The lasso has not converged: raise the penalty, or use ridge.")
