"""CSS selectors with which a user says where their site keeps its articles."""

import os
import tomllib
from dataclasses import dataclass, fields
from typing import Self

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from onoma.archives.errors import InputError
from onoma.common.errors import needs_extra


@dataclass(frozen=True, slots=True)
class Selectors:
    """Where the parts of an article are.

    A part with no selector is detected. So is one with no match, but for the title: a page on
    which that selector finds nothing has no headline, unless `body` finds nothing either.
    """

    body: str | None = None
    title: str | None = None
    date: str | None = None
    remove: str | None = None
    """Elements to drop before anything else is read."""
    authors: str | None = None
    section: str | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            selector = getattr(self, field.name)
            if selector is not None and not _is_selector(selector):
                raise InputError(f"{field.name} = {selector!r} is not a CSS selector")

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Read a TOML file, local or at a URL, whose keys are this class's fields."""
        import fsspec

        try:
            with needs_extra("cloud"):
                filesystem, name = fsspec.core.url_to_fs(os.fspath(path))
            table = tomllib.loads(filesystem.cat_file(name).decode("utf-8-sig"))
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror or error}") from error
        except ValueError as error:
            raise InputError(
                f'{path} is not TOML in UTF-8 ({error}); write lines like: body = "div.story"'
            ) from error
        known = [field.name for field in fields(cls)]
        given = {key.lower(): value for key, value in table.items()}
        if not given or given.keys() - set(known):
            raise InputError(
                f"{path} has the keys {list(table)}; use one or more of: {', '.join(known)}"
            )
        try:
            return cls(**{key: _joined(value) for key, value in given.items()})
        except InputError as error:
            raise InputError(f"{path}: {error}") from error


def _joined(value: str | list[str]) -> str:
    """A list of selectors means any of them."""
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def _is_selector(selector: object) -> bool:
    if not isinstance(selector, str) or not selector.strip():
        return False
    try:
        LexborHTMLParser("").css(selector)
    except SelectolaxError:
        return False
    return True
