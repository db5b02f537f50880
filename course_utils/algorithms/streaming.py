"""Least squares in one pass, from summaries that can be merged (lesson 12)."""

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np

from .guards import Matrix, Vector, as_design, require_ones_first

# The number of rows, the column means, and the sums of products about those means.
Summary = tuple[int, Vector, Matrix]

PIECE_ROWS = 4096  # small enough to stay in the processor's cache


def summarize(X: Matrix, y: Vector) -> Summary:
    """Return the count, the means and the centred sums of products; y comes last."""
    table = np.column_stack([X[:, 1:], y])
    mean = np.ones(len(y)) @ table / len(y)  # a quick table.mean(axis=0)
    table -= mean
    return len(y), mean, table.T @ table


def merge(first: Summary, second: Summary) -> Summary:
    """Return the summary of two sets of rows together."""
    (n_a, mean_a, sums_a), (n_b, mean_b, sums_b) = first, second
    n, gap = n_a + n_b, mean_b - mean_a
    sums = sums_a + sums_b + np.outer(gap, gap) * (n_a * n_b / n)
    return n, mean_a + gap * (n_b / n), sums


def streaming_least_squares(blocks: Iterable[tuple[Matrix, Vector]]) -> Vector:
    """Return the least-squares theta from one pass over blocks of (X, y)."""
    summaries = (summarize(X, y) for X, y in checked_pieces(blocks))
    _, mean, sums = as_accurate(reduce(merge, summaries))
    slopes = np.linalg.solve(sums[:-1, :-1], sums[:-1, -1])
    return np.append(mean[-1] - mean[:-1] @ slopes, slopes)


def checked_pieces(
    blocks: Iterable[tuple[Matrix, Vector]],
) -> Iterator[tuple[Matrix, Vector]]:
    """Yield the rows of the blocks in small pieces, refusing a bad block by number."""
    columns = 0
    for number, block in enumerate(blocks):
        try:
            if not isinstance(block, tuple | list) or len(block) != 2:
                raise ValueError("it must be a pair (X, y). For one, pass [(X, y)].")
            if np.shape(block[0])[:1] == np.shape(block[1])[:1] == (0,):
                continue
            X, y = as_design(*block)
            require_ones_first(X)
            columns = columns or X.shape[1]
            if X.shape[1] != columns:
                raise ValueError(f"X has {X.shape[1]} columns, after {columns} before.")
        except ValueError as error:
            raise ValueError(f"Block {number}: {error}") from None
        for first in range(0, len(y), PIECE_ROWS):
            yield X[first : first + PIECE_ROWS], y[first : first + PIECE_ROWS]
    if not columns:
        raise ValueError("blocks is empty. A generator can be used only once.")


def as_accurate(summary: Summary) -> Summary:
    """Return the summary, if the slopes can be had from it to about eight digits."""
    n, mean, sums = summary
    if n < len(mean):
        raise ValueError(f"Too few rows: {n} cannot settle {len(mean)} coefficients.")
    lengths = np.sqrt(sums.diagonal()[:-1])
    constant = (lengths <= 1e-9 * np.sqrt(n) * np.abs(mean[:-1])).any()
    if constant or (
        len(lengths)
        and np.linalg.cond(sums[:-1, :-1] / np.outer(lengths, lengths)) > 1e7
    ):
        raise ValueError(
            "The columns of X are dependent, or so nearly that sums of their products "
            "would lose accuracy. Use least_squares, or remove a redundant column."
        )
    return summary
