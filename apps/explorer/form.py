"""A page's fields as they stand in its address, and the addresses of the pages next to it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from onoma.apps.search.query import MATCHES, Period, Query
from onoma.common.errors import OnomaError

FILTERS = {
    "match": "Match",
    "person": "Person",
    "organization": "Organisation",
    "location": "Within",
    "entity": "Entity",
    "author": "Author",
    "section": "Section",
    "from": "Published from",
    "to": "Published to",
    "mentions_from": "Mentions a date from",
    "mentions_to": "Mentions a date up to",
}
DATES = ("from", "to", "mentions_from", "mentions_to")
FIELDS = {
    "/": ("q", "order", *FILTERS),
    "/names": ("type", "name", "from", "to", "order"),
    "/compare": ("entity", "name", "from", "to"),
    "/runs": ("list", "reason", "run"),
}
"""Of each page that has a form."""
_DEFAULTS = {("match", "all"), ("order", "best"), ("order", "count")}


@dataclass(frozen=True)
class Form:
    """The fields that are filled in, as names and values, and the page that they belong to."""

    pairs: tuple[tuple[str, str], ...] = ()
    path: str = "/"

    @classmethod
    def of(cls, arguments: "MultiDict[str, str]", path: str = "/") -> "Form":
        """That page's form, from a request's arguments."""
        pairs = ((name, v.strip()) for name in FIELDS[path] for v in arguments.getlist(name))
        return cls(tuple(dict.fromkeys(p for p in pairs if p[1] and p not in _DEFAULTS)), path)

    def all(self, name: str) -> tuple[str, ...]:
        """A field's values."""
        return tuple(value for field, value in self.pairs if field == name)

    def first(self, name: str) -> str:
        """A field's value, or an empty string."""
        return next(iter(self.all(name)), "")

    def query(self) -> Query:
        """What the form asks. One mentioned year, month or day stands for itself alone."""
        mentioned = self.first("mentions_from")
        return Query(
            words=self.first("q"),
            match=self.first("match") or "all",
            people=self.all("person"),
            organizations=self.all("organization"),
            locations=self.all("location"),
            entities=self.all("entity"),
            authors=self.all("author"),
            sections=self.all("section"),
            published=self.published(),
            mentioned=Period.between(mentioned, self.first("mentions_to") or mentioned),
            order=self.first("order") or "best",
        )

    def published(self) -> Period | None:
        """The period of publication that is asked for."""
        return Period.between(self.first("from"), self.first("to"))

    def is_mistyped(self, name: str) -> bool:
        """Whether the field should hold a date and holds something else."""
        try:
            Period.between(self.first(name) if name in DATES else None, None)
        except OnomaError:
            return True
        return False

    def filters(self) -> Iterator[tuple[str, str, str]]:
        """Each filter's field and value, and the label to show."""
        for name, value in self.pairs:
            if name == "mentions_from" and not self.first("mentions_to"):
                yield name, value, "Mentions a date in"
            elif name in FILTERS:
                yield name, value, FILTERS[name]

    def shown(self, name: str, value: str) -> str:
        """A value in words."""
        return MATCHES.get(value, value) if name == "match" else value

    def plus(self, name: str, *values: object) -> "Form":
        """This form with more values."""
        return replace(self, pairs=(*self.pairs, *((name, str(v)) for v in values if v)))

    def without(self, name: str, value: str | None = None) -> "Form":
        """This form less one value of a field, or all of them."""
        kept = (pair for pair in self.pairs if pair[0] != name or value not in (None, pair[1]))
        return replace(self, pairs=tuple(kept))

    def replacing(self, name: str, value: object) -> "Form":
        """This form with another value for a field."""
        return self.without(name).plus(name, value)

    def during(self, since: str | None, until: str | None) -> "Form":
        """This form in the part of its period that lies between two years, months or days."""
        own = self.published() or Period(date.min, date.max)
        asked = Period.between(since, until) or own
        form = self.replacing("from", since) if asked.first > own.first else self
        return form.replacing("to", until) if asked.last < own.last else form

    def on(self, path: str) -> "Form":
        """Another page's form, with this one's period."""
        return Form(tuple(pair for pair in self.pairs if pair[0] in ("from", "to")), path)

    def url(self, path: str | None = None) -> str:
        """The address of this form's page, or of another path with the same fields."""
        return (path or self.path) + (f"?{urlencode(self.pairs)}" if self.pairs else "")
