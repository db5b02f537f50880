"""Least squares, solved exactly (lessons 02, 03 and 12)."""

import numpy as np

from .guards import Matrix, Vector, as_line_data, as_solvable, as_well_conditioned


def fit_line(x: Vector, y: Vector) -> tuple[float, float]:
    """Return the intercept and the slope of the line with the least MSE."""
    x, y = as_line_data(x, y)
    dx, dy = x - x.mean(), y - y.mean()
    slope = np.sum(dx * dy) / np.sum(dx**2)
    intercept = y.mean() - slope * x.mean()
    return float(intercept), float(slope)


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """Return the theta that solves X.T @ X @ theta = X.T @ y."""
    X, y = as_well_conditioned(X, y)
    return np.linalg.solve(X.T @ X, X.T @ y)


def least_squares(X: Matrix, y: Vector) -> Vector:
    """Return the theta with the least MSE, without ever forming X.T @ X."""
    X, y = as_solvable(X, y)
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ y)
