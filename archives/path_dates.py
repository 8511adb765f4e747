"""The parts of a file's path that may hold its publication date."""

import re
from functools import lru_cache

_STEPS = 4  # enough for 2004/05/12/story.html; higher folders date the disk's contents
# A crawler names a file or folder after the site, and any date there or above is the crawl's.
_SITE = re.compile(r"www\.|[a-z\d]\.(?:gr|cy|com|org|net|es|pt|br|uk)(?![a-z])", re.IGNORECASE)
_COPY = re.compile(
    r"(?:crawl|scrape|snapshot|backup|mirror|dump|export|download)(?![a-z])"
    r"|\d{8}[T_-]?\d{6}",  # a time of day
    re.IGNORECASE,
)
_CONTAINER = re.compile(r"\.(?:zip|tgz|tar(?:\.\w+)?)(?=/|$)", re.IGNORECASE)
_YEAR_FOLDER = re.compile(r"\d{4}[/\\]")
_DAY_FOLDERS = re.compile(r"(?<!\d)\d{4}/(?:\d\d?|[^\W\d_]{3,15})/\d\d?(?=[/._-]|$)")
# Folders such as 001009 or 09102000. Only in 1995-2000 can two digits be the year and not the day.
_DAY, _MONTH, _SHORT_YEAR = "(0[1-9]|[12]\\d|3[01])", "(0[1-9]|1[0-2])", "(9[5-9]|00)"
_PACKED_FOLDERS = [
    (re.compile(rf"{_SHORT_YEAR}[/_-]?{_MONTH}[/_-]?{_DAY}"), r"\3.\2.\1"),
    (re.compile(rf"{_DAY}[/_-]?{_MONTH}[/_-]?{_SHORT_YEAR}"), r"\1.\2.\3"),
    (re.compile(rf"{_DAY}{_MONTH}((?:19|20)\d\d)"), r"\1-\2-\3"),
    (re.compile(rf"((?:19|20)\d\d)[/_-]?{_MONTH}[/_-]?{_DAY}"), r"\1-\2-\3"),
]


def _own_steps(path: str) -> list[str]:
    """The last folders and the name of a file, less those that date the copy and not the article.

    >>> _own_steps("/disk/2020-01-01/www.example.gr/001009/a.htm")
    ['001009', 'a.htm']
    """
    steps = path.replace("\\", "/").split("/")[-_STEPS:]
    start = max((n for n, step in enumerate(steps, 1) if _SITE.search(step)), default=0)
    return [step for step in steps[start:] if step and not _COPY.search(step)]


def day_folders(path: str | None) -> list[str]:
    """The `2000/10/09` in `path`, however deep the file lies under it."""
    if not path or not _YEAR_FOLDER.search(path):
        return []
    below_site = _SITE.split(path.replace("\\", "/").rpartition("/")[0])[-1]
    return _DAY_FOLDERS.findall(f"{below_site}/{''.join(_own_steps(path)[-1:])}")[-1:]


def path_dates(path: str | None) -> list[str]:
    """Strings from `path` that may hold a date, the nearest to the file first.

    >>> path_dates("/archive/001009/a.htm")[:2]
    ['a.htm', '09.10.00']
    """
    if not path:
        return []
    steps = _own_steps(path)
    return [*steps[-1:], *_folder_dates(tuple(steps[:-1])), "/".join(steps)]


@lru_cache(64)  # a folder holds many files
def _folder_dates(steps: tuple[str, ...]) -> list[str]:
    found = []
    for end in range(len(steps), 0, -1):
        for folders in ("/".join(steps[start:end]) for start in range(end)):
            for form, order in _PACKED_FOLDERS:
                if match := form.fullmatch(_CONTAINER.sub("", folders)):
                    found.append(match.expand(order))
        found.append(steps[end - 1])
    return found
