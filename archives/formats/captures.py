"""What one record of a crawl comes to: only a page that was served whole is a document."""

from onoma.archives import limits
from onoma.archives.errors import Unreadable
from onoma.archives.formats import http
from onoma.archives.formats.base import Entry
from onoma.archives.formats.crawl_headers import Header
from onoma.archives.formats.pages import decode_text, is_media, looks_like_html
from onoma.archives.markup import is_other_xml
from onoma.archives.records import Outcome, Record
from onoma.archives.streams import Stream, Window, too_large

_WITH_CONTENT = ("response", "resource", "conversion")
_OTHER_KINDS = {"request": "request", "revisit": "revisit", "continuation": "continuation"}
_PAGE_TYPES = (b"text/html", b"application/xhtml")
_VAGUE_TYPES = (b"", b"text/plain", b"application/octet-stream", b"no-type", b"unk", b"unknown")
_SUCCESS = (200, 203)


def read_capture(entry: Entry, stream: Stream, header: Header, place: str) -> Outcome:
    """Read the block that follows `header`. Raises `Unreadable` only if the block is not there."""
    wanted = header.kind in _WITH_CONTENT
    # Of a video, only enough is held to read its HTTP head.
    length = header.length if header.length <= limits.RECORD_BYTES else limits.HEADER_BYTES
    block = stream.read(length if wanted or length < limits.HEADER_BYTES else 0)
    if len(block) < header.length:
        try:
            Window(stream, header.length - len(block)).skip_rest()
        except Unreadable as fault:
            if fault.reason == "cut_off":
                fault.detail = f"the data ends inside a record of {header.length} bytes"
                fault.detail += f" for {header.url}" if header.url else ""
            raise
    if not wanted:
        return entry.skip(_OTHER_KINDS.get(header.kind, "crawl_metadata"), place)
    try:
        if len(block) == header.length and header.contradicts(block):
            raise Unreadable("corrupt", "the record does not match its WARC-Block-Digest")
        return _outcome(entry, header, block, place)
    except Unreadable as fault:
        fault.detail += f" ({header.url})"
        return entry.reject(fault, place)


def _outcome(entry: Entry, header: Header, block: bytes, place: str) -> Outcome:
    response = http.parse_response(block) if header.kind == "response" else None
    if response and response.status not in _SUCCESS:
        return entry.skip(f"http_{response.status}", place)
    content_type = response.fields.get(b"content-type", b"") if response else header.content_type
    media_type = content_type.lower().partition(b";")[0].strip()
    is_page = media_type.startswith(_PAGE_TYPES)
    is_text = header.kind == "conversion" and media_type == b"text/plain"
    may_be_page = media_type in _VAGUE_TYPES or media_type == b"application/http"
    if not (is_page or may_be_page) or (header.url or "").endswith("/robots.txt"):
        return entry.skip("not_a_page", place)

    body = block[response.body_start :] if response else block
    try:
        if len(block) < header.length:
            raise too_large("page")
        if header.incomplete:
            raise Unreadable("cut_off", header.incomplete)
        if response:
            body = http.decode_body(body, response.fields)
    except Unreadable:
        if is_page or is_text or looks_like_html(body):
            raise
    if is_media(body) or (not is_text and is_other_xml(body, ".html" * is_page)):
        return entry.skip("not_a_page", place)
    if not (is_page or is_text or looks_like_html(body)):
        return entry.skip("not_a_page", place)
    if not body or body.isspace():
        return entry.skip("empty", place)
    charset = http.charset_of(content_type)
    return Record(
        entry.source + place,
        entry.file,
        decode_text(body, "utf-8") if is_text else body,
        header.captured,
        url=header.url,
        charset=charset,
        crawled=True,
    )
