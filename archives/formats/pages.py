"""Files that are one document each: HTML and plain text."""

import codecs
import re
from collections.abc import Iterator

from onoma.archives.formats.base import Entry
from onoma.archives.markup import as_utf8
from onoma.archives.records import Outcome, Record
from onoma.archives.streams import read_limited
from onoma.common.encoding import decode

_SYSTEM_FILE = re.compile(
    r"/(?:(?:__MACOSX|\.git|\.svn|@eaDir|\$RECYCLE\.BIN)/"
    r"|(?:\.DS_Store|\._[^/]*|~\$[^/]*|Thumbs\.db|desktop\.ini|robots\.txt|_SUCCESS)$)"
)
# Known without opening them. Some are zips or hold tags, and would be taken for more than they are.
_NOT_PAGES = frozenset(
    {"jpg", "jpeg", "png", "gif", "webp", "avif", "svg", "ico", "bmp", "tif", "tiff", "jp2"}
    | {"css", "js", "map", "woff", "woff2", "ttf", "otf", "eot", "swf", "jar", "cdx", "cdxj"}
    | {"mp3", "mp4", "avi", "mov", "wmv", "flv", "wav", "ogg", "webm"}
    | {"pdf", "doc", "docx", "xls", "xlsx", "ppt", "pptx", "odt", "ods", "epub", "md"}
)
_TELLING_TAG = re.compile(
    rb"<(?:(?P<html>!doctype\s+html|html|head|body|meta|title|table|div|p|h[1-4]|font|center|br"
    rb"|script)|rss|feed|svg|urlset|sitemapindex|rdf:RDF)[\s>]",
    re.IGNORECASE,
)
_PAGE_START = re.compile(rb"<(?:html|head|body)[\s>]", re.IGNORECASE)
_SERVER_PAGE = re.compile(r"\.(?:aspx?|php\d?|phtml|jsp|cfm|cgi|dll|stm)(?![a-z])", re.IGNORECASE)
_HEAD_BYTES = 1 << 16
_MEDIA = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"%PDF-", b"RIFF", b"\xd0\xcf\x11\xe0")


def reason_to_skip(name: str) -> str | None:
    """Why the file called `name` need not be opened, if it need not."""
    if _SYSTEM_FILE.search("/" + name):
        return "system_file"
    return "not_a_page" if name.rpartition(".")[2].lower() in _NOT_PAGES else None


def looks_like_html(head: bytes) -> bool:
    """Whether content with no telling name or type, such as `story.asp?id=3`, is a page."""
    head = as_utf8(head[:_HEAD_BYTES]).removeprefix(codecs.BOM_UTF8).lstrip()
    first = _TELLING_TAG.search(head) if head.startswith(b"<") else None
    return bool(first and first["html"])


def is_whole_page(content: bytes) -> bool:
    """Whether `content` has `<html>`, `<head>` or `<body>`, and so is more than an article."""
    return bool(_PAGE_START.search(content, 0, _HEAD_BYTES))


def is_media(content: bytes) -> bool:
    """Whether what was named or served as a page is an image, a PDF or the like."""
    return content.startswith(_MEDIA)


def decode_text(content: bytes, encoding: str | None) -> str:
    """Plain text as a string whose lines end in a line feed."""
    text = decode(content, encoding)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_html(entry: Entry) -> Iterator[Outcome]:
    """The page, still as bytes."""
    content = read_limited(entry.stream, "page")
    yield _outcome(entry, content, content)


def read_text(entry: Entry) -> Iterator[Outcome]:
    """The text, or the page if that is what the file holds."""
    content = read_limited(entry.stream, "text")
    as_is = looks_like_html(content) or is_media(content)
    yield _outcome(
        entry, content, content if as_is else decode_text(content, entry.settings.encoding)
    )


def read_unknown(entry: Entry) -> Iterator[Outcome]:
    """A file whose name says nothing is a page if it begins like one."""
    head = entry.stream.peek(1)
    # A server's script may print a warning or a stray word before the page.
    if looks_like_html(head) or (_SERVER_PAGE.search(entry.name) and is_whole_page(head)):
        yield from read_html(entry)
    else:
        yield entry.skip("not_a_page")


def _outcome(entry: Entry, stored: bytes, content: bytes | str) -> Outcome:
    if is_media(stored):
        return entry.skip("not_a_page")
    if not content or content.isspace():
        return entry.skip("empty")
    path = entry.source.replace("!/", "/")
    return Record(entry.source, entry.file, content, entry.modified, path=path)
