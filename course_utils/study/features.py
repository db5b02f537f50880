"""Turn rows into a matrix of features, and find those that repeat the others."""

import numpy as np
import pandas as pd

from ..algorithms import Matrix, Vector
from .columns import Column, in_use


def feature_names(plan: list[Column]) -> list[str]:
    """Return a name for each column that `encode` makes."""
    names = []
    for column in in_use(plan):
        unit = " (years)" if column.kind == "date" else ""
        indicators = [f"{column.name} = {level}" for level in column.levels[1:]]
        names += indicators or [column.name + unit]
    return names


def encode(rows: pd.DataFrame, plan: list[Column]) -> Matrix:
    """Return numbers and indicator columns. A missing number is left as NaN."""
    parts = []
    for column in in_use(plan):
        values = column.read(rows)
        indicated = np.arange(1, len(column.levels))[:, None]
        parts.append(values == indicated if column.levels else values)
    # A fold can lose the only usable column. Zeros make every model the baseline.
    return np.vstack(parts or [np.zeros(len(rows))], dtype=float).T


def independent_columns(Z: Matrix) -> list[int]:
    """Return the standardized columns that are no combination of earlier ones."""
    R = np.asarray(np.linalg.qr(Z, mode="r"))  # the same geometry, in fewer rows
    basis, kept = np.empty((len(R), 0)), []
    for j, column in enumerate(R.T):
        for _ in range(2):  # the second pass removes what rounding left of the first
            column = column - basis @ (basis.T @ column)
        if (length := np.linalg.norm(column)) > 1e-7 * np.sqrt(len(Z)):
            basis = np.column_stack([basis, column / length])
            kept.append(j)
    return kept


def variance_inflation(Z: Matrix) -> Vector:
    """Return the variance inflation factors of independent, standardized columns."""
    return len(Z) * np.sum(np.linalg.inv(np.linalg.qr(Z, mode="r")) ** 2, axis=1)
