"""`onoma aliases`: draft an aliases file from the links that are least sure."""

import argparse
import os

from fsspec.core import url_to_fs

from onoma.apps.explorer.export import csv_lines
from onoma.apps.review import Draft, draft_aliases
from onoma.common.errors import OnomaError, needs_extra
from onoma.pipelines.store import Tables


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", metavar="DIR", help="the output folder of `onoma extract`")
    parser.add_argument("--output", required=True, metavar="FILE", help="the CSV file to write")
    parser.add_argument(
        "--limit",
        type=int,
        default=1000,
        metavar="N",
        help="how many names to list, most mentions first (default: %(default)s)",
    )
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")


def run(arguments: argparse.Namespace) -> None:
    if arguments.limit < 1:
        raise OnomaError(f"--limit must be 1 or more, not {arguments.limit}")
    with needs_extra("cloud"):
        files, path = url_to_fs(os.fspath(arguments.output))
    if files.exists(path) and not arguments.force:
        raise OnomaError(f"{arguments.output} exists; choose another name, or give --force")
    drafts = draft_aliases(Tables(arguments.tables), arguments.limit)
    header = [field.rstrip("_") for field in Draft._fields]
    try:
        files.pipe_file(path, "".join(csv_lines([header, *drafts], ",")).encode())
    except OSError as error:
        raise OnomaError(f"cannot write {arguments.output}: {error.strerror or error}") from error
    print(f"Wrote {len(drafts):,} doubtful names to {arguments.output}.")
    print("A row does nothing until you change its `action` from review to merge or apart.")
