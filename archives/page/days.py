"""The day that a printed date or a timestamp means where the page was published.

`models.temporal.published` reads the dates of the languages that have a pack. This module adds
what only the page knows, its country, and the months of other languages.
"""

import re
from datetime import UTC, date, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from onoma.archives.credits.names import fold
from onoma.archives.page.labels import UNSPACED

_LETTER = r"[^\W\d_]"
_MONTH = rf"[^\W\d_{UNSPACED}]{{3,15}}+"
_YEAR = r"(?:(?:1[789]|20)\d\d|\d\d(?!:\d\d|%))"  # and no hour
DATE = re.compile(
    r"[0-9](?<!\d\d)(?:"  # the first digit stands apart, so that the search skips to digits
    rf"\d? ?[-/.] ?\d\d? ?[-/.] ?{_YEAR}"  # 14/3/11
    r"|(?<=[12])\d{3}(?:[-/]|[.年년] ?)\d\d?(?:[-/]|[.月월] ?)\d\d?"  # 2011-03-14
    rf"|\d?{_LETTER}{{0,2}}[ .,/-]{{0,2}}(?:de |of )?{_MONTH}[ .,/-]{{0,3}}"
    rf"(?:del? |του )?['’΄]?{_YEAR}"  # 14 Μαρτίου 2011
    rf"|(?<={_LETTER}[\w.] \d)\d?(?:st|nd|rd|th)?,? \d{{4}}"  # March 14, 2011
    r")(?!\d)"
)
"""The shape of a date in any language. Its word need not be a month."""

_TWO_DAYS = re.compile(
    rf"(?<![\d./:-])(?P<day>\d\d?)\.?(?: {_LETTER}+\.?)? ?(?:[-–&]|και|/(?=\d\d?\.? {_LETTER})) ?"
    rf"(?:{_LETTER}+,? )?"
    rf"(?P<last>\d\d?(?:\.? (?:de )?{_LETTER}{{3,}}\.?,? (?:de )?|[/.]\d\d?[/.]){_YEAR})"
)

_COUNT = re.compile(rf"{_LETTER} \d\d$")  # «1. Ολυμπιακός 30», unless the word is a month

_MONTHS = [
    "january januari janner janvier gennaio enero janeiro stycznia ocak января ιανουαριου",
    "february februari fevrier febbraio febrero fevereiro lutego subat февраля φεβρουαριου",
    "march marz maerz mrz mars marzo marco maart marts marca mart марта μαρτιου",
    "april aprile avril abril kwietnia nisan апреля απριλιου",
    "may mai maggio mayo maio mei maja mayıs мая μαιου",
    "june juni juin giugno junio junho czerwca haziran июня ιουνιου",
    "july juli juillet luglio julio julho lipca temmuz июля ιουλιου",
    "augusti augustus aout agosto sierpnia agustos августа αυγουστου",
    "september septembre settembre septiembre setembro wrzesnia eylul сентября σεπτεμβριου",
    "october oktober octobre ottobre octubre outubro pazdziernika ekim октября οκτωβριου",
    "november novembre noviembre novembro listopada kasım ноября νοεμβριου",
    "december dezember decembre dicembre diciembre dezembro grudnia aralık декабря δεκεμβριου",
]
_MONTH_OF = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, start=1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
# Countries whose clocks nearly all agree. The United States is left out: software calls every
# English page `en-US`.
_ZONES = dict.fromkeys(
    ("de", "at", "ch", "fr", "it", "es", "nl", "be", "pl", "se"), "Europe/Berlin"
)
_ZONES |= dict.fromkeys(("gb", "uk", "ie", "pt"), "Europe/London")
_ZONES |= dict.fromkeys(("gr", "cy"), "Europe/Athens")
_ZONES |= dict.fromkeys(("br", "ar", "uy"), "America/Sao_Paulo")
_ZONES |= {"mx": "America/Mexico_City", "cl": "America/Santiago", "pe": "America/Lima"}
_ZONES |= {"ca": "America/Toronto", "au": "Australia/Sydney", "nz": "Pacific/Auckland"}
_ZONES |= {"in": "Asia/Kolkata", "jp": "Asia/Tokyo", "sg": "Asia/Singapore"}
_DAY_FIRST = _ZONES.keys() - {"ca", "jp"} | {"za", "ng", "ke", "pk", "my", "hk", "mt", "gh"}
_COUNTRY_DOMAIN = re.compile(r"(?:\w+:)?//[^/?#]*\.(\w\w)(?::\d+)?(?![^/?#])")
_LONGEST_DATE_LINE = 80
_EARLIEST_ZONE, _LATEST_ZONE = timedelta(hours=-10), timedelta(hours=13)


def country_of(locale: str, url: str | None) -> str:
    """The page's country in two small letters, by its domain or else its locale; or nothing."""
    found = _COUNTRY_DOMAIN.match(url or "")
    domain = found[1].lower() if found else ""
    return domain if domain in _DAY_FIRST or domain in _ZONES else locale.partition("-")[2]


def puts_day_first(country: str) -> bool:
    return country in _DAY_FIRST


@lru_cache(256)
def read_day(text: str, day_first: bool = False) -> date | None:
    """The first date in `text`, unless it could be either of two days.

    >>> read_day("Stand: 3. März 2020"), read_day("02/10/2019"), read_day("02/10/2019", True)
    (datetime.date(2020, 3, 3), None, datetime.date(2019, 10, 2))
    """
    found = DATE.search(text)
    if found is None:
        return None
    numbers = re.findall(r"\d+", found[0])
    if len(numbers) == 2:
        words = re.findall(rf"{_LETTER}{{3,}}", text[max(0, found.start() - 12) : found.end()])
        months = [_MONTH_OF.get(fold(word), 0) for word in words[-2:]]
        numbers.insert(1, str(next(filter(None, reversed(months)), 0)))
    elif len(numbers[0]) == 4:
        numbers.reverse()
    elif int(numbers[1]) > 12:
        numbers[:2] = numbers[1], numbers[0]
    elif not (day_first or "." in found[0] or int(numbers[0]) > 12 or numbers[0] == numbers[1]):
        return None
    day, month, year = map(int, numbers)
    try:
        return date(year if year > 99 else year + (1900 if year > 60 else 2000), month, day)
    except ValueError:
        return None


def moment_of(stamp: str) -> datetime | None:
    """A timestamp that states its offset, as ISO 8601 or HTTP writes it."""
    try:
        is_http = stamp.endswith((" GMT", " +0000"))
        moment = parsedate_to_datetime(stamp) if is_http else datetime.fromisoformat(stamp.strip())
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo and 1 < moment.year < 9999 else None


def possible_days(moment: datetime) -> set[date]:
    """The days that `moment` falls on, somewhere in the world."""
    moment = moment.astimezone(UTC)
    return {(moment + _EARLIEST_ZONE).date(), moment.date(), (moment + _LATEST_ZONE).date()}


def day_in(country: str, moment: datetime) -> date | None:
    return moment.astimezone(ZoneInfo(_ZONES[country])).date() if country in _ZONES else None


def first_of_issue(line: str) -> str:
    """`line` with only the first day of a double issue's two.

    >>> first_of_issue("Σάββατο 30 Σεπτεμβρίου - Κυριακή 1 Οκτωβρίου 2000")
    'Σάββατο 30.9.2000'
    """
    found = _TWO_DAYS.search(line)
    last = found and read_day(found["last"], True)
    if not found or not last or (first := last - timedelta(days=1)).day != int(found["day"]):
        return line
    return f"{line[: found.start()]}{first.day}.{first.month}.{first.year}{line[found.end() :]}"


def is_date_line(line: str) -> bool:
    """Whether `line` is a date with at most a few words, and not a sentence."""
    if len(line) > _LONGEST_DATE_LINE or line.endswith(".") or not (shape := DATE.search(line)):
        return False
    if _COUNT.search(shape[0]) and not read_day(line):
        return False
    rest, found = DATE.subn("", first_of_issue(line))
    return found > 0 and len(re.findall(f"{_LETTER}{{2,}}", rest)) <= 3
