"""`onoma search`: find documents by words, names, places and dates."""

import argparse
import json
import re
import sys

from onoma.apps.search.archive import Archive
from onoma.apps.search.finder import Hit
from onoma.apps.search.options import add_archive_options
from onoma.apps.search.query import MATCHES, ORDERS, Period, Query
from onoma.apps.search.snippets import Piece, excerpts
from onoma.common.errors import OnomaError

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_archive_options(parser)
    add = parser.add_argument
    add("words", nargs="*", metavar="WORDS", help="found in any inflection; there is no syntax")
    add("--match", choices=MATCHES, default="all", help="all the words, any, or them in a row")
    for option, metavar, meaning in (
        ("--person", "NAME", "a full name or a surname, in any case form"),
        ("--organization", "NAME", "a name or an acronym"),
        ("--location", "NAME", "a place, or any place within it"),
        ("--entity", "ID", "an entity_id or a name_id of the tables"),
        ("--author", "NAME", "a by-line's full name or surname"),
        ("--section", "NAME", "in this section, or in any of several"),
    ):
        add(option, action="append", default=[], metavar=metavar, help=f"{meaning}; repeatable")
    add("--from", dest="since", metavar="DATE", help="published from 2004, 2004-08 or 2004-08-13")
    add("--to", dest="until", metavar="DATE", help="published up to the end of this")
    add("--mentions-from", metavar="DATE", help="mentions a date from this on")
    add("--mentions-to", metavar="DATE", help="mentions a date up to the end of this")
    add("--order", choices=ORDERS, default="best", help="of the hits (default: best)")
    add("--limit", type=int, metavar="N", help="hits to show; 0 for all (default: 10; --json: all)")
    add("--json", action="store_true", help="print a line of JSON for each hit")


def run(arguments: argparse.Namespace) -> None:
    query = Query(
        " ".join(arguments.words),
        arguments.match,
        tuple(arguments.person),
        tuple(arguments.organization),
        tuple(arguments.location),
        tuple(arguments.entity),
        Period.between(arguments.since, arguments.until),
        Period.between(arguments.mentions_from, arguments.mentions_to),
        arguments.order,
        tuple(arguments.author),
        tuple(arguments.section),
    )
    limit = (0 if arguments.json else 10) if arguments.limit is None else arguments.limit
    if limit < 0:
        raise OnomaError(f"--limit cannot be {limit}; give 0 for all the hits")
    archive = Archive(arguments.tables, arguments.index_dir, _tell)
    finder = archive.finder()
    total, hits, matching = finder.search(query, limit or None)
    for hit in hits:
        show = _as_json if arguments.json else _as_text
        print(show(hit, *excerpts(hit.document, matching)))
    for name in matching.unknown:
        _tell(f"No entity of that type is called {name!r}; try the name as words.")
    for given in query.entities:
        if not (ids := finder.entities.ids(given)):
            _tell(f"No entity or name has the id {given!r}.")
        elif ids != [given]:
            _tell(f"{given} is a name of the entity {' and of '.join(ids)}.")
    if 0 < limit < total:
        _tell(f"The first {limit:,} of {total:,} documents; --limit shows more.")
    elif not arguments.json:
        _tell(f"{total:,} document{'s' * (total != 1)}.")


def _as_json(hit: Hit, title: list[Piece], passage: list[Piece]) -> str:
    fields = hit.document._asdict()
    del fields["text"], fields["mentions"]
    fields.update(score=round(hit.score, 4), snippet="".join(piece.text for piece in passage))
    return json.dumps(fields, ensure_ascii=False)


def _as_text(hit: Hit, title: list[Piece], passage: list[Piece]) -> str:
    document = hit.document
    credits = " · ".join(filter(None, [*(document.authors or ()), document.section]))
    lines = [
        [Piece(f"{document.published or 'undated':10}  ", False), *title],
        *([[Piece(f"  {credits}", False)]] if credits else []),
        [Piece("  ", False), *passage],
        [Piece(f"  {document.doc_id}  {document.url or document.source}", False)],
    ]
    # A page's text could otherwise carry commands for the terminal.
    bold = "\x1b[1m{}\x1b[0m" if sys.stdout.isatty() else "{}"
    return "".join(
        "".join((bold if found else "{}").format(_CONTROLS.sub(" ", text)) for text, found in line)
        + "\n"
        for line in lines
    )


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
