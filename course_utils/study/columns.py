"""Decide what to do with each column, from the rows that a model may learn from."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from ..algorithms import Vector
from .dates import as_years, date_formats

MISSING, OTHER = "(missing)", "(other)"
MOST_LEVELS = 30

# These are matched against a name's lower-case words, joined by spaces.
_CODE = re.compile(
    r"^id\b|\b(id|uuid|code|zip|zipcode|postcode)$|(编号|編號|代码|代碼|邮编|学号|學號)$"
)
_SERIAL = re.compile(r"\b(no|nr|number|key|serial)$|^(index|idx|row)$|[号號]$")
_MEASURE = re.compile(
    r"\b(year|month|week|day|hour|time|age)s?\b|^[xt]$|[年月周週日天]"
)
_COUNTER = "identifier: it counts the rows"


@dataclass(frozen=True)
class Column:
    """What is to be done with one column, and why."""

    name: str
    kind: Literal["number", "date", "category", "set aside"]
    note: str = ""
    levels: tuple[str, ...] = ()  # of a category; the first is the reference
    date_format: str = ""
    missing: int = 0
    r2: float = 0.0  # of the target from this column alone

    def read(self, rows: pd.DataFrame) -> Vector:
        """Return the column's numbers, its dates in years, or its levels' positions."""
        if self.kind == "number":
            x = rows[self.name].to_numpy(float)
            return np.where(np.isfinite(x), x, np.nan)  # such as a log of zero
        codes, distinct = pd.factorize(rows[self.name], use_na_sentinel=False)
        words = as_words(pd.Series(distinct))  # each is read once, however common
        if self.kind == "date":
            return as_years(words, self.date_format)[codes]
        positions = pd.Index(self.levels).get_indexer(words.fillna(MISSING))
        fallback = self.levels.index(OTHER) if OTHER in self.levels else 0
        return np.where(positions < 0, fallback, positions).astype(float)[codes]


def plan_columns(rows: pd.DataFrame, target: str) -> list[Column]:
    """Return a decision for every column but the target."""
    y = rows[target].to_numpy(float)
    plan = [_classify(rows[name]) for name in rows if name != target]
    if len(plan) == 1 and plan[0].note == _COUNTER:  # then it is the x of a series
        plan = [Column(plan[0].name, "number", "CHECK: it counts the rows")]
    alone = len(in_use(plan)) == 1
    return [_against_target(column, rows, y, alone) for column in plan]


def in_use(plan: list[Column]) -> list[Column]:
    """Return the columns that are not set aside."""
    return [column for column in plan if column.kind != "set aside"]


def as_words(values: pd.Series) -> pd.Series:
    """Return the values as text, leaving the missing ones missing."""
    words = values.astype(str).where(values.notna())
    return words.str.removesuffix(".0") if is_numeric_dtype(values) else words


def wild_value(x: Vector) -> str:
    """Return a warning if a value is far from the rest, as a typo or a -999 is."""
    distinct = np.unique(x[np.isfinite(x)])
    if len(distinct) < 6:
        return ""
    trim = len(distinct) // 10 + 1
    low, high = distinct[trim], distinct[-1 - trim]
    beyond = np.maximum(low - distinct, distinct - high)
    if beyond.max() <= 10 * (high - low):
        return ""
    return f"CHECK: {distinct[beyond.argmax()]:.10g} is far from the other values"


def _classify(values: pd.Series) -> Column:
    name, known, distinct = str(values.name), values.count(), values.nunique()
    if known == 0:
        column = Column(name, "set aside", "empty")
    elif distinct == 1 and known == len(values):
        column = Column(name, "set aside", "constant")
    elif is_numeric_dtype(values) and distinct > 1:
        column = _number(values)
    else:
        column = _date(values) or _category(values)
    if column.kind == "number":
        column = _noting(column, wild_value(values.to_numpy(float)))
    return replace(column, missing=int(len(values) - known))


def _noting(column: Column, note: str) -> Column:
    return replace(column, note="; ".join(filter(None, [column.note, note])))


def _number(values: pd.Series) -> Column:
    name, known = str(values.name), values.dropna()
    x = known.to_numpy(float)
    if not 1e-100 < np.abs(x).max() < 1e100:
        return Column(name, "set aside", "infinite, or too large or small to square")
    if (x % 1).any():
        return Column(name, "number")
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).strip().lower()
    if _CODE.search(spaced):
        return _category(values)
    if x.min() >= 1800_01_01 and x.max() <= 2099_12_31 and (date := _date(values)):
        return date
    if not known.is_unique or len(x) < 10:
        return Column(name, "number")
    if _SERIAL.search(spaced):
        return Column(name, "set aside", "identifier, going by its name")
    if _MEASURE.search(spaced):
        return Column(name, "number")
    starts = x - known.index.to_numpy()  # the index is the row's place in the file
    if np.ptp(starts) == 0 and starts[0] % 1000 in (0, 1) and starts[0] // 1000 != 2:
        return Column(name, "set aside", _COUNTER)
    if np.ptp(x) < 2 * len(x):
        return Column(name, "number", "CHECK: nearly consecutive; an identifier?")
    return Column(name, "number")


def _date(values: pd.Series) -> Column | None:
    name = str(values.name)
    formats = date_formats(as_words(values.drop_duplicates()))
    if not formats:
        return None
    if len(formats) > 1 and "%m" in formats[0]:
        return Column(name, "set aside", "dates: day or month first? Write 2024-01-31")
    column = Column(name, "date", "counted in years", date_format=formats[0])
    years = column.read(values.to_frame())
    if np.nanmin(years) == np.nanmax(years):
        return Column(name, "set aside", "constant: all on one day")
    if unread := np.isnan(years).sum() - values.isna().sum():
        return replace(column, note=f"{column.note}; {unread:,} unreadable, so missing")
    return column


def _category(values: pd.Series) -> Column:
    name, counts = str(values.name), values.value_counts(dropna=False)
    known = counts[counts.index.notna()]
    if len(known) > max(known.sum() / 2, 2):
        text = known.index[pd.to_numeric(known.index, errors="coerce").isna()]
        if 0 < len(text) < len(known) / 2:
            doubt = f"CHECK: numbers mixed with text; correct cells like {text[0]!r}"
            return Column(name, "set aside", doubt)
        return Column(name, "set aside", "identifier or free text: most values differ")
    words = as_words(pd.Series(counts.index)).fillna(MISSING).to_numpy()
    counts = counts.groupby(words).sum().sort_values(ascending=False, kind="stable")
    fewest = 5 if len(values) >= 100 else 3
    levels = list(counts.index[counts >= fewest][:MOST_LEVELS])
    rare = counts.iloc[len(levels) :]
    if rare.sum() >= fewest and OTHER not in levels:
        levels.append(OTHER)
    if len(levels) < 2:
        return Column(name, "set aside", f"no two levels have {fewest} rows each")
    note = f"{len(levels)} levels, reference {levels[0]!r}"
    if len(rare):
        home = OTHER if OTHER in levels else "the reference"
        note += f"; {len(rare):,} rare level(s) joined {home}"
    return Column(name, "category", note, tuple(levels))


def _against_target(
    column: Column, rows: pd.DataFrame, y: Vector, alone: bool
) -> Column:
    """Measure how much a column tells by itself, and catch one that tells too much."""
    if column.kind == "set aside":
        return column
    x = column.read(rows)
    x, y = x[np.isfinite(x)], y[np.isfinite(x)]
    if len(y) < 10 or np.ptp(y) == 0:
        return column
    dy = y - y.mean()
    if column.kind == "category":
        fitted = pd.Series(dy).groupby(x).transform("mean").to_numpy()
    else:
        dx = x - x.mean()
        fitted = dx * (dx @ dy / (dx @ dx))
    r2 = float(1 - np.sum((dy - fitted) ** 2) / (dy @ dy))
    if r2 > 1 - 1e-9 and not alone:
        return replace(
            column, kind="set aside", note="a copy of the target, in some unit"
        )
    if r2 > 0.98 or (len(y) >= 20 and not column.levels and _same_order(x, y)):
        column = _noting(column, "CHECK: follows the target closely; computed from it?")
    return replace(column, r2=r2)


def _same_order(x: Vector, y: Vector) -> bool:
    """Tell whether x always rises with y, or always falls, as log(y) or 1 / y does."""
    order = np.argsort(y)
    steps = np.diff(x[order])[np.diff(y[order]) > 0]
    return len(steps) >= 10 and bool((steps > 0).all() or (steps < 0).all())
