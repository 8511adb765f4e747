"""The authors in an export's column or a feed's field."""

import re
from collections.abc import Iterable
from functools import lru_cache

from onoma.archives.credits.bylines import read_byline
from onoma.archives.credits.names import is_name, split_names

_LONGEST_FIELD = 1000
_ADDRESS_THEN_NAME = re.compile(r"\S+@\S+ \((.+)\)")  # as RSS has it
_ADDRESS = re.compile(r"(?<!\S)<?\S+@\S+")
_PLACE = re.compile(r"(?<=\w) (?:in|at|for|en|em|στ[οη]ν?) [A-ZΆ-Ω].*")  # "Ann Lee in Athens"
_BEFORE_SUFFIX = re.compile(r",(?= (?:Inc|Ltd|LLC|Jr|Sr)\b)")
_DAY_AFTER = re.compile(r", (?:\w{3,9}\.? \d\d?|\d\d? \w{3,11})(?:,? \d{4})?$")  # "Reuters, Mar 04"
_PLACEHOLDERS = frozenset({"admin", "administrator", "unknown", "-"})


def author_names(fields: Iterable[str | None]) -> tuple[str, ...]:
    """One name each, from fields that hold a name, a list of names or a by-line.

    >>> author_names(["By Ann Lee and Bo Kim", "ann@example.org (Ann Lee)", "Reuters", "17"])
    ('Ann Lee', 'Bo Kim', 'Reuters')
    """
    names: list[str] = []
    for field in fields:
        if field:
            names += _names(field[:_LONGEST_FIELD])
    return tuple(dict.fromkeys(names) if len(names) > 1 else names)


@lru_cache(maxsize=1 << 12)
def _names(field: str) -> tuple[str, ...]:
    addressed = _ADDRESS_THEN_NAME.fullmatch(field)
    field = " ".join((addressed[1] if addressed else _ADDRESS.sub("", field)).split())
    field = _BEFORE_SUFFIX.sub("", _DAY_AFTER.sub("", field))
    if (byline := read_byline(field, expected=True)) and not byline.start:
        return byline.authors
    names = [_PLACE.sub("", name) for name in split_names(field)]
    surname, _, given = field.partition(", ")
    is_one_name = " " not in surname and (" " not in given or given.endswith("."))
    if (
        names == [surname, given]
        and is_one_name
        and not surname.isupper()
        and is_name(field.replace(",", ""))
    ):
        names = [f"{given} {surname}"]  # from "Lee, Ann", but not from "AP, Reuters"
    # A number is a key into a table of authors.
    return tuple(
        name
        for name in names
        if any(map(str.isalpha, name)) and name.casefold() not in _PLACEHOLDERS
    )
