"""The publication date, from the strings in which a page or a row may give it."""

import datetime
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from onoma.models.languages import FOLDER, Language
from onoma.models.temporal.numeric import day_and_month, full_year, make_date
from onoma.models.temporal.vocabulary import vocabulary
from onoma.models.text.tokenizer import fold

YEARS = range(1700, 2100)
MAX_CANDIDATE = 2000
"""Only this many characters of a candidate are read."""

# What software writes for "no date": zero in Unix, .NET and spreadsheet time.
_PLACEHOLDERS = {(1970, 1, 1), (1969, 12, 31), (1900, 1, 1), (1899, 12, 30), (1753, 1, 1)}
# A web archive's address holds the day of the crawl, and then the page's own address.
_CRAWL = re.compile(r"/\d{14}(?:[a-z]{2}_)?/(?=https?:|www\.)")
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_UTC_TIME = re.compile(
    r"(?:T|,? )(\d\d):?(\d\d)(?::?\d\d(?:[.,]\d+)?)? ?"
    r"(?:Z|UTC?|GMT|\+00(?::?00)?)(?![\w:]| ?[+-]0?[1-9])"
)
_WORD = r"[^\W\d_]{1,15}"
_GAP = r"[ ,./_-]{0,3}"
_YEAR = r"(?P<year>\d{4})(?!\d)"
# After a month's name two digits may be an hour or a count, so more must mark them as a year.
_SHORT_YEAR = r"(?:['’‘΄](?=\d\d\b)|(?=\d\d(?:$|,? (?:- )?\d\d?:\d\d)))(?P<short>\d\d)"
_FORMS = [
    re.compile(form)
    for form in (
        r"(?<!\d)(?P<year>\d{4})(?P<sign>[-/._\\: ])(?P<month>\d\d?)(?P=sign)"
        r"(?P<day>\d\d?)(?![\d:])",
        r"(?<!\d)(?P<year>\d{4})[/\\](?P<month>\d\d)(?P<day>\d\d)(?=[/\\])",
        r"(?<![\d.])(?P<year>(?:18|19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?=(?:\d{4}|\d{6})?(?!\d))",
        rf"(?<!\d)(?P<first>\d\d?) ?(?P<sign>[-/._]) ?(?P<second>\d\d?) ?(?P=sign) ?{_YEAR}",
        r"(?<![\w/.\\=-])(?P<first>\d\d?)(?P<sign>[-/.])(?P<second>\d\d?)(?P=sign)(?P<short>\d\d)"
        r"(?!\w|[/.]\w)",
        rf"(?<![\d:])(?P<day>\d\d?)(?:[^\W\d_]{{1,2}}\b|°)?{_GAP}(?:(?P<link>{_WORD}) )?"
        rf"(?P<name>{_WORD}){_GAP}(?:(?P<tie>{_WORD}) )?(?:{_YEAR}|{_SHORT_YEAR})",
        rf"(?<![^\W\d_])(?P<name>{_WORD}){_GAP}(?P<day>\d\d?)(?!\d)(?:[^\W\d_]{{1,2}})?{_GAP}"
        rf"(?:\d\d:\d\d(?::\d\d)? (?:[A-Z]{{3,4}} |[+-]\d{{4}} )?)?{_YEAR}",
        rf"(?<!\d)(?P<year>\d{{4}})[ /_-](?P<name>{_WORD})[ /_-](?P<day>\d\d?)(?![\d:])",
    )
]


def publication_date(candidates: Sequence[str], language: Language | None) -> datetime.date | None:
    """The date in the first candidate that holds a full and plausible one.

    >>> publication_date(["© 2015", "Τρίτη 8 Γενάρη 2012 10:32"], None)
    datetime.date(2012, 1, 8)
    """
    return next(filter(None, (parse_date(text, language) for text in candidates)), None)


def parse_date(text: str, language: Language | None = None) -> datetime.date | None:
    """The first day, month and year in `text`, which may be a timestamp, a line or an address.

    Months are known in every language that has a pack. `language` only settles the order of
    `03/04/2012`, and the time zone in which a UTC timestamp is read.
    """
    return _parse_date(text[:MAX_CANDIDATE], language)


@lru_cache(1024)  # The articles of one day print it alike.
def _parse_date(text: str, language: Language | None) -> datetime.date | None:
    text = unicodedata.normalize("NFC", text).replace("\xad", "")
    text = _CRAWL.split(" ".join(text.split()))[-1]
    if not re.search(r"\d\d", text):
        return None
    if found := min(_dates(text, language), default=None):
        return found[-1]
    if seconds := _UNIX_TIME.fullmatch(text):
        return _local_day(datetime.datetime.fromtimestamp(int(seconds[1]), datetime.UTC), language)
    return None


def _dates(text: str, language: Language | None) -> Iterator[tuple[int, int, datetime.date]]:
    """Each form's first date, after where it starts and the form's rank."""
    for rank, form in enumerate(_FORMS):
        at = 0
        while match := form.search(text, at):
            at = match.start() + 1
            if day := _day(match, language):
                yield match.start(), rank, day
                if match.start() == 0:
                    return
                break


def _day(match: re.Match[str], language: Language | None) -> datetime.date | None:
    parts = match.groupdict()
    year = int(parts["year"]) if parts.get("year") else full_year(int(parts["short"]))
    if "first" in parts:
        # Pages declare English by default; one that prints another script does not mean it.
        foreign = any(letter.isalpha() and not letter.isascii() for letter in match.string)
        numbers = int(parts["first"]), int(parts["second"])
        day, month = day_and_month(*numbers, parts["sign"], None if foreign else language)
    else:
        day, month = int(parts["day"]), int(parts["month"]) if "month" in parts else _month(parts)
    date = make_date(year, month, day)
    if date is None or year not in YEARS:
        return None
    utc = _UTC_TIME.match(match.string, match.end())
    if (year, month, day) in _PLACEHOLDERS and (utc or "name" not in parts):
        return None
    if utc:
        since = datetime.timedelta(hours=int(utc[1]), minutes=int(utc[2]))
        return _local_day(
            datetime.datetime(year, month, day, tzinfo=datetime.UTC) + since, language
        )
    return date


def _month(parts: dict[str, str]) -> int:
    """The month that the words name, if the others are only articles; else 0."""
    meanings = [_meaning(parts[group]) for group in ("link", "name", "tie") if parts.get(group)]
    months = [meaning for meaning in meanings if meaning != 0]
    return months[0] or 0 if len(months) == 1 else 0


def _local_day(moment: datetime.datetime, language: Language | None) -> datetime.date:
    zone = language.data("dates").get("time_zone") if language else None
    return (moment.astimezone(ZoneInfo(zone)) if zone else moment).date()


@lru_cache(4096)
def _meaning(word: str) -> int | None:
    """A month's number, 0 for an article, or None."""
    known = (words.get(fold([word], language)[0]) for language, words in _packs().items())
    return max((meaning for meaning in known if meaning is not None), default=None)


@cache
def _packs() -> dict[Language, dict[str, int]]:
    packs = {}
    for path in sorted(FOLDER.glob("*/dates.toml")):
        language = Language(path.parent.name)
        types = vocabulary(language)
        words = {**types["article"], **types["month"], **types["short_month"]}
        numbers = (int(value or 0) for value in words.values())
        packs[language] = dict(zip(fold(list(words), language), numbers, strict=True))
    return packs
