"""The stage that joins documents in parts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import apache_beam as beam
import pyarrow as pa
from apache_beam.pvalue import PCollection, TaggedOutput

from onoma.models.batches import BATCH_CHARACTERS
from onoma.tables.schemas import ARTICLES
from onoma.transforms import captures
from onoma.transforms.batch import Batch, without_parts
from onoma.transforms.coders import holding
from onoma.transforms.counters import count
from onoma.transforms.keeping import KeepBestCapture
from onoma.transforms.steps import upstream
from onoma.transforms.tagging import FirstPass, TagTemporal


class GroupByDocument(beam.PTransform[Any, Any]):
    """Joins the rows that are parts of one document.

    It may stand anywhere between `StripMarkup` and `SecondPass`, with the same result: parts pass
    the earlier stages untouched, and go through them once they are joined. Without
    `KeepBestCapture` before it, the local runner holds in memory all that it emits.
    Counters: `parts`, `documents_joined`.
    """

    def expand(self, batches: PCollection[Batch]) -> PCollection[Batch]:
        temporal, first = upstream(batches, TagTemporal), upstream(batches, FirstPass)
        if upstream(batches, KeepBestCapture) and not temporal:
            # That stage gives all the parts of a document in one batch, so nothing is shuffled.
            return holding(Batch, batches | "Join" >> beam.Map(_join))
        ways = batches | "Separate" >> beam.FlatMap(_separate).with_outputs("parts", main="whole")
        joined = (
            ways.parts
            | beam.GroupByKey()
            | beam.MapTuple(lambda _, parts: list(parts))
            | beam.BatchElements(BATCH_CHARACTERS, BATCH_CHARACTERS, element_size_fn=_size)
            | "Join" >> beam.Map(_join_groups)
        )
        if temporal:
            joined |= TagTemporal(temporal.language, temporal.model)
        if first:
            joined |= FirstPass()
        return (ways.whole, joined) | beam.Flatten()


def _separate(batch: Batch) -> Iterator[Any]:
    batch, parts = without_parts(batch)
    yield from (TaggedOutput("parts", (row["doc_id"], row)) for row in parts.to_pylist())
    yield batch


def _size(parts: list[captures.Row]) -> int:
    return sum(len(part["text"]) + 1 for part in parts)


def _join_groups(groups: list[list[captures.Row]]) -> Batch:
    parts = [part for group in groups for part in group]
    schema = pa.schema([*ARTICLES, ("change", pa.string())])
    return _join(Batch(pa.Table.from_pylist(parts, schema)))


def _join(batch: Batch) -> Batch:
    if not batch.has_parts():
        return batch
    rows = pa.Table.from_pylist(list(captures.join(batch.rows.to_pylist())), batch.rows.schema)
    count("parts", len(batch.rows))
    count("documents_joined", len(rows))
    return replace(batch, rows=rows)
