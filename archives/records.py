"""What passes between the steps of reading. All of it can be pickled."""

from datetime import datetime
from typing import NamedTuple


class InputFile(NamedTuple):
    """A file as a listing describes it."""

    url: str
    """An absolute local path, or an fsspec URL."""
    size: int
    version: str
    """Differs whenever the content may differ."""
    modified: float | None = None
    """Seconds since 1970."""


class Share(NamedTuple):
    """Some of a file's records. The format decides what `start` and `stop` count."""

    start: int = 0
    stop: int | None = None
    size: int = 0
    """Roughly how many stored bytes the records take."""
    inner: "Share | None" = None
    """If this share is one large member of a container, the share to read of that member."""


WHOLE = Share()


class Unit(NamedTuple):
    """A reference to what one worker reads at a time."""

    file: InputFile
    share: Share = WHOLE

    @property
    def size(self) -> int:
        """Roughly how many stored bytes there are to read."""
        return self.share.size or self.file.size


class Record(NamedTuple):
    """One page, text or row, with its markup still in it."""

    source: str
    """The file, and the member or record in it: `/in/a.zip!/2004/b.warc.gz#byte=1234`."""
    file: str
    """The `InputFile.url` that it came from."""
    content: bytes | str
    """HTML as bytes, or plain text as a string."""
    captured: datetime | None = None
    """When this copy was made, in UTC: the crawl's time, else that of the member or file.
    It tells which of two copies is newer, and is never the publication date."""
    external_id: str | None = None
    url: str | None = None
    title: str | None = None
    date: str | None = None
    """A row's publication date; ISO 8601 if it was written in digits."""
    language: str | None = None
    part: int | None = None
    """The position of this row in the document that `external_id` names."""
    is_row: bool = False
    charset: str | None = None
    """The encoding that the HTTP response declares."""
    path: str | None = None
    """A page's or text's folders and file name, which may hold its date."""
    crawled: bool = False
    """Whether a crawler fetched it from `url`, which then names it beyond doubt."""
    authors: tuple[str, ...] = ()
    section: str | None = None
    pages: tuple[int, ...] = ()
    ocr_confidence: float | None = None
    id_is_unique: bool = False
    """Whether `external_id` names this article in every input, as a wire item's id does."""
    version: int | None = None
    """Of a wire item. Among records with one id it outranks `captured`."""
    withdrawn: bool = False
    """Whether this version takes the item out. Its content is then ignored."""
    warning: str | None = None
    """What an option would mend. It is one of a few fixed sentences, so they can be counted."""
    is_fragment: bool = False
    """Whether the HTML is known to be the article alone, even if it has `<html>` around it."""


class Reject(NamedTuple):
    """Something that should have been a document and could not be read."""

    source: str
    file: str
    reason: str
    detail: str


class Skipped(NamedTuple):
    """Something that was never meant to be a document, such as an image."""

    source: str
    file: str
    reason: str


Outcome = Record | Reject | Skipped
