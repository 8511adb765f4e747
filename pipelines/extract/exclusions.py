"""Reads an exclusion list: the ids and URLs of documents to erase."""

import io
import re

import fsspec

from onoma.common.encoding import decode
from onoma.common.errors import OnomaError, needs_extra
from onoma.tables.identity import mark

_SEVERAL_COLUMNS = re.compile(r'[\t"]|^[^/]*[,;]|[,;]\s*https?://|[,;].*\s')
"""A URL may hold commas, but not before its path, before another URL, or along with spaces."""
_NOTE = re.compile(r"\s+#(?:\s.*|(?<=\s#)\D.*)?$")
"""A note after an entry. An id such as "issue #7" holds none."""
_WRAPPED = re.compile(r'"([^"]*)"|<([^<>]*)>|«([^«»]*)»|“([^“”]*)”|\'(.*)\'')


def read_exclusions(location: str) -> dict[int, tuple[str, set[int]]]:
    """By line number, each doc_id, external id or URL of a file, with its marks.

    Blank lines, and lines and notes that start with #, are passed over.
    """
    with needs_extra("cloud"):
        fs, path = fsspec.url_to_fs(location)
    try:
        text, _ = decode(fs.cat_file(path))
    except FileNotFoundError:
        raise OnomaError(f"no exclusion list at {location}") from None
    entries = {}
    for number, line in enumerate(map(str.strip, io.StringIO(text, newline=None)), 1):
        if line.startswith("#") or not (entry := _NOTE.sub("", line).strip(",;\t")):
            continue
        if wrapped := _WRAPPED.fullmatch(entry):
            entry = wrapped[wrapped.lastindex or 0]
        # An order that silently matched nothing would leave the document in place.
        if _SEVERAL_COLUMNS.search(entry):
            raise OnomaError(
                f"line {number} of {location} has several columns; give one id or URL a line"
            )
        # A URL may be written without its scheme.
        forms = {entry, f"//{entry}"} if "/" in entry and "//" not in entry else {entry}
        entries[number] = entry, set(map(mark, forms))
    return entries
