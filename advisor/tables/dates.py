"""Dates as people spell them, read as days since 1970."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from advisor.tables.column import Floats
from advisor.tables.numerals import matches, number_text

_SHAPE = (
    r"(\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}|\d{4}-\d\d|\d{1,2}[-/ .]*\pL{3,9}[-/ .,]*\d{2,4}"
    r"|\pL{3,9}[- ](\d{1,2},? )?\d{4})([T ]\d{1,2}:\d\d.*)?"
)
_YEARS = ("%Y", "%y")
_CLEAR = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y-%m", "%d. %m. %Y"),
    *(f"%d.%m.{year}" for year in _YEARS),
    *(f"%d{gap}{month}{gap}{year}" for gap in ("-", " ", "/", "") for month in ("%b", "%B") for year in _YEARS),
    *(f"{month}{rest}" for month in ("%b", "%B") for rest in (" %d, %Y", " %d %Y", " %Y", "-%Y")),
)
_DAY_FIRST = tuple(f"%d{gap}%m{gap}{year}" for gap in "/-" for year in _YEARS)
_MONTH_FIRST = tuple(f"%m{gap}%d{gap}{year}" for gap in "/-" for year in _YEARS)
_TIMES = (" %H:%M:%S", " %H:%M", "T%H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_EPOCH = pd.Timestamp("1970-01-01").as_unit("us")
_DAY = pd.Timedelta(days=1).as_unit("us")
_MOST_SPELLINGS = 8
SERIAL, SERIAL_OF_1970 = "spreadsheet day number", 25_569


@dataclass(frozen=True)
class Dates:
    days: Floats  # NaN where the text is not a date
    spelling: str = ""  # the strftime format of most of them
    doubt: str = ""  # a text whose day and month could be either way round


def to_days(moments: Any) -> Floats:
    """A zoned time counts by its own clock, so that daily readings stay one day apart."""
    return np.asarray((pd.DatetimeIndex(moments).tz_localize(None).as_unit("us") - _EPOCH) / _DAY, dtype=np.float64)


def from_days(days: Floats) -> pd.DatetimeIndex:
    return pd.DatetimeIndex(np.round(days * 86_400_000).astype(np.int64).astype("datetime64[ms]"))


def dates_in_numbers(numbers: Floats) -> Dates | None:
    """20240131, or the day numbers that a spreadsheet shows when a date loses its format (1927 to 2064)."""
    known = numbers[~np.isnan(numbers)]
    if len(known) and known.min() >= 10_000 and known.max() <= 60_000:
        return Dates(numbers - SERIAL_OF_1970, SERIAL)
    if len(known) and known.min() >= 1800_00_00 and known.max() < 2200_00_00:
        days = to_days(_parse(pd.Series(numbers).map(number_text), "%Y%m%d"))
        return Dates(days, "%Y%m%d") if np.isfinite(days).sum() == len(known) else None
    return None


def could_be_day_numbers(numbers: Floats) -> bool:
    """Whole numbers that a spreadsheet would show as dates from 1995 to 2035, and that are not round amounts."""
    in_range = len(numbers) > 5 and bool(((numbers >= 34_700) & (numbers <= 49_700)).all())
    return in_range and not (numbers % 1).any() and bool((numbers % 10).any())


def read_dates(texts: pa.Array) -> Dates | None:
    """Read a column's distinct texts, or return None if most are not dates."""
    if len(texts) > 12 and matches(texts, r"\d{4}[- ]?Q[1-4]").all():  # fewer quarters may be meant as categories
        names = texts.to_pylist()
        return Dates(to_days([f"{name[:4]}-{3 * int(name[-1]) - 2:02}-01" for name in names]), f"%Y{names[0][4:-1]}%q")
    shaped = matches(texts, _SHAPE)
    if shaped.sum() <= len(texts) / 2:
        return None
    series = pd.Series(texts.to_pandas()).where(shaped)
    if matches(texts, r"\d{4}-\d\d").all() and all(int(text[5:]) == (int(text[:4]) + 1) % 100 for text in series):
        return None  # school or tax years, such as 2009-10
    day_first, month_first = _read(series, (*_CLEAR, *_DAY_FIRST)), _read(series, (*_CLEAR, *_MONTH_FIRST))
    by_day, by_month = np.isfinite(day_first.days), np.isfinite(month_first.days)
    if (by_day | by_month).sum() <= len(texts) / 2:
        return None
    differing = np.flatnonzero(by_day & by_month & (day_first.days != month_first.days))
    if len(differing) and (by_day & ~by_month).any() == (by_month & ~by_day).any():
        return Dates(day_first.days, doubt=str(series.iloc[differing[0]]))
    return day_first if by_day.sum() >= by_month.sum() else month_first


def _read(texts: "pd.Series[Any]", formats: tuple[str, ...]) -> Dates:
    """Take the format of the first text still unread, and read all that share it."""
    days, unread = np.full(len(texts), np.nan), texts.dropna()
    used: dict[str, int] = {}
    for _ in range(_MOST_SPELLINGS):
        if unread.empty:
            break
        # A few texts spread over the column, since any one of them may be a slip.
        probe = unread.iloc[:: max(len(unread) // 10, 1)]
        times = ("", *_TIMES) if probe.str.contains(":").any() else ("",)
        candidates = (*(date + time for time in times for date in formats), "ISO8601")
        spelling = next((each for each in candidates if _parse(probe, each).notna().any()), None)
        if spelling is None:
            break
        moments = _parse(unread, spelling).dropna()
        days[moments.index] = to_days(moments)
        used[spelling] = len(moments)
        unread = unread.drop(moments.index)
    commonest = max(used, key=lambda spelling: used[spelling], default="")
    return Dates(days, commonest.replace("ISO8601", "%Y-%m-%dT%H:%M:%S"))


def _parse(texts: "pd.Series[Any]", spelling: str) -> "pd.Series[Any]":
    if spelling == "ISO8601":
        texts = texts.where(texts.str.match(r"\d{4}-"))
    return pd.to_datetime(texts, format=spelling, errors="coerce", utc=True)
