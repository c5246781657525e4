"""Dates as people write them: 31-Jul-18, 1.3.2024, le 1er mars 1789, Wed Oct 10 20:19:24 +0000 2018.

A million moments fall on few days and at no more than 86,400 times of day, so each value is cut where its clock starts,
and the distinct halves are read apart. A time stays as its writer's clock showed it, whatever the zone.
"""

import datetime
import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.messageformat import MessageFormat
from numpy.typing import NDArray

from lm import progress
from lm.strings import as_series, as_strings, matching, utf8_buffer, utf8_strings

Moments = NDArray[np.datetime64]
MOMENT = "datetime64[us]"

_LANGUAGES = "en fr de de_AT es it pt nl ca sv da nb fi pl cs ro hu ru uk el tr"
_CLOCK_LANGUAGES = f"{_LANGUAGES} es_MX pt_PT ar fa ur he hi bn mr gu ta te ml kn th vi id ms sw af zh zh_TW ja ko"
_FILLERS = "t st nd rd th er o of the at le a de del d den am um kl r г года"
_TOKEN = re.compile(r"[^\W\d_]+|[^\s,./'’-][0-9]*")
# Days once their words are gone. M marks a month that was named.
_FULL = ("%Y %m %d", "%d M%m %Y", "M%m %d %Y", "%Y M%m %d", "%Y %d M%m")
_SHORT = ("%d M%m %y", "M%m %d %y")
_MONTHS = ("M%m %Y", "%Y M%m", "%Y %m", "%m %Y")
_ORDERS = {"day-first": "%d %m", "month-first": "%m %d"}
# What would pass for a date but for its marks: 2024.1 is a version, and 12 10 20 a row of numbers.
_NO_DATE = r"^\d{4}\.\d+$|^\d\.\d{4}$|^[\d, ]+$|^[-.]|^\D*$"
_CLOCK = (
    r"(?i)^(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:[.,]\d+)?))?"
    r"[\s\pZ]*(?:(?P<half>[ap])\.?\s?m\.?|uhr|h)?"
    r"\s*(?P<zone>(?:z|utc|gmt|(?-i:[A-Z]{1,4}T|MES?Z))?\s*(?:[-+]\d\d?(?::?\d\d)?)?)"
    r"(?: \([\pL ]+\))?(?P<year> \d{4})?$"
)
# A year of two digits is the latest that is no further ahead than this.
_YEARS_AHEAD = 10


@dataclass(frozen=True)
class Dates:
    """`values` is NaT for what is no date. `undecided` is a value whose day and month could change places.

    `remarks` say what had to be assumed, and `spans` whether each value is a year, month, day or moment (Y, M, D, us).
    """

    values: Moments
    spans: NDArray[np.str_]
    undecided: str | None = None
    remarks: tuple[str, ...] = ()


def _folded(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))


@cache
def _words() -> dict[str, str]:
    """M3 for each name of March, from ICU, and nothing for weekdays and the small words between a date's parts."""
    months, words = defaultdict(set), dict.fromkeys(_FILLERS.split(), "")
    for language in _LANGUAGES.split():
        month_names = MessageFormat("{d,date,MMMM} {d,date,MMM} {d,date,LLLL}", language)
        day_names = MessageFormat("{d,date,EEEE} {d,date,EEE}", language)
        for number in range(1, 13):
            day = {"d": datetime.datetime(2020, number, 15, 12)}
            words |= dict.fromkeys(_TOKEN.findall(_folded(day_names.format(dict(day)))), "")
            for name in _TOKEN.findall(_folded(month_names.format(dict(day)))):
                months[name].add(number)
    return words | {name: f"M{numbers.pop()}" for name, numbers in months.items() if len(numbers) == 1}


@lru_cache(20_000)
def _bare(day: str) -> str:
    """Tuesday, the 3rd of March 2020 is 3 M3 2020."""
    words = _words()
    parts = [part for token in _TOKEN.findall(_folded(day)) if (part := words.get(token, token))]
    # Tuesday is "mar" in French, Spanish and Italian.
    return " ".join(parts[1:] if len(parts) == 4 and parts[0] == "M3" else parts)


def opening_date(line: str) -> str | None:
    """2020-03-03 from "Tuesday, March 3, 2020, Late Edition", and 2020-03 from "mars 2020". The month must be named."""
    bare = _bare(line[:60])
    found = (
        re.match(r"(?:(?P<day>\d\d?) )?M(?P<month>\d+) (?P<year>\d{4})\b", bare)
        or re.match(r"M(?P<month>\d+) (?P<day>\d\d?) (?P<year>\d{4})\b", bare)
        or re.match(r"(?P<year>\d{4}) ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?)", line)
    )
    if found:
        with suppress(ValueError):
            day = datetime.date(int(found["year"]), int(found["month"]), int(found["day"] or 1)).isoformat()
            return day if found["day"] else day[:-3]
    return None


def _period_key(period: str) -> str:
    return re.sub(r"[\s.,]", "", period.casefold())


@cache
def _periods() -> dict[str, set[int]]:
    """The hours that each name for a part of the day covers, from ICU: pm, abends, 下午."""
    hours = defaultdict(set)
    for language in _CLOCK_LANGUAGES.split():
        names = MessageFormat("{d,time,H|a|B|BBBB}", language)
        for number in range(24):
            hour, *periods = names.format({"d": datetime.datetime(2020, 1, 15, number, 30)}).split("|")
            for period in periods:
                hours[_period_key(period)].add(int(hour))
    # Older names, which phones still write.
    return {**hours, "vorm": hours["am"], "nachm": hours["pm"]}


def hour_of_day(hour: int, period: str) -> int | None:
    """21 from 9 and "p. m.", or the like in another language. None if the period does not settle it."""
    if hour > 12 or not (key := _period_key(period)):
        return hour
    if key in ("am", "pm"):
        return hour % 12 + 12 * (key == "pm")
    fitting = [each for each in (hour % 12, hour % 12 + 12) if each in _periods().get(key, ())]
    return fitting[0] if len(fitting) == 1 else None


def _parsed(days: pd.Series, formats: tuple[str, ...]) -> Moments:
    """By the first format that fits."""
    moments, written = np.full(len(days), "NaT", MOMENT), as_strings(days)
    for each in formats:
        shape = re.sub("%[dmy]", r"\\d\\d?", each).replace("%Y", r"\d{4}")
        if not (left := np.isnat(moments) & matching(written, f"^{shape}$")).any():
            continue
        found = pd.to_datetime(days[left], format=each, errors="coerce")
        if "%y" in each:
            found = found.mask(
                found.dt.year > datetime.date.today().year + _YEARS_AHEAD, found - pd.DateOffset(years=100)
            )
        moments[left] = found.to_numpy(MOMENT)
    return moments


def _are_seasons(days: pa.LargeStringArray) -> bool:
    """2010-11 and 2011-12 are school years, unless other values show that they are months."""
    if not matching(days, r"^\d{4}[-/]\d\d$").all():
        return False
    return len(days) > 1 and all((int(day[:4]) + 1) % 100 == int(day[5:]) for day in days.to_pylist())


def _read_days(days: pa.LargeStringArray, order: str) -> Dates:
    possible = matching(days, r"^.{5,60}$") & ~matching(days, _NO_DATE) & (not _are_seasons(days))
    kept = pc.if_else(possible, days, "").to_pylist()
    bare = pd.Series([_bare(day) for day in progress.tiny_steps(kept)], dtype="str")
    months, named = _parsed(bare, _MONTHS), _parsed(bare, _FULL + _SHORT)
    ways = {way: _parsed(bare, (f"{start} %Y", f"{start} %y")) for way, start in _ORDERS.items()}
    misses = {way: np.isnat(moments).sum() for way, moments in ways.items()}
    best = min(ways, key=lambda way: (misses[way], way != order))
    moments = np.where(np.isnat(named), np.where(np.isnat(months), ways[best], months), named)
    # Among dates, 1815 is one too. But 2010-11 among years may be a season.
    has_dates = (~np.isnat(moments) & ~matching(days, r"^\d{4}[-/]\d\d$")).any()
    is_year = matching(days, r"^(1\d|20)\d\d$") & has_dates
    moments[is_year] = np.array(days.filter(is_year).to_pylist(), MOMENT)

    undecided, remarks = None, []
    differ = (ways["day-first"] != ways["month-first"]) & ~np.isnat(ways[best])
    if order not in ways and len(set(misses.values())) == 1 and differ.any():
        undecided = days[int(differ.argmax())].as_py().strip()
    elif order in ways and best != order:
        remarks.append(f"can only be {best}, and were read so")
    if (short := ~np.isnat(moments) & ~bare.str.contains(r"\d{4}").to_numpy()).any():
        years = dict.fromkeys(str(end(moments[short]))[:4] for end in (np.min, np.max))
        remarks.append(f"have years of two digits, which were read as {' to '.join(years)}")
    if not np.isnat(months).all():
        remarks.append("count from the first of the month where they name no day")
    if is_year.any():
        remarks.append("count from 1 January where they name only a year")
    return Dates(moments, np.select([is_year, np.isnat(months)], ["Y", "D"], "M"), undecided, tuple(remarks))


def _cut_at_clock(written: pa.LargeStringArray) -> tuple[pa.LargeStringArray, pa.LargeStringArray]:
    data, offsets = utf8_buffer(written)
    colons = pc.find_substring(written, ":").to_numpy()
    cuts = np.where(colons > 1, offsets[:-1] + colons - 1, offsets[1:])
    cuts -= (colons > 1) & (data[cuts - 1] - np.uint8(ord("0")) < 10)
    halves = utf8_strings(data, np.append(np.column_stack([offsets[:-1], cuts]), offsets[-1]))
    return halves.take(np.arange(0, len(halves), 2)), halves.take(np.arange(1, len(halves), 2))


def _read_clocks(clocks: pa.LargeStringArray) -> tuple[NDArray[np.timedelta64], pa.Array, int]:
    """The times of day (NaT for what is none), any year that follows each, and the number of different zones."""
    parts = pc.extract_regex(pc.if_else(pc.equal(clocks, ""), "0:00", clocks), _CLOCK)
    hour, minute, second = (
        pc.utf8_lpad(pc.replace_substring(parts.field(name), ",", "."), 1, "0").cast(pa.float64()).to_numpy()
        for name in ("hour", "minute", "second")
    )
    hour = np.where(matching(parts.field("half"), "[aA]") & (hour == 12), 0, hour)
    hour = np.where(matching(parts.field("half"), "[pP]") & (hour < 12), hour + 12, hour)
    times = np.round((hour * 3600 + minute * 60 + second) * 1e6).astype("timedelta64[us]")
    times[parts.is_null().to_numpy(zero_copy_only=False)] = "NaT"
    return times, parts.field("year"), len(set(pc.unique(parts.field("zone")).to_pylist()) - {""})


def read_dates(written: pa.LargeStringArray, order: str = "automatic") -> Dates:
    """`order` settles 01/03/2024 where no other value, such as 13/01/2024, does. No value may be empty or null."""
    with suppress(pa.ArrowInvalid):
        # Arrow reads ISO dates fast, but is slow to refuse many others.
        for part in (written[:100], written):
            moments = pc.ascii_rtrim(part, "Z").cast(pa.timestamp("us")).to_numpy()
        if (moments >= np.datetime64("0001")).all():
            return Dates(moments, np.where(pc.binary_length(written).to_numpy() > len("2018-07-31"), "us", "D"))
    days, clocks = _cut_at_clock(written)
    clocks = clocks.dictionary_encode()
    times, years, zones = _read_clocks(clocks.dictionary)
    if matching(years, ".").any():
        days = pc.binary_join_element_wise(days, years.take(clocks.indices), pa.scalar("", pa.large_string()))
    days = days.dictionary_encode()
    found, day, clock = _read_days(days.dictionary, order), days.indices.to_numpy(), clocks.indices.to_numpy()
    remarks = found.remarks
    if zones > 1:
        remarks += ("are in several time zones, and each keeps its own local time",)
    spans = np.where(matching(clocks.dictionary, ".")[clock], "us", found.spans[day])
    return Dates(found.values[day] + times[clock], spans, found.undecided, remarks)


def numbered_days(numbers: NDArray[np.float64]) -> tuple[Moments, str] | None:
    """Numbers that are meant as dates, and how they were read: 20180731, or Excel's 43312 from 1982 to 2064."""
    if numbers.min() >= 30_000 and numbers.max() < 60_000:
        seconds = np.round(numbers * 86_400).astype("timedelta64[s]")
        return (np.datetime64("1899-12-30") + seconds).astype(MOMENT), "Excel's day numbers"
    if numbers.min() >= 1e7 and numbers.max() < 3e7 and (numbers == np.trunc(numbers)).all():
        days = _parsed(pd.Series(numbers.astype(np.int64)).astype("str"), ("%Y%m%d",))
        return None if np.isnat(days).any() else (days, "year, month and day")
    return None


def dates_as_text(column: pd.Series) -> pd.Series:
    """2018-07-31, then the time if any value has one, to the second or to whatever part of it is needed."""
    moments = column.dt.tz_localize(None).to_numpy()
    known = moments[~np.isnat(moments)]
    unit = next(unit for unit in ("D", "s", "ms", "us", "ns") if (known.astype(f"datetime64[{unit}]") == known).all())
    written = pa.array(moments.astype(f"datetime64[{unit}]"), from_pandas=True).cast(pa.large_string())
    return as_series(written).set_axis(column.index).rename(column.name)
