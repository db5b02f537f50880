"""The likelihood of a fit under Gaussian noise (lesson 01)."""

import numpy as np

from .guards import Vector, as_numbers, as_vectors, require_positive


def gaussian_density(residual: Vector, sigma: float) -> Vector:
    """Return the height of the bell curve of width sigma at each residual."""
    residual = as_numbers("residual", residual)
    require_positive("sigma", sigma)
    peak = 1 / (np.sqrt(2 * np.pi) * sigma)
    return peak * np.exp(-(residual**2) / (2 * sigma**2))


def log_likelihood(y: Vector, y_hat: Vector, sigma: float) -> float:
    """Return the log of the density of y, if y is y_hat plus Gaussian noise."""
    y, y_hat = as_vectors(y=y, y_hat=y_hat)
    require_positive("sigma", sigma)
    constant = -len(y) * np.log(np.sqrt(2 * np.pi) * sigma)
    rss = np.sum((y - y_hat) ** 2)
    return float(constant - rss / (2 * sigma**2))
