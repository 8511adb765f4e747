"""From a file to units of work, and from a unit to records."""

from collections.abc import Iterator

from onoma.archives import limits
from onoma.archives.errors import Unreadable, as_fault
from onoma.archives.formats import XML, format_of
from onoma.archives.formats.base import Entry, moment
from onoma.archives.formats.pages import reason_to_skip
from onoma.archives.formats.rows import bad_encoding
from onoma.archives.opening import open_file
from onoma.archives.records import WHOLE, InputFile, Outcome, Record, Reject, Share, Skipped, Unit
from onoma.archives.settings import ReadSettings
from onoma.archives.streams import BUFFER_BYTES, Budget, Stream

# Trying again would not mend these. Any other failure of a disk or a network stops the job:
# as a reject, it would be taken for the file's own state and never be tried again.
_LASTING_ERRORS = (FileNotFoundError, PermissionError)


def plan_units(file: InputFile, settings: ReadSettings) -> list[Unit]:
    """Divide `file` into units that, read in order, give what it would give whole.

    A file no larger than `settings.unit_bytes` is not opened.
    """
    shares: list[Share] = []
    if file.size > settings.unit_bytes and not reason_to_skip(file.url):
        try:
            with open_file(file, block_bytes=4 * BUFFER_BYTES) as stream:
                shares = list(_plan(_entry(file, stream, settings), file.size))
        except _LASTING_ERRORS:
            pass
        except Exception as error:
            as_fault(error)  # whoever reads it whole meets the same fault, and reports it
    return [Unit(file, share) for share in shares or [WHOLE]]


def read_unit(unit: Unit, settings: ReadSettings) -> Iterator[Outcome]:
    """A `Record`, `Reject` or `Skipped` for everything in `unit`, in stored order."""
    url = unit.file.url
    if reason := reason_to_skip(_name(url)):
        yield Skipped(url, url, reason)
        return
    try:
        stream = open_file(unit.file)
    except OSError as error:
        if not isinstance(error, _LASTING_ERRORS) and unit.file.version != "missing":
            raise
        yield Reject(url, url, "unreadable", error.strerror or type(error).__name__)
        return
    with stream:
        entry = _entry(unit.file, stream, settings)
        entry.share = unit.share
        yield from _read(entry)


def _name(url: str) -> str:
    """The part of `url` that ends in the file's suffix."""
    if "://" not in url:
        return url
    if url.startswith(("http://", "https://")):
        return url.partition("?")[0]
    return next((link for link in url.split("::") if "://" in link), url)


def _entry(file: InputFile, stream: Stream, settings: ReadSettings) -> Entry:
    name, modified = _name(file.url), moment(file.modified)
    return Entry(file.url, file.url, name, stream, Budget(stream), settings, modified)


def _plan(entry: Entry, size: int) -> Iterator[Share]:
    plan = format_of(entry.name, entry.stream.peek(1)).plan
    if plan is None or entry.depth > limits.NESTING:
        return
    for planned in plan(entry, size):
        if isinstance(planned, Share):
            yield planned
        else:
            share, member = planned
            inner = list(_plan(member, share.size))
            yield from [share._replace(size=i.size, inner=i) for i in inner] or [share]


def _read(entry: Entry) -> Iterator[Outcome]:
    try:
        if entry.depth > limits.NESTING:
            raise Unreadable(
                "nested_too_deep",
                f"it lies inside more than {limits.NESTING} containers and layers of compression",
            )
        known = format_of(entry.name, entry.stream.peek(1))
        is_storable = known is XML and entry.source.isprintable()  # lxml gives no surrogate
        for item in known.read(entry):
            if isinstance(item, Entry):
                yield from _read(item)
            else:
                yield item if is_storable else _storable(item)
    except Exception as error:
        yield _storable(entry.reject(as_fault(error)))


def _storable(outcome: Outcome) -> Outcome:
    """`outcome`, or a reject if it has half of a surrogate pair, which no table can hold."""
    try:
        if isinstance(outcome, Record):
            labels = outcome.source, outcome.external_id, outcome.url, outcome.title, outcome.date
            others = outcome.language, outcome.section, *outcome.authors
            "".join(filter(None, labels + others)).encode()
            if isinstance(outcome.content, str):
                outcome.content.encode()
        else:
            "".join(outcome).encode()
    except UnicodeError:
        if isinstance(outcome, Record):
            fault = bad_encoding()
            outcome = Reject(outcome.source, outcome.file, fault.reason, fault.detail)
        escaped = [text.encode(errors="backslashreplace").decode() for text in outcome]
        return Reject(*escaped) if isinstance(outcome, Reject) else Skipped(*escaped)
    return outcome
