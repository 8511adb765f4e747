"""Where a page may state its publication date. The language packs read the strings found here."""

import re
from datetime import datetime, timedelta
from urllib.parse import unquote

from onoma.archives.page import days
from onoma.archives.page.days import DATE
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.printed_dates import (
    Place,
    dates_by_distance,
    head_dates,
    is_update,
    printed_dates,
)
from onoma.archives.page.story import Story
from onoma.archives.path_dates import day_folders, path_dates

_DATELINE_END = re.compile(r"\)? ?(?:\(|[-–—:] |\.-)|\)\. ")
_LONGEST_DATELINE, _LONGEST_PLACE_NAME = 70, 3
_YEAR_FOLDER = re.compile(r"/((?:19|20)\d\d)(?=/)")
_TWO_DIGITS = re.compile(r"\d\d")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
# How far from UTC the clocks of the sites in the shipped languages are.
_WEST, _EAST = timedelta(hours=-8), timedelta(hours=3)
_MOST_PRINTED = 6
_LEAST_REISSUE = timedelta(days=2)
_MONTH_FOLDERS = re.compile(r"/((?:19|20)\d\d)/(0[1-9]|1[0-2])/(?!\d\d?/)")
_SCRIPT_STAMP = re.compile(
    rb'ublish(?:ed)?_?(?:[Aa]t|[Dd]ate|[Tt]ime)?"\s?:\s?"(20\d\d-[^"]{5,30})"'
)
_TOOLTIP_STAMP = re.compile(
    rb"""ed["'] title=["'](20\d\d-\d\d-\d\dT[^"']{5,25})"""
)  # hAtom's classes
_PLAUSIBLE_STAMP = re.compile(r"20\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?!\d)")


def date_candidates(
    layout: Layout,
    metadata: Metadata,
    story: Story,
    urls: list[str],
    path: str | None,
    crawled: datetime | None,
) -> tuple[str, ...]:
    """Strings that may hold the date, likeliest first.

    A date far from the article is the day of the issue or else of the crawl, and so is one in a
    file's name. Both come after whatever is tied to the article itself.
    """
    country = days.country_of(metadata.locale, urls[0] if urls else None)
    day_first = days.puts_day_first(country)
    stated = metadata.dates
    if stated and (_PLAUSIBLE_STAMP.match(stated[0]) or days.moment_of(stated[0])):
        reissued = _reissued(layout, metadata, story, day_first)
        return (reissued or _local(stated[0], layout, metadata, story, urls, country),)
    # A date under the headline spares a look at the rest of the page.
    printed = [] if story.headline is None else sorted(printed_dates(layout, story, only_head=True))
    if not (
        printed
        and printed[0].place <= Place.UNDER_HEADLINE
        and days.read_day(printed[0].text, True)
    ):
        printed = sorted(printed_dates(layout, story, only_head=False))
    if metadata.headlines:  # today's pages belong to no issue, and half their far dates are others'
        printed = [date for date in printed if date.place not in (Place.FAR, Place.FAR_LINK)]
    if len({days.read_day(date.text, True) for date in printed if date.place == Place.BELOW}) > 1:
        printed = [
            date for date in printed if date.place != Place.BELOW
        ]  # they are other articles'
    printed = printed[:_MOST_PRINTED]

    def spelled(*texts: str) -> list[str]:
        return [form for text in texts for form in _forms(text, day_first)]

    def at(*places: Place) -> list[str]:
        return [date.text for date in printed if date.place in places]

    filed_in = _YEAR_FOLDER.findall(" ".join([path or "", *urls]))[-1:]

    def unless_clock(*texts: str) -> list[str]:
        return [text for text in texts if not _is_clock(text, crawled, filed_in)]

    candidates = [
        *spelled(*stated, *at(Place.LABELLED, Place.UNDER_HEADLINE)),
        *map(unquote, urls),
        *day_folders(path),
        *spelled(
            *(date for line in layout.lines(story.body[:2]) for date in _dateline(line)),
            *at(Place.BESIDE_ARTICLE, Place.ARTICLE_UPDATED),
            *(date for text in metadata.descriptions for date in _dateline(text)),
            *_issue_title(layout, metadata, story),
            *unless_clock(*at(Place.FAR), *metadata.weak_dates, *at(Place.FAR_LINK)),
            *at(Place.IN_TEXT),
            *unless_clock(*at(Place.BELOW)),
            *metadata.modified[:1],
        ),
        *path_dates(path),
    ]
    if not printed:
        candidates += _in_scripts(layout.content)
    if month := _MONTH_FOLDERS.search(" ".join(urls)):  # a blog's address has no day
        prefix = f"{month[1]}-{month[2]}"
        others = spelled(*dates_by_distance(layout, story)[:_MOST_PRINTED])
        read = ((text, days.read_day(text, day_first)) for text in (*candidates, *others))
        candidates = [text for text, day in read if day is None or str(day).startswith(prefix)]
    return tuple(filter(_TWO_DIGITS.search, candidates))


def _in_scripts(markup: bytes) -> list[str]:
    """The time of publication in the page's scripts or tooltips, if they have only one."""
    stamps = _SCRIPT_STAMP.findall(markup) or _TOOLTIP_STAMP.findall(markup)
    is_one = len({stamp[:10] for stamp in stamps}) == 1
    return [stamps[0].decode("ascii", "replace")] if is_one else []


def _reissued(layout: Layout, metadata: Metadata, story: Story, day_first: bool) -> str | None:
    """The day of the last change, if that is days later and is printed as the article's only date.

    Such a page was published anew, and its "yesterday" counts from then.
    """
    if not metadata.modified or metadata.modified[0][:10] == metadata.dates[0][:10]:
        return None
    first, last = days.read_day(metadata.dates[0][:10]), days.read_day(metadata.modified[0][:10])
    if not first or not last or last - first < _LEAST_REISSUE:
        return None
    lines = [text for text in head_dates(layout, story) if not days.moment_of(text)]
    printed = {days.read_day(line, day_first) for line in lines} - {None}
    return str(last) if printed == {last} and not any(map(is_update, lines)) else None


def _forms(text: str, day_first: bool) -> list[str]:
    """`text`, and its day in ISO 8601 in case the language packs cannot tell it."""
    day = days.read_day(text, day_first)
    if day is None or text.startswith(str(day)):
        return [text]
    return [text, str(day)] if days.read_day(text) else [str(day)]


def _local(
    stamp: str, layout: Layout, metadata: Metadata, story: Story, urls: list[str], country: str
) -> str:
    """The day of a timestamp where it was published, if it is in UTC and the page shows that."""
    moment = days.moment_of(stamp)
    if moment is None or moment.utcoffset() or len(possible := days.possible_days(moment)) == 1:
        return stamp
    texts = [*head_dates(layout, story), *metadata.dates[1:], *urls[:1]]
    moments = {text: days.moment_of(text) for text in (*texts, *metadata.modified)}
    for text in texts:
        day = days.read_day(text, True)  # the stamp tells whether `3/5/2022` is read so
        if day in possible and not moments[text] and not is_update(text):
            return str(day)
    for other in moments.values():
        if other and other.utcoffset():
            return moment.astimezone(other.tzinfo).isoformat()
    is_day_only = moment.hour == moment.minute == 0
    return str(moment.date() if is_day_only else days.day_in(country, moment) or stamp)


def _is_clock(text: str, crawled: datetime | None, filed_in: list[str]) -> bool:
    """Whether `text` gives the day of the crawl, or a later year than the page is filed in."""
    if filed_in and min(_YEAR.findall(text), default="") > filed_in[0]:
        return True
    date = DATE.search(text)
    if date is None or crawled is None:
        return False
    numbers = {int(number) for number in re.findall(r"\d+", text)}
    # A month's name is not read here, so the same day of another month of that year passes too.
    is_named = any(map(str.isalpha, date[0])) or len(re.findall(r"\d+", date[0])) < 3
    return any(
        day.day in numbers
        and not numbers.isdisjoint((day.year, day.year % 100))
        and (is_named or day.month in numbers)
        for day in (crawled + _WEST, crawled + _EAST)
    )


def _issue_title(layout: Layout, metadata: Metadata, story: Story) -> list[str]:
    """The `<title>`, if it has a date that is not just part of the headline."""
    date = DATE.search(metadata.window_title)
    if date is None or (story.headline is not None and date[0] in layout.line(story.headline)):
        return []
    return [days.first_of_issue(metadata.window_title)]


def _dateline(text: str) -> list[str]:
    """The start of `text`, if it starts like a wire story: «ΑΘΗΝΑ, 12 Μαΐου 2000 (ΜΠΕ)»."""
    date = DATE.search(text, 0, _LONGEST_DATELINE)
    if date is None or not _DATELINE_END.match(text, date.end()):
        return []
    words = text[: date.start()].split()
    is_place = len(words) <= _LONGEST_PLACE_NAME and not any(word.islower() for word in words)
    return [text[: date.end()]] if is_place else []
