"""The values of the commonest spellings, in a fifth of the time that reading them takes."""

import re
from datetime import date

from onoma.models.temporal.anchoring import UNKNOWN, Value
from onoma.models.temporal.lexer import Lexer
from onoma.models.temporal.periods import months

_YEAR = "(1[0-9]{3}|20[0-9]{2})"
_PLAIN = re.compile(
    rf"{_YEAR}(?: ?- ?{_YEAR})?|(?:([0-9]{{1,2}}\w*) )?(\w+) (?:(\w+) )?{_YEAR}"
    r"|(?:([0-9]{1,3}) ?- ?)?(\w+) (\w+)"
)
_DURATIONS = {"year": "P{:g}Y", "month": "P{:g}M", "week": "P{:g}W", "day": "P{:g}D"}
_DURATIONS |= {"hour": "PT{:g}H", "minute": "PT{:g}M"}
_MOST = 10**5


def plain_value(text: str, words: Lexer) -> Value | None:
    """The value of a folded "1974", "1940-1944", "5 days", "May 2015" or "3 May 2015".

    "10-15 years" is UNKNOWN, and any other spelling None.
    """
    if not (found := _PLAIN.fullmatch(text)):
        return None
    first, last, day, name, link, year, least, count, unit = found.groups()
    if first:
        ends = date(int(first), 1, 1), date(int(last or first), 12, 31)
        return None if last and last <= first else (f"{first}/{last}" if last else first, *ends)
    if count:
        (code, number), (kind, unit) = words.meaning(count), words.meaning(unit)
        if code != "n" or kind != "u" or unit not in _DURATIONS or not 1 <= number < _MOST:
            return None
        if least:  # "9-11 hours" may be times of day.
            return None if unit == "hour" else UNKNOWN
        return _DURATIONS[unit].format(number), None, None
    code, month = words.meaning(name)
    if code != "m" or (link and words.meaning(link)[0] != "."):
        return None
    start, end = months(int(year), int(month), 1)
    if day is None:
        return start.isoformat()[:7], start, end
    code, number = words.meaning(day)
    if code not in "no" or not 1 <= number <= end.day:
        return None
    start = date(start.year, start.month, int(number))
    return start.isoformat(), start, start
