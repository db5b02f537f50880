"""Say what was done, in plain text: a notebook would typeset dollar signs in HTML."""

import math
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from .columns import MISSING, OTHER, Column, as_words, in_use, wild_value
from .features import feature_names

MOST_FEATURES, MOST_CELLS = 2_000, 40_000_000


def number(value: float) -> str:
    """Write four significant digits, with an exponent only at extreme sizes."""
    if not 1e-4 <= abs(value) < 1e12:
        return f"{value:z.4g}"
    return f"{value:,.{max(0, 3 - math.floor(math.log10(abs(value))))}f}"


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print aligned columns, with numbers to the right and text to the left."""
    lines = [list(header)] + [
        [number(cell) if isinstance(cell, float) else str(cell) for cell in row]
        for row in rows
    ]
    widths = [min(max(map(_width, column)), 40) for column in zip(*lines)]
    for line in lines:
        cells = []
        for text, width, first in zip(line, widths, rows[0]):
            gap = " " * (width - _width(text))
            cells.append(text + gap if isinstance(first, str) else gap + text)
        print("  ".join(cells).rstrip())


def check_plan(plan: list[Column], rows: pd.DataFrame, target: str) -> None:
    """Print what is done with each column, and stop if no study can follow."""
    if plan:
        lines = [(c.name, c.kind, c.missing, c.note) for c in plan]
        print_table(["column", "used as", "missing", "note"], lines)
    if doubt := wild_value(rows[target].to_numpy(float)):
        print(f"{doubt} of the target.")
    count = len(feature_names(plan))
    if rows[target].nunique() == 1:
        raise ValueError(
            f"The target {target!r} is constant in the training rows, so there is "
            "nothing to learn. Add rows in which it differs."
        )
    if count == 0:
        reasons = "".join(f"{column.name!r}: {column.note}. " for column in plan)
        raise ValueError(
            f"There is no usable feature to predict {target!r} from. {reasons}"
            "Add a column of numbers, of dates, or of a few repeated words."
        )
    if count > MOST_FEATURES or count * len(rows) > MOST_CELLS:
        raise ValueError(
            f"{len(rows):,} training rows of {count:,} features are too much: the "
            f"limits are {MOST_FEATURES:,} features and {MOST_CELLS:,} values. "
            "Drop some columns or rows, or see lesson 12."
        )


def surprises(plan: list[Column], train: pd.DataFrame, test: pd.DataFrame) -> list[str]:
    """Say what the test rows hold that the training rows did not, and what is done."""
    lines = []
    for column in in_use(plan):
        name = column.name
        if column.levels:
            old, new = (as_words(rows[name]).fillna(MISSING) for rows in (train, test))
            home = OTHER if OTHER in column.levels else column.levels[0]
            count = (~new.isin(old)).sum()
            news = f"have a level unseen in training, taken as {home!r}"
        else:
            count = np.isnan(column.read(test)).sum()
            news = "are missing, filled with the training median"
        if count:
            lines.append(f"{name!r}: {count:,} test row(s) {news}.")
    return lines


@contextmanager
def noting_unfinished_fits() -> Iterator[None]:
    """Replace scikit-learn's many warnings about convergence with one sentence."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        yield
    for other in caught:
        if other.category is not ConvergenceWarning:
            warnings.warn(other.message, stacklevel=3)
    if any(each.category is ConvergenceWarning for each in caught):
        print("Some lasso fits ran out of steps, and are used as they stand.")


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
