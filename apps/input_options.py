"""The options of every command that reads archives."""

import argparse
from typing import Any

from onoma.archives.settings import DATE_ORDERS, Columns, ReadSettings

_COLUMNS = {
    "text": "the article as plain text",
    "html": "the article as HTML",
    "id": "the article's own id",
    "title": "the headline",
    "date": "the publication date",
    "url": "the article's address",
    "language": "the language's code",
    "part": "a page or paragraph number, if rows that share an id make one article",
    "author": "the authors (default: author, authors, byline or the like)",
    "section": "the section (default: section, category or the like)",
}
_UNDOING_WORDS = {
    "date_order": "auto",
    "encoding": "auto",
    "selectors": "none",
    "part_column": "none",
    "author_column": "auto",
    "section_column": "auto",
}
"""How to ask for a default that is no value, where an output folder remembers another."""


def add_input_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `read_settings` reads."""
    files = parser.add_argument_group("reading files")
    files.add_argument(
        "--selectors",
        metavar="FILE",
        help="CSS selectors for your site's body, title, date, authors and section (default: none)",
    )
    files.add_argument(
        "--encoding",
        metavar="NAME",
        help="of CSV and text files that are not Unicode (default: auto)",
    )
    files.add_argument(
        "--name-encoding",
        metavar="NAME",
        help="of names in a zip or tar that are not UTF-8 "
        f"(default: {ReadSettings.name_encoding}, Greek Windows)",
    )
    rows = parser.add_argument_group("columns of JSON Lines, CSV and Parquet")
    for name, meaning in _COLUMNS.items():
        default = getattr(Columns, name)
        rows.add_argument(
            f"--{name}-column",
            metavar="NAME",
            help=meaning + (f" (default: {default})" if default else ""),
        )
    rows.add_argument(
        "--date-order",
        choices=(*DATE_ORDERS, "auto"),
        help="how to read a date such as 03/04/2012 (default: auto, as the file's other rows show)",
    )


def given_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The options that the user typed, as `ReadSettings.from_options` takes them."""
    names = [f"{name}_column" for name in _COLUMNS]
    names += ["date_order", "encoding", "name_encoding", "selectors"]
    given: dict[str, Any] = {
        name: None if value == _UNDOING_WORDS.get(name) else value
        for name in names
        if (value := getattr(arguments, name)) is not None
    }
    if path := given.get("selectors"):
        from onoma.archives.page import Selectors

        given |= ReadSettings(selectors=Selectors.read(path)).options()
    elif "selectors" in given:
        given["selectors"] = None
    return given


def read_settings(arguments: argparse.Namespace) -> ReadSettings:
    """The settings that the parsed options ask for."""
    return ReadSettings.from_options(given_options(arguments))
