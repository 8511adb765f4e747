"""Reading the files of scans, and bringing those of an issue together.

On a disk or in a store, a METS file opens its pages. In a container they may come in any order,
so each is held in a temporary file until its issue is complete.
"""

import io
import pickle
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from typing import Any

from onoma.archives import limits
from onoma.archives.compression import gunzipped
from onoma.archives.errors import Unreadable, as_fault
from onoma.archives.formats.base import Entry, Reader
from onoma.archives.formats.scans import alto, documents, hocr, page_xml
from onoma.archives.formats.scans.documents import Scanned
from onoma.archives.formats.scans.mets import Mets
from onoma.archives.formats.xml import name_of, parse_file
from onoma.archives.issues import Claim, choose, may_be_scan, places
from onoma.archives.opening import open_if_present
from onoma.archives.records import Outcome
from onoma.archives.streams import Budget, Stream, buffered, read_limited

_MISSING = Unreadable("cut_off", "the file is missing or may not be read")
_NO_PAGE = Unreadable("corrupt", "the file holds no page of OCR")


def read_pages(entry: Entry) -> Iterator[Outcome]:
    """A file of ALTO, PAGE XML or hOCR."""
    pages = _scanned(entry.stream, entry)
    if isinstance(entry.container, _Held) and may_be_scan(entry.name):
        entry.container.add(entry, pages)
    else:
        yield from _of_pages(entry, pages)


def read_mets(entry: Entry) -> Iterator[Outcome]:
    """An issue."""

    def stored(location: str) -> Scanned:
        for url in places(entry.file, location):
            if stream := open_if_present(url):
                with stream:
                    return _scanned(gunzipped(stream), entry)
        return _MISSING

    content = read_limited(entry.stream, "METS file")
    if isinstance(entry.container, _Held):
        entry.container.add(entry, content)
    else:
        yield from _of_issue(entry, content, stored)


def _scanned(stream: Stream, entry: Entry) -> Scanned:
    try:
        content = read_limited(stream, "page")
        if hocr.is_hocr(content):
            return list(hocr.pages(content))
        root = parse_file(content, entry.settings.encoding)
        reader = {"alto": alto.pages, "PcGts": page_xml.pages}.get(name_of(root))
        return list(reader(root)) if reader else []
    except Exception as error:
        return as_fault(error)


def _of_pages(entry: Entry, pages: Scanned) -> Iterator[Outcome]:
    if isinstance(pages, Unreadable):
        yield entry.reject(pages)
    else:
        yield from documents.of_pages(entry, pages)


def _of_issue(entry: Entry, content: bytes, read: Callable[[str], Scanned]) -> Iterator[Outcome]:
    if b"mets:microfilmReel" in content[:2048]:  # NDNP's record of a reel and its test cards
        yield entry.skip("not_an_issue")
        return
    try:
        mets = Mets(parse_file(content, entry.settings.encoding), entry.settings.date_order)
        yield from documents.of_issue(entry, mets, _files_of(mets, read))
    except Exception as error:  # which must not cost the rest of a container
        yield entry.reject(as_fault(error))


def _files_of(mets: Mets, read: Callable[[str], Scanned]) -> dict[str, Scanned]:
    wanted = {name: location for name, location in mets.files.items() if may_be_scan(location)}
    by_location, words = {}, 0
    for location in dict.fromkeys(wanted.values()):
        pages = by_location[location] = read(location)
        words += sum(len(page.words) for page in pages) if isinstance(pages, list) else 0
        if words > limits.ISSUE_WORDS:
            detail = f"its pages have over {limits.ISSUE_WORDS:,} words; split it into issues"
            raise Unreadable("too_large", detail)
    files = {name: by_location[location] for name, location in wanted.items()}
    with_words = {area.file for item in mets.items for area in item.areas if area.begin}
    return files | {name: _NO_PAGE for name in with_words if files.get(name) == []}


def with_issues(read: Reader) -> Reader:
    """The reader of a container, made to bring the files of each issue in it together."""

    @wraps(read)
    def together(entry: Entry) -> Iterator[Outcome | Entry]:
        with tempfile.SpooledTemporaryFile(16 * limits.MIB) as spool:
            held = _Held(spool)
            try:
                for item in read(entry):
                    if isinstance(item, Entry):
                        item.container = held
                        yield from held.release(item.name)
                    yield item
            except Unreadable:
                yield from held.release(None)
                raise
            yield from held.release(None)

    return together


class _Held:
    """The METS files and pages of one container that have not yet been made into documents."""

    def __init__(self, spool: "tempfile.SpooledTemporaryFile[bytes]") -> None:
        self._spool = spool
        self._files: dict[str, tuple[Entry, int]] = {}
        self._nothing = buffered(io.BytesIO())
        self._budget = Budget(self._nothing)
        self._claims: list[Claim] = []
        self._incomplete: list[Claim] = []

    def add(self, entry: Entry, content: Scanned | bytes) -> None:
        """Hold the pages of a file, or the bytes of a METS file."""
        if isinstance(content, bytes):
            self._claims.append(Claim.of(entry.name, content))
        if not self._files:
            self._spool.truncate(0)
        # Without its stream, whose buffers are large.
        self._files[entry.name] = (
            replace(entry, stream=self._nothing, budget=self._budget),
            self._spool.seek(0, io.SEEK_END),
        )
        pickle.dump(content, self._spool)

    def release(self, following: str | None) -> Iterator[Outcome]:
        """The issues that are complete once the member called `following` is reached; or all."""
        if following is None:
            yield from self._issues([*self._incomplete, *self._claims])
            for name, (entry, _) in self._files.items():
                yield from _of_pages(entry, self._load(name))
            return
        if not self._claims or following.startswith(_folder(self._claims[0].path)):
            return
        left, self._claims = self._claims, []
        if any(None in claim.files(self._files.__contains__) for claim in left):
            self._incomplete += left
        else:
            yield from self._issues(left)

    def _issues(self, claims: list[Claim]) -> Iterator[Outcome]:
        # A tar that was appended to may have a name twice. The later file counts.
        latest = {claim.path: claim for claim in claims if claim.path in self._files}.values()
        files = {claim: claim.files(self._files.__contains__) for claim in latest}
        for mets, parts in choose(files).items():

            def read(location: str, mets: str = mets) -> Scanned:
                name = next(filter(self._files.__contains__, places(mets, location)), None)
                held = self._load(name) if name else _MISSING
                return [] if isinstance(held, bytes) else held

            yield from _of_issue(self._files[mets][0], self._load(mets), read)
            for name in (mets, *parts):
                del self._files[name]

    def _load(self, name: str) -> Any:
        self._spool.seek(self._files[name][1])
        return pickle.load(self._spool)


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]
