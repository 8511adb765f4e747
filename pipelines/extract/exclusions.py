"""Reads an exclusion list: the ids and URLs of documents to erase."""

import io
import re

import fsspec

from onoma.common.errors import OnomaError, needs_extra
from onoma.transforms.identity import mark

_SEVERAL_COLUMNS = re.compile(r'[\t"]|^[^/]*[,;]|[,;]\s*https?://|[,;].*\s')
"""A URL may hold commas, but not before its path, before another URL, or along with spaces."""


def read_exclusions(location: str) -> tuple[int, ...]:
    """The marks of a file with a doc_id, an external id or a URL on each line.

    Blank lines and lines that start with # are passed over. A header matches no document.
    """
    from bs4.dammit import UnicodeDammit

    with needs_extra("cloud"):
        fs, path = fsspec.url_to_fs(location)
    try:
        text = UnicodeDammit(fs.cat_file(path), user_encodings=["utf-8"]).unicode_markup or ""
    except FileNotFoundError:
        raise OnomaError(f"no exclusion list at {location}") from None
    entries = set()
    for number, line in enumerate(map(str.strip, io.StringIO(text, newline=None)), 1):
        if line.startswith("#") or not (entry := line.strip(",;\t")):
            continue
        if entry[0] == entry[-1] == '"' and '"' not in entry[1:-1]:
            entry = entry[1:-1]
        # An order that silently matched nothing would leave the document in place.
        if _SEVERAL_COLUMNS.search(entry):
            raise OnomaError(
                f"line {number} of {location} has several columns; give one id or URL a line"
            )
        # A URL may be written without its scheme.
        entries |= {entry, f"//{entry}"} if "/" in entry and "//" not in entry else {entry}
    return tuple(sorted(map(mark, entries)))
