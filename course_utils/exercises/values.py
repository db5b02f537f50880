"""Compare and describe results, in whichever container the learner put them."""

from typing import Any

import numpy as np


def as_parts(value: Any, like: Any) -> list[np.ndarray] | None:
    """Return a result as float arrays, one per item if `like` is a tuple, or None."""
    try:
        items = list(value) if isinstance(like, tuple) else [value]
        if any(item is None or np.asarray(item).dtype.kind in "USc" for item in items):
            return None
        return [np.asarray(item, dtype=float) for item in items]
    except Exception:  # the learner's object may fail in any way
        return None


def agree(value: Any, truth: Any, tolerance: float = 1e-6) -> bool:
    """Tell whether a result has the shape and, to within rounding, the true values."""
    ours, theirs = as_parts(value, like=truth), as_parts(truth, like=truth)
    if ours is None or theirs is None or len(ours) != len(theirs):
        return False
    return all(
        a.shape == b.shape and np.allclose(a, b, tolerance, 1e-9, equal_nan=True)
        for a, b in zip(ours, theirs)
    )


def shapes(value: Any, like: Any) -> str:
    """Describe the form of a result, such as "a number and shape (3,)"."""
    parts = as_parts(value, like) or as_parts(value, None) or as_parts(value, ())
    if parts is None:
        return f"type {type(value).__name__}"
    return " and ".join(f"shape {p.shape}" if p.ndim else "a number" for p in parts)


def written(prefix: str, value: Any) -> str:
    """Return the prefix and the value, rounded and cut to a readable length."""
    try:
        text = _text(value)
    except Exception:  # the learner's object may fail in any way
        text = f"<{type(value).__name__}>"
    text = text if len(text) <= 600 else text[:600] + " ..."
    return prefix + text.replace("\n", "\n" + " " * len(prefix))


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_text, value))
    if isinstance(value, float | np.number):
        return f"{value:z.6g}"
    if isinstance(value, np.ndarray):
        digits: Any = {"float_kind": _text}
        return np.array2string(value, separator=", ", threshold=40, formatter=digits)
    if name := getattr(value, "__name__", None):
        return str(name)
    return str(value) if isinstance(value, BaseException) else repr(value)
