"""The user's choices about reading."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Self

from onoma.archives.errors import InputError
from onoma.archives.limits import MIB

if TYPE_CHECKING:
    from onoma.archives.page import Selectors

DATE_ORDERS = ("dmy", "mdy", "ymd")
_PLAIN_OPTIONS = ("date_order", "encoding", "name_encoding")
# Output folders hold digests, so each spells out these fields, and any other only if it is set.
_ALWAYS_IN_DIGEST = {
    "Columns": ("text", "html", "id", "title", "date", "url", "language", "part"),
    "Selectors": ("body", "title", "date", "remove"),
}


@dataclass(frozen=True)
class Columns:
    """The names of an export's columns. Case and surrounding spaces do not matter."""

    text: str = "text"
    html: str = "html"
    id: str = "id"
    title: str = "title"
    date: str = "date"
    url: str = "url"
    language: str = "language"
    part: str | None = None
    """Numbers the rows that share an id and make one document."""
    author: str | None = None
    """With None, a column of one of the usual names, such as `author` or `byline`."""
    section: str | None = None
    """With None, a column of one of the usual names, such as `section` or `category`."""


@dataclass(frozen=True)
class ReadSettings:
    """Everything that decides which articles a file gives."""

    columns: Columns = Columns()
    date_order: str | None = None
    """How to read 03/04/2012 in a row. With None, the file's other rows decide."""
    encoding: str | None = None
    """Of CSV and text files that are not Unicode. With None, it is detected."""
    name_encoding: str = "cp737"
    """Of member names that are not UTF-8. Greek Windows writes its zips in code page 737."""
    selectors: "Selectors | None" = None
    unit_bytes: int = field(default=8 * MIB, repr=False)
    """How much of a large file makes a unit. It changes no result, so `digest` leaves it out."""

    def __post_init__(self) -> None:
        if self.date_order not in (None, *DATE_ORDERS):
            raise InputError(f"date order {self.date_order!r} is none of {', '.join(DATE_ORDERS)}")
        for encoding in filter(None, (self.encoding, self.name_encoding)):
            try:
                b"x".decode(encoding, "ignore")
            except (LookupError, UnicodeError):
                raise InputError(
                    f"unknown encoding {encoding!r}; try utf-8, windows-1253 or iso-8859-7"
                ) from None

    def options(self) -> dict[str, Any]:
        """What differs from the defaults, by the options' names, as values that JSON can hold.

        >>> ReadSettings(Columns(text="body"), date_order="dmy").options()
        {'text_column': 'body', 'date_order': 'dmy'}
        """
        options: dict[str, Any] = {
            f"{name}_column": value
            for name, value in asdict(self.columns).items()
            if value != getattr(Columns, name)
        }
        for name in _PLAIN_OPTIONS:
            if getattr(self, name) != getattr(ReadSettings, name):
                options[name] = getattr(self, name)
        if self.selectors:
            options["selectors"] = {k: v for k, v in asdict(self.selectors).items() if v}
        return options

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> Self:
        """The inverse of `options`. None stands for the default, and other keys are ignored."""
        given = {name: value for name, value in options.items() if value is not None}
        names = [name for name in asdict(Columns()) if f"{name}_column" in given]
        columns = Columns(**{name: given[f"{name}_column"] for name in names})
        plain = {name: given[name] for name in _PLAIN_OPTIONS if name in given}
        if "selectors" in given:
            from onoma.archives.page import Selectors

            plain["selectors"] = Selectors(**given["selectors"])
        return cls(columns, **plain)

    @property
    def digest(self) -> str:
        """Equal for settings that give the same articles."""
        # Defaults are left out, so that a release that adds a setting makes nobody read again.
        chosen = ", ".join(
            f"({name!r}, {_spelled(getattr(self, name))})"
            for name in ("columns", *_PLAIN_OPTIONS, "selectors")
            if getattr(self, name) != getattr(ReadSettings, name)
        )
        return hashlib.sha256(f"[{chosen}]".encode()).hexdigest()[:16]


def _spelled(setting: Any) -> str:
    if isinstance(setting, str):
        return repr(setting)
    kind, values = type(setting).__name__, asdict(setting)
    always = _ALWAYS_IN_DIGEST[kind]
    names = [*always, *(name for name in values if values[name] and name not in always)]
    return f"{kind}({', '.join(f'{name}={values[name]!r}' for name in names)})"
