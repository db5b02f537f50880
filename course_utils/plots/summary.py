"""A figure's data in words and rounded numbers.

nbval ignores pictures but compares text, so this is how a changed figure fails a test.
"""

from collections.abc import Iterable

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text


def parts(ax: Axes) -> list[Artist]:
    """Return what has been drawn on the axes, without their frame, ticks and labels."""
    return [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.texts]


def describe_figure(fig: Figure, numbers: bool) -> list[str]:
    """Return the title, then each panel's labels and parts, a line for each."""
    lines = [fig.get_suptitle()]
    for ax in fig.axes:
        lines.append(
            f"{ax.get_title()} [{ax.get_xlabel()} | {ax.get_ylabel()}]".strip()
        )
        lines += describe_parts(parts(ax)) if numbers else []
    return lines


def describe_parts(artists: Iterable[Artist]) -> list[str]:
    """Return a line for each part: its name, and where its points lie."""
    lines = []
    for artist in artists:
        label = str(artist.get_label() or "_")
        name = type(artist).__name__ if label.startswith("_") else label
        lines.append(f"  {name}: {_content(artist)}")
    return lines


def _content(artist: Artist) -> str:
    if isinstance(artist, Text):
        return artist.get_text()
    if isinstance(artist, AxesImage):
        return _spread(np.ravel(np.asarray(artist.get_array())))
    points = np.asarray(_points(artist), dtype=float)
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) == 0:
        return "empty"
    if isinstance(artist, ContourSet):  # how many points trace it varies by version
        low, high = points.min(axis=0), points.max(axis=0)
        extent = _rounded([low[0], high[0]]), _rounded([low[1], high[1]])
        return f"levels {_rounded(list(artist.levels))}, x {extent[0]}, y {extent[1]}"
    return f"x {_spread(points[:, 0])}; y {_spread(points[:, 1])}"


def _points(artist: Artist) -> np.typing.ArrayLike:
    if isinstance(artist, Line2D):
        return artist.get_xydata()
    if isinstance(artist, Patch):
        return artist.get_patch_transform().transform(artist.get_path().vertices)
    if isinstance(artist, PathCollection):
        return artist.get_offsets()
    paths = artist.get_paths() if isinstance(artist, Collection) else []
    return np.vstack([np.empty((0, 2)), *(path.vertices for path in paths)])


def _spread(values: np.ndarray) -> str:
    first, low, mean, high = _rounded(
        [values[0], values.min(), values.mean(), values.max()]
    ).split()
    return low if low == high else f"{low} to {high}, first {first}, mean {mean}"


def _rounded(values: np.typing.ArrayLike) -> str:
    """Round to three digits, in a way that rounding error cannot tip.

    The nudge moves exact ties, such as 0.1235, off the boundary between two results.
    """
    values = np.array(values, dtype=float)
    values[np.abs(values) < 1e-9 * max(np.abs(values).max(), 1)] = 0
    return " ".join(f"{value * (1 + 1.23e-6):z.3g}" for value in values)
