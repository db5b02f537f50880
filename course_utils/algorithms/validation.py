"""k-fold cross-validation (lesson 09)."""

from collections.abc import Callable

import numpy as np

from .guards import Matrix, Vector, as_design, require_count
from .metrics import mse


def k_folds(n: int, k: int, seed: int = 0) -> list[np.ndarray]:
    """Shuffle the row numbers 0 ... n - 1 and cut them into k folds."""
    require_count("k", k, least=2, most=n)
    return np.array_split(np.random.RandomState(seed).permutation(n), k)


def cross_validate(
    fit: Callable, X: Matrix, y: Vector, k: int, seed: int = 0
) -> Vector:
    """Return each fold's MSE under the theta that fit(X, y) finds without that fold."""
    X, y = as_design(X, y)
    errors = []
    for fold in k_folds(len(y), k, seed):
        theta = fit(np.delete(X, fold, axis=0), np.delete(y, fold))
        errors.append(mse(y[fold], X[fold] @ theta))
    return np.array(errors)
