"""Recognize dates, and turn them into years, so that 1 July 2020 is about 2020.5."""

import numpy as np
import pandas as pd

from ..algorithms import Vector

_FORMATS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%Y年%m月%d日"),
    *("%Y-%m", "%Y/%m", "%Y年%m月", "%d.%m.%Y"),
    *("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d/%m/%y", "%m/%d/%y"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y"),
]
_LIKELY = r"(?:18|19|20)\d\d|\d[-/]\w+[-/]\d\d"
_TIME = r"[ T]\d\d?:\d\d.*$"


def date_formats(words: pd.Series) -> list[str]:
    """Return the formats that read the most of these words, if nearly all."""
    known = words.dropna()
    sample = known.iloc[:: len(known) // 500 + 1]
    if not sample.str.contains(_LIKELY).mean() >= 0.9:
        return []
    shares = {form: np.isfinite(as_years(sample, form)).mean() for form in _FORMATS}
    best = max(0.9, *shares.values())
    return [form for form, share in shares.items() if share == best]


def as_years(words: pd.Series, form: str) -> Vector:
    """Read dates, without their time of day. What is not a date becomes NaN."""
    days = words.str.replace(_TIME, "", regex=True)
    if form == "%Y%m%d":  # which would otherwise read 201911 as 1 January 2019
        days = days.where(days.str.len() == 8)
    dates = pd.to_datetime(days, format=form, errors="coerce")
    return (dates.dt.year + (dates.dt.day_of_year - 1) / 366).to_numpy(float)
