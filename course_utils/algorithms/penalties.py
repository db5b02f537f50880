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
    C, c = Z.T @ Z / len(y), Z.T @ (y - y.mean()) / len(y)  # covariances
    slopes, tolerance = np.zeros(len(c)), 1e-10 * y.std() / Z.std(axis=0)
    for sweep in range(1, 5000):
        before = slopes.copy()
        for j in range(len(c)):
            slopes[j] = 0  # so that C[j] @ slopes counts only the other features
            slopes[j] = soft_threshold(c[j] - C[j] @ slopes, penalty / 2) / C[j, j]
        if (np.abs(slopes - before) <= tolerance).all():
            return np.append(y.mean() - mean @ slopes, slopes)
        if sweep % 20 == 0:  # a shortcut, for when collinear features slow us down
            slopes[:] = slide_along_valley(slopes, C, c, penalty)
    raise ValueError("The lasso has not converged: raise the penalty, or use ridge.")


def slide_along_valley(slopes: Vector, C: Matrix, c: Vector, penalty: float) -> Vector:
    """Lower the lasso's loss by moving all the slopes that are not zero at once.

    One slope at a time, a narrow valley can take millions of sweeps. But while no slope
    changes sign the loss is a quadratic bowl, and one solve finds its bottom. Head
    there; if a slope reaches zero on the way, leave it at zero and aim again.
    """
    slopes = slopes.copy()
    while (moving := np.flatnonzero(slopes)).size:
        start, bowl = slopes[moving], C[np.ix_(moving, moving)]
        downhill = c[moving] - bowl @ start - penalty / 2 * np.sign(start)
        # The raised diagonal keeps this solvable when the features are dependent.
        step = np.linalg.solve(bowl + 1e-13 * np.diag(bowl.diagonal()), downhill)
        overshoot = -step / start  # above 1 for a slope that would change sign
        slopes[moving] += step / max(overshoot.max(), 1)
        if overshoot.max() <= 1:
            break
        slopes[moving[overshoot.argmax()]] = 0
    return slopes
