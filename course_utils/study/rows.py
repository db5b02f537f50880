"""Check the target, and find the rows that a model can learn from."""

from difflib import get_close_matches

import pandas as pd
from pandas.api.types import is_numeric_dtype

FEWEST_ROWS, MOST_ROWS = 20, 1_000_000


def row_status(table: pd.DataFrame, target: str) -> pd.Series:
    """Call each row "usable", "no target" or "duplicate".

    Raise a ValueError that says what to do if the table cannot support a study.
    """
    _require_numeric(table, target)
    if len(table) > MOST_ROWS:
        raise ValueError(
            f"The table has {len(table):,} rows, and the limit is {MOST_ROWS:,}. "
            "Save fewer rows, or see lesson 12, which fits a model block by block."
        )
    status = pd.Series("usable", table.index).mask(table[target].isna(), "no target")
    known = table[status == "usable"]
    if known[target].nunique() == 1 and len(known) > 1:
        raise ValueError(
            f"The target {target!r} is constant, so there is nothing to predict. "
            + _choices(table)
        )
    repeated = known.duplicated()
    if repeated.any() and not _repeats_by_chance(known[~repeated], target):
        status[known.index[repeated]] = "duplicate"
    if (usable := (status == "usable").sum()) < FEWEST_ROWS:
        raise ValueError(
            f"Too few rows: {usable} have a value of {target!r} and are not "
            f"duplicates. Holding rows out takes at least {FEWEST_ROWS}. Add rows, "
            "or fit one line to them all as in lesson 02."
        )
    return status


def describe_rows(table: pd.DataFrame, target: str, status: pd.Series) -> str:
    """Say how the file was read, and what becomes of its rows."""
    usable = table[status == "usable"]
    lines = list(table.attrs.get("notes", []))
    lines.append(f"{len(usable):,} of {len(table):,} rows are usable.")
    if count := (status == "no target").sum():
        lines.append(f"{count:,} with no target: set aside, and predicted at the end.")
    if count := (status == "duplicate").sum():
        lines.append(f"{count:,} duplicate(s) of an earlier row: set aside.")
    elif count := usable.duplicated().sum():
        lines.append(
            f"{count:,} duplicate(s) kept: the values are so coarse that rows "
            "can match by chance."
        )
    else:
        lines.append("No row is a duplicate.")
    if usable[target].nunique() == 2:
        lines.append(
            f"{target!r} has two values: logistic regression may suit it more."
        )
    return "\n".join(lines)


def _repeats_by_chance(distinct: pd.DataFrame, target: str) -> bool:
    """Tell whether different rows often share all their features, as in a survey."""
    features = distinct.drop(columns=target)
    return features.empty or bool(features.duplicated().mean() > 0.1)


def _require_numeric(table: pd.DataFrame, target: str) -> None:
    if not isinstance(target, str) or target not in table:
        close = get_close_matches(str(target), list(table), n=1)
        guess = f"Did you mean {close[0]!r}? " if close else ""
        raise ValueError(f"No column is called {target!r}. {guess}{_choices(table)}")
    if table[target].isna().all():
        raise ValueError(f"The target {target!r} is empty. {_choices(table)}")
    if not is_numeric_dtype(table[target]):
        why = [f"{n} " for n in table.attrs.get("notes", []) if f"Kept {target!r}" in n]
        raise ValueError(
            f"The target {target!r} is not numeric, and regression predicts a number. "
            f"{''.join(why)}{_choices(table)}"
        )
    if not 1e-50 < table[target].abs().max() < 1e50 and table[target].any():
        raise ValueError(
            f"The values of {target!r} are too large or too small to compute with. "
            "Express them in other units."
        )


def _choices(table: pd.DataFrame) -> str:
    names = [n for n in table if is_numeric_dtype(table[n]) and table[n].nunique() > 1]
    if not names:
        return f"No column holds numbers that vary. The columns are {list(table)}."
    return f"Choose the target from {names}."
