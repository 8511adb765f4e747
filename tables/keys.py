"""A capture without its text, and the tests by which two of them are compared."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

import pyarrow as pa
import pyarrow.compute as pc

from onoma.tables.identity import Rule
from onoma.tables.schemas import KEYS
from onoma.tables.sketches import SAMPLE, hashes, overlap

# What a capture is. The second line are those of the `captures` table, and the third keep no text.
SHOWN, JOINED = "shown", "joined"
COPY, OLDER, STUB, NOTICE, PART = "copy", "older", "stub", "notice", "part"
ERASED, WITHDRAWAL, WITHDRAWN = "erased", "withdrawal", "withdrawn"
DROPPED = "dropped"
# Keys that stand for a record that gave no capture.
REJECTED, SKIPPED = "rejected", "skipped"
IN_DOCUMENTS = (SHOWN, JOINED)
IN_TOMBSTONES = (ERASED, WITHDRAWAL, WITHDRAWN)

# Whether its file still holds it.
PRESENT, GONE, DAMAGED = 0, 1, 2

HALF = 0.5
"""The overlap that is enough where other signs say that two texts are one article."""
_MOST = 0.7
"""Where nothing else says so. A short text must be held whole, since briefs follow formulas."""
_STUB_LENGTH = 0.6
"""A page this much shorter than another capture of it is taken for a teaser."""
_CANDIDATES = 4

RUN_KEYS = pa.schema(
    [
        *KEYS,
        ("stored_in", pa.string()),
        ("origin", pa.int64()),
        ("fresh", pa.bool_()),
        ("leaves", pa.bool_()),
        ("updated", pa.bool_()),
        ("change", pa.string()),
    ]
)
DECIDED = ["doc_id", "status", "missing", "captured", "first_seen", "marks", "change"]
"""The columns that a run may change in a capture that it keeps."""


@dataclass(slots=True, eq=False)
class Key:
    """A row of `RUN_KEYS`."""

    doc_id: str
    status: str
    missing: int
    captured: datetime.datetime | None
    """When this wording was first seen."""
    first_seen: datetime.datetime | None
    """The same, before any edit of its file."""
    marks: list[int]
    """Of its URLs, a unique id, and former ids: an erasure order on one holds for good."""
    source: str
    file_hash: int
    own_id: str
    own_mark: int
    record_mark: int
    """Of the record's own bytes, which no better reader changes."""
    id_mark: int | None
    """Of a plain id, on which an erasure order holds only once."""
    address: int
    rule: int
    version: int | None
    part: int | None
    is_page: bool
    stated: datetime.date | None
    """The date that it states itself."""
    heading: int | None
    """A hash of its headline."""
    wording: int
    body: int
    """Hashes of its text, with and without the title."""
    content: int
    """A hash of all that was read, but for where and when."""
    words: int
    opening: int
    ends: bool
    sketch: bytes
    stored_in: str
    origin: int
    """The data file or staged file that holds it, and a number that names its row."""
    fresh: bool
    """Whether this run read it."""
    leaves: bool
    updated: bool
    change: str | None
    """What `changes` is to say of the document that it makes."""

    @property
    def is_crawled(self) -> bool:
        return self.rule in (Rule.CRAWLED, Rule.CRAWLED_SECTION)

    @property
    def place(self) -> str:
        """Where it is in a stream of records, such as "row=7"; empty for a whole file or member."""
        return self.source.rpartition("/")[2].partition("#")[2]

    def dated_apart(self, other: "Key") -> bool:
        return bool(self.stated and other.stated and self.stated != other.stated)

    def has_headline_of(self, other: "Key") -> bool:
        return self.heading is not None and self.heading == other.heading

    def repeats(self, other: "Key") -> bool:
        """Whether the texts alone show that these are one article."""
        is_brief = min(self.words, other.words) < SAMPLE
        return overlap(self, other) >= (1 if is_brief else _MOST)

    def is_much_shorter(self, other: "Key") -> bool:
        return self.words < _STUB_LENGTH * other.words

    def is_broken(self, other: "Key") -> bool:
        """Whether it stops in mid-sentence, and sooner than `other`, which does not."""
        return self.words <= other.words and other.ends and not self.ends


class Neighbours:
    """Finds, among any number of keys, the few whose text is likeliest to be like a given one."""

    def __init__(self, keys: Iterable[Key] = ()) -> None:
        self._latest: dict[object, Key] = {}
        for key in keys:
            self.add(key)

    def add(self, key: Key) -> None:
        self._latest |= dict.fromkeys((*self._labels(key), *hashes(key.sketch)), key)

    def of(self, key: Key) -> list[Key]:
        votes = Counter(filter(None, map(self._latest.get, hashes(key.sketch))))
        likeliest = [other for other, _ in votes.most_common(_CANDIDATES)]
        same, *alike = map(self._latest.get, self._labels(key))
        return list(dict.fromkeys(filter(None, [same, *likeliest, *alike])))

    @staticmethod
    def _labels(key: Key) -> list[object]:
        return [(key.wording, key.stated), (key.heading, key.own_id), key.own_id, (key.opening,)]


def grouped(rows: pa.Table, column: str) -> Iterator[list[Key]]:
    """The keys that share a value of `column`, each group in the order of its sources."""
    # Sources must sort as their numbers do: a row at byte 1000 was added after one at 900.
    long = pc.replace_substring_regex(rows["source"], r"\d+", "0" * 15 + r"\0")
    rows = rows.append_column("place", pc.replace_substring_regex(long, r"0*(\d{15,})", r"\1"))
    order = [(name, "ascending") for name in (column, "place", "source", "missing", "content")]
    keys = (
        key
        for batch in rows.sort_by(order).select(RUN_KEYS.names).to_batches(1000)
        for key in map(Key, *(values.to_pylist() for values in batch.columns))
    )
    return (list(group) for _, group in groupby(keys, attrgetter(column)))


def as_table(keys: list[Key], columns: list[str] = RUN_KEYS.names) -> pa.Table:
    schema = pa.schema(map(RUN_KEYS.field, columns))
    return pa.table([list(map(attrgetter(name), keys)) for name in columns], schema=schema)
