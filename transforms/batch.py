"""A batch of documents, and what each stage does to it. Nothing here needs a runner."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.arrays import even_parts
from onoma.models.languages import Language
from onoma.models.recognizer import Analysis, Recognizer
from onoma.models.routing import Models
from onoma.models.spans import Spans
from onoma.tables.identity import hashes
from onoma.tables.schemas import MENTION, REJECTS, SPAN, put, whole

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases

LINKS = ["links", "period"]
NAMES = ["mentions", "names", "name_index", *LINKS]
TAGS = ["language", "published", "authors", "model", "spans", *NAMES]
"""The columns that the stages add. A stage leaves a batch alone if it has that stage's column."""
BATCH_BYTES = 2_000_000
"""Of text. Tagging more at once is a little faster, but sets a worker's peak of memory."""
_ROW_WEIGHT = 100
"""Bytes that a row counts for besides its text, so that one-line rows make no huge batch."""
_INDEX = pa.int64()
"""In `name_index`: a mention's place among its document's `names`, or null for a date."""
_MULTIPLIER = np.int64(0x5851F42D4C957F2D)


class Origin(NamedTuple):
    """A batch's place among those read from one `Work`."""

    task: str | None
    cost: int
    number: int
    is_last: bool


@dataclass(frozen=True)
class Batch:
    """Documents as rows of the `ARTICLES` schema, to which the stages add `TAGS`."""

    rows: pa.Table
    rejects: pa.Table = field(default_factory=REJECTS.empty_table)
    counts: Counter[tuple[str, Any]] = field(default_factory=Counter)
    """Of what was skipped, and of warnings."""
    skipped_pages: Sequence[tuple[str, str]] = ()
    """The source and file of each page that held no article."""
    origin: Origin | None = None
    models: Models | None = None
    """The choice that `TagTemporal` made, for the later stages."""
    analysis: Analysis | None = None
    texts: list[str] | None = None
    """The column `text`, while the recogniser is at work, so that it is decoded once."""

    @property
    def recognizer(self) -> Recognizer | None:
        if self.models is None or not len(self.rows):
            return None
        return self.models.recognizer(self.rows["language"][0].as_py())

    def has(self, column: str) -> bool:
        return column in self.rows.column_names

    def has_parts(self) -> bool:
        return bool(self.rows["part"].null_count < len(self.rows))


def split(rows: pa.Table) -> Iterator[Batch]:
    """`rows`, in batches of the size that the recogniser is fastest on."""
    sizes = pc.binary_length(rows["text"]).to_numpy().astype(np.int64) + _ROW_WEIGHT
    return (Batch(rows[part]) for part in even_parts(sizes, BATCH_BYTES))


def without_parts(batch: Batch) -> tuple[Batch, pa.Table]:
    """The batch of whole documents, and the rows that are parts."""
    if not batch.has_parts():
        return batch, batch.rows[:0]
    is_part = pc.is_valid(batch.rows["part"])
    return replace(batch, rows=batch.rows.filter(pc.invert(is_part))), batch.rows.filter(is_part)


def by_language(batch: Batch, models: Models) -> Iterator[Batch]:
    """A batch for each language, with `language`, `published` and `authors` filled in."""
    rows, texts = batch.rows, None
    if batch.has("language"):
        codes = rows["language"].to_numpy()
        places: dict[str, Any] = {code: np.flatnonzero(codes == code) for code in set(codes)}
    else:
        texts = _texts(batch)
        places = models.route(texts, rows["declared_language"].to_pylist())
    for index, (code, chosen) in enumerate(places.items()):
        some = rows if len(places) == 1 else rows.take(chosen)
        some = some if batch.has("language") else _in_language(some, Language(code))
        own = texts and [texts[place] for place in chosen]
        # Rejects ride with one batch only.
        yield replace(Batch(some) if index else batch, rows=some, models=models, texts=own)
    if not places:
        yield replace(batch, models=models)


def _in_language(rows: pa.Table, language: Language) -> pa.Table:
    from onoma.models.bylines import author_names
    from onoma.models.temporal.published import publication_date

    candidates, bylines = (rows[name].to_pylist() for name in ("date_candidates", "bylines"))
    dates = [publication_date(texts, language) if texts else None for texts in candidates]
    names = iter(author_names([name for printed in bylines for name in printed or ()], language))
    authors = [[next(names) for _ in printed or ()] for printed in bylines]
    return put(
        rows,
        language=pa.repeat(language.code, len(rows)),
        published=pa.array(dates, pa.date32()),
        authors=pa.array(authors, pa.list_(pa.string())),
    )


def tag_temporal(batch: Batch) -> Batch:
    """Cut a routed batch into tokens, and match the temporal patterns."""
    if batch.has("spans") or batch.analysis or not (recognizer := batch.recognizer):
        return batch
    analysis = recognizer.tokenize(_texts(batch), _titled(batch.rows))
    return replace(batch, analysis=recognizer.tag_temporal(analysis))


def first_pass(batch: Batch) -> Batch:
    """Score each token."""
    analysis = batch.analysis
    if not analysis or analysis.first is not None or not (recognizer := batch.recognizer):
        return batch
    return replace(batch, analysis=recognizer.first_pass(analysis))


def second_pass(batch: Batch) -> Batch:
    """Fill in `model` and `spans`. In a language with no model they are null and empty."""
    if batch.has("spans"):
        return batch
    rows, recognizer = batch.rows, batch.recognizer
    if batch.analysis and recognizer:
        spans = recognizer.second_pass(batch.analysis).outside(rows["credits"].to_pylist())
        model = pa.repeat(recognizer.digest, len(rows))
        lists = _by_document(spans, len(rows), _span_fields(spans), SPAN)
    else:
        model, lists = pa.nulls(len(rows), pa.string()), _empty_lists(len(rows), SPAN)
    return replace(batch, rows=rows.append_column("model", model).append_column("spans", lists))


def normalize(batch: Batch, aliases: "Aliases | None") -> Batch:
    """Fill in `mentions` from `spans`, and what linking needs: `names` and `name_index`."""
    from onoma.models import linking, mentions
    from onoma.models.text.wrapping import unwrap

    rows = batch.rows
    if batch.has("mentions"):
        return batch
    if not len(rows) or rows["model"].null_count:
        lists, names, index = (_empty_lists(len(rows), t) for t in (MENTION, linking.NAME, _INDEX))
    else:
        language, dates = Language(rows["language"][0].as_py()), rows["published"].to_pylist()
        spans = _spans(whole(rows["spans"]))
        # Stored spans come with no analysis.
        flowing = batch.analysis and batch.analysis.flowing
        flowing = flowing or unwrap(_texts(batch), language, _titled(rows))
        found = mentions.normalize(flowing.printed, spans, language, dates, aliases, flowing)
        fields = _span_fields(found.spans)
        fields["in_title"] = found.spans.start < _title_lengths(rows)[found.spans.document]
        for name in ("text", "name", "entity_id", "value", "date_start", "date_end"):
            fields[name] = getattr(found, name)
        lists = _by_document(found.spans, len(rows), fields, MENTION)
        names, place = linking.describe_mentions(found, language)
        own = pa.array(place - names.offsets.to_numpy()[found.spans.document], _INDEX, place < 0)
        index = pa.ListArray.from_arrays(lists.offsets, own)
    rows = put(rows, mentions=lists, names=names, name_index=index)
    return replace(batch, rows=rows, analysis=None, texts=None)


def fingerprints(rows: pa.Table) -> pa.Array:
    """A hash of each document's tags as the tables show them, which tells if redoing changed it."""

    def hashed(column: pa.Array) -> Any:
        if pa.types.is_list(column.type):
            found, owners = np.zeros(len(column), np.int64), pc.list_parent_indices(column)
            np.add.at(found, owners.to_numpy(), hashed(column.flatten()))
            return found
        if not pa.types.is_struct(column.type):
            return hashes(column.cast(pa.string()))
        found = np.zeros(len(column), np.int64)
        for values in column.flatten():
            found = (found ^ found >> 31) * _MULTIPLIER + hashed(values)
        return found

    tags = rows.select(["language", "published", "authors", "model", "mentions"])
    return pa.array(
        hashed(tags.to_struct_array().combine_chunks()) if len(rows) else [], pa.int64()
    )


def total_length(lists: pa.ChunkedArray) -> int:
    """How many items a column of lists holds."""
    return int(pc.sum(pc.list_value_length(lists)).as_py() or 0)


def _texts(batch: Batch) -> list[str]:
    return batch.texts or batch.rows["text"].to_pylist()


def _titled(rows: pa.Table) -> list[bool]:
    return list(map(bool, _title_lengths(rows)))


def _title_lengths(rows: pa.Table) -> Any:
    return pc.utf8_length(rows["title"]).fill_null(0).to_numpy()


def _span_fields(spans: Spans) -> dict[str, Any]:
    return {
        "start_char": spans.start,
        "end_char": spans.end,
        "type": pa.array(spans.types, pa.string()).take(spans.type),
        "confidence": spans.confidence,
        "sentence": spans.sentence,
    }


def _by_document(
    spans: Spans, documents: int, fields: dict[str, Sequence[Any]], item: pa.StructType
) -> pa.Array:
    columns = [pa.array(fields[field.name], field.type) for field in item]
    offsets = np.searchsorted(spans.document, np.arange(documents + 1)).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, pa.StructArray.from_arrays(columns, fields=list(item)))


def _empty_lists(documents: int, item: pa.DataType) -> pa.Array:
    return pa.ListArray.from_arrays(np.zeros(documents + 1, np.int32), pa.array([], item))


def _spans(lists: pa.Array) -> Spans:
    items = lists.flatten()
    types = items.field("type").dictionary_encode()

    def numbers(array: pa.Array, dtype: type) -> Any:
        # A copy, because a compiled kernel would be compiled again for a read-only array.
        return array.to_numpy().astype(dtype)

    return Spans(
        tuple(types.dictionary.to_pylist()),
        numbers(pc.list_parent_indices(lists), np.int32),
        numbers(items.field("start_char"), np.int32),
        numbers(items.field("end_char"), np.int32),
        numbers(types.indices, np.int16),
        numbers(items.field("confidence"), np.float32),
        numbers(items.field("sentence"), np.int32),
    )
