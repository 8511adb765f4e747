"""The user's own list of names: a CSV file that merges, renames, retypes, blocks and adds."""

import calendar
import csv
import datetime
import hashlib
import io
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, Self

from onoma.common.encoding import decode
from onoma.common.errors import OnomaError, needs_extra
from onoma.models.languages import Language
from onoma.models.names.alias_matching import LAST_DAY, NO_DAY, Alias, Matcher, day_number
from onoma.models.names.cleaning import tidy
from onoma.models.names.keys import keys_of

COLUMNS = ("alias", "name", "type", "id", "action", "only_type", "from", "to")
ACTIONS = ("", "find", "block", "apart")
REVIEW = "review"
"""The action of a drafted row that nobody has decided on. It does nothing."""
_EXPECTED_ENCODINGS = ("utf", "windows-1252", "windows-1253", "iso-8859-7", "cp737")
MAX_BYTES = 100_000_000
MAX_NAME = 300
_OTHER_HEADINGS = {"aliases": "alias", "entity_id": "id"}
_TYPES = ("PERSON", "ORGANIZATION", "LOCATION", "MISC", "DATE", "TIME")
_OTHER_TYPES = {
    "PER": "PERSON",
    "ORG": "ORGANIZATION",
    "ORGANISATION": "ORGANIZATION",
    "LOC": "LOCATION",
    "PLACE": "LOCATION",
}
_GUARD = re.compile(r"""(?:^|(?<=;))'(?=[ "]*[=+\-@＝＋－＠])""")
_ISO_DATE = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?)(?:[ T]00:00(?::00)?)?)?)?")
_SAVED_DATE = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
"""As a spreadsheet saves a date again."""
_TITLE_ROWS = 20
_LONGEST_CHAIN = 10


@dataclass(frozen=True)
class Aliases:
    """The rows of an aliases file; docs/names.md gives its columns."""

    rows: tuple[Alias, ...] = field(compare=False)
    digest: str
    """Names what the rows say, whatever their order and however the file was saved."""
    text: str = field(default="", compare=False, repr=False)
    """What `parse` was given."""
    _matchers: dict[Language, Matcher] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Read a CSV file, from a path or an fsspec URL."""
        from fsspec.core import url_to_fs

        source = os.fspath(path)
        try:
            with needs_extra("cloud"):
                files, name = url_to_fs(source)
            with files.open(name, "rb") as file:
                content = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise OnomaError(f"cannot read the aliases file {source}: {reason}") from error
        if len(content) > MAX_BYTES:
            raise OnomaError(f"{source} is over the limit of {MAX_BYTES:,} bytes for aliases")
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise OnomaError(f"{source} is a workbook or an archive; save the aliases as CSV")
        text, encoding = decode(content)
        if not encoding.startswith(_EXPECTED_ENCODINGS):  # A few Greek words can pass for Russian.
            raise OnomaError(f"cannot tell the encoding of {source}; save it as UTF-8")
        return cls.parse(text, source)

    @classmethod
    def parse(cls, text: str, source: str = "aliases") -> Self:
        """Read the text of a CSV file; `source` is for error messages."""
        rows = [row for line, cells in _records(text, source) for row in _rows(cells, line, source)]
        settled = sorted(set(_settle(_follow(rows, source), source)))
        return cls(tuple(settled), _digest(settled), text)

    def matcher(self, language: Language) -> Matcher:
        """The rows indexed for `language`; that is done once in each process."""
        if language not in self._matchers:
            self._matchers[language] = Matcher(self.rows, language)
        return self._matchers[language]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rows, self.digest, self.text)


def _digest(rows: Sequence[Alias]) -> str:
    """A row with no period counts as it did before there were any, so old tables stay current."""
    always = f", since={NO_DAY}, until={LAST_DAY})"
    return hashlib.sha256(repr(rows).replace(always, ")").encode()).hexdigest()[:16]


def _records(text: str, source: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number and cells of each row below the header, which may have a title above it."""
    lines = io.StringIO(text, newline="").readlines()
    skipped, separator, headings = _header(lines, source)
    reader = csv.reader(lines[skipped:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            line, cells = skipped + reader.line_num, [cell and _text(cell) for cell in row]
            if any(cells[len(headings) :]):
                raise OnomaError(
                    f"{source}, line {line}: more cells than the header has; "
                    f"put a name that holds {separator!r} in double quotes"
                )
            record = dict(zip(headings, cells, strict=False))
            repeats_header = list(map(_heading, cells[: len(headings)])) == headings
            idle = repeats_header or record.get("action", "").lower() == REVIEW
            if any(map(record.get, COLUMNS)) and not idle and cells[0][:1] != "#":
                yield line, record
    except csv.Error as error:
        raise OnomaError(
            f"{source}, line {skipped + reader.line_num}: {error}; check its double quotes"
        ) from error


def _text(cell: str) -> str:
    """A cell without the apostrophe that kept a spreadsheet from taking it for a formula."""
    return tidy(_GUARD.sub("", cell))


def _day(cell: str, last: bool) -> int:
    """The first or last day of a year, month or day. It raises ValueError for anything else."""
    if not cell:
        return LAST_DAY if last else NO_DAY
    if found := _ISO_DATE.fullmatch(cell):
        year, month = int(found[1]), int(found[2] or (12 if last else 1))
        day = int(found[3] or (calendar.monthrange(year, month)[1] if last else 1))
    elif found := _SAVED_DATE.fullmatch(cell):
        (month, day), year = sorted([int(found[1]), int(found[2])]), int(found[3])
        if month != day <= 12:
            raise ValueError(f"{cell!r} may have its day or its month first")
    else:
        raise ValueError(f"{cell!r} is no date")
    return day_number(datetime.date(year, month, day))


def _heading(cell: str) -> str:
    name = "_".join(cell.lower().replace("-", " ").split())
    return _OTHER_HEADINGS.get(name, name)


def _header(lines: Sequence[str], source: str) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:_TITLE_ROWS], 1):
        for separator in ",;\t|":
            cells = next(csv.reader([line[:2000]], delimiter=separator, skipinitialspace=True), [])
            headings = list(map(_heading, cells))
            if sum(heading in COLUMNS for heading in headings) < 2:
                continue
            for heading in headings:
                missing = [c for c in COLUMNS if c not in headings and c not in ("from", "to")]
                if meant := get_close_matches(heading, missing, 1, 0.75):
                    raise OnomaError(f"{source}: unknown column {heading!r}; is it {meant[0]!r}?")
                if heading in COLUMNS and headings.count(heading) > 1:
                    raise OnomaError(f"{source}: two columns are named {heading!r}; keep one")
            return number, separator, headings
    raise OnomaError(f"{source} has no header; its first row must name two of {', '.join(COLUMNS)}")


def _type(cell: str) -> str:
    return _OTHER_TYPES.get(cell.upper(), cell.upper())


@lru_cache(maxsize=100)
def _misspelled(type: str) -> str:
    """The usual type that `type` is a slip for. Any other word is a type of the user's own."""
    return "" if type in _TYPES else "".join(get_close_matches(type, _TYPES, 1, 0.85))


def _rows(cells: dict[str, str], line: int, source: str) -> Iterator[tuple[int, Alias]]:
    alias, name, type, id, action, only_type, since, until = (cells.get(c, "") for c in COLUMNS)
    try:
        period = _day(since, False), _day(until, True)
    except ValueError as error:
        remedy = "write `from` and `to` as 1996, 1996-01 or 1996-01-22"
        raise OnomaError(f"{source}, line {line}: {error}; {remedy}") from error
    type, only_type = _type(type), _type(only_type)
    action = "" if action.lower() == "merge" else action.lower()
    aliases = [part.strip() for part in alias.split("|") if part.strip()]
    name = name or (aliases[0] if aliases else "")
    fault = ""
    if action not in ACTIONS:
        fault = f"unknown action {action!r}; use merge, apart, find or block, or leave it empty"
    elif meant := _misspelled(type) or _misspelled(only_type):
        fault = f"unknown type; is it {meant}?"
    elif period[0] > period[1]:
        fault = "its `from` is after its `to`"
    elif not name:
        fault = "it has neither an alias nor a name"
    elif max(map(len, [name, *aliases])) > MAX_NAME:
        fault = f"a name is longer than {MAX_NAME} characters"
    elif "\ufffd" in name + alias or "??" in name + alias:
        fault = "its letters were lost in saving; save the file as CSV UTF-8"
    if fault:
        raise OnomaError(f"{source}, line {line}: {fault}")
    for form in aliases or [name]:
        if action == "block":
            yield line, Alias(form, "", "", "", action, only_type or type, *period)
        elif action == "apart":
            yield line, Alias(form, form, "", "", action, only_type or type, *period)
        else:
            yield line, Alias(form, name, type, id, action, only_type, *period)


def _keys(numbered: Sequence[tuple[int, Alias]]) -> list[str]:
    """The keys of each row's alias and name, in turn."""
    # Greek folds all that another language would, and look-alikes as well.
    return keys_of([text for _, row in numbered for text in row[:2]], Language("el"))


def _follow(numbered: Sequence[tuple[int, Alias]], source: str) -> list[tuple[int, Alias]]:
    """The rows, with each name that another row renames replaced by what it becomes."""
    keys = _keys(numbered)
    renamed = {
        alias: (key, row.name)
        for (_, row), alias, key in zip(numbered, keys[::2], keys[1::2], strict=True)
        if key and alias != key and not (row.only_type or row.dated)
    }
    followed = []
    for (line, row), key in zip(numbered, keys[1::2], strict=True):
        for _ in range(_LONGEST_CHAIN):
            if key not in renamed:
                break
            key, name = renamed[key]
            row = row._replace(name=name)
        else:
            raise OnomaError(
                f"{source}, line {line}: {row.alias!r} is renamed in a circle, or too many times; "
                "give all its rows the same name"
            )
        followed.append((line, row))
    return followed


def _settle(numbered: Sequence[tuple[int, Alias]], source: str) -> Iterator[Alias]:
    """The rows, each with all that the file says of its entity, and one for each name itself."""
    keys = _keys(numbered)
    spelling: dict[str, str] = {}
    said: dict[tuple[str, str], set[str]] = {}
    for (_, row), key in zip(numbered, keys[1::2], strict=True):
        spelling.setdefault(row.id or key, row.name)
        for column in ("type", "id"):
            if value := getattr(row, column):
                said.setdefault((key, column), set()).add(value)

    def shared(key: str, column: str) -> str:
        values = said.get((key, column), ())
        return next(iter(values)) if len(values) == 1 else ""

    claimed: dict[tuple[str, str, bool], dict[Alias, int]] = {}
    own_names: dict[str, set[Alias]] = {}
    for (line, row), alias, key in zip(numbered, keys[::2], keys[1::2], strict=True):
        if not alias:
            raise OnomaError(f"{source}, line {line}: {row.alias!r} has no letter or digit")
        if row.action not in ("block", "apart"):
            type, id = row.type or shared(key, "type"), row.id or shared(key, "id")
            row = row._replace(name=spelling.get(id) or spelling[key], type=type, id=id)
            if row.action == "find" and not type:
                raise OnomaError(f"{source}, line {line}: a name to find needs a type")
            if not (row.dated and alias == key):
                own = row._replace(alias=row.name, since=NO_DAY, until=LAST_DAY)
                own_names.setdefault(key, set()).add(own)
        earlier = claimed.setdefault((alias, row.only_type, row.dated), {})
        for first, first_line in earlier.items():
            if first[1:4] != row[1:4] and first.since <= row.until and row.since <= first.until:
                raise OnomaError(
                    f"{source}: lines {first_line} and {line} say different things of "
                    f"{row.alias!r}; keep one, or tell them apart by only_type or by from and to"
                )
        earlier.setdefault(row, line)
        yield row
    for key, rows in own_names.items():
        # Two entities of one name can be told apart only by their other aliases.
        if len({row[1:4] for row in rows}) == 1:
            yield from (row for row in rows if (key, row.only_type, False) not in claimed)
