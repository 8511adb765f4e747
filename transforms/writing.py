"""The last stage: from batches to Parquet."""

import os
from collections.abc import Iterator
from typing import Any

import apache_beam as beam
import pyarrow as pa
from apache_beam.pvalue import AsList, AsSingleton, PCollection
from apache_beam.transforms.window import GlobalWindows

from onoma.common.errors import OnomaError
from onoma.tables.folder import Folder
from onoma.tables.schemas import TABLES
from onoma.transforms import entities, pieces
from onoma.transforms.batch import Batch
from onoma.transforms.counters import count
from onoma.transforms.pieces import DocumentsWriter, Piece, PieceWriter, Place

_KINDS = (pieces.DOCUMENTS_KIND, pieces.MENTIONS_KIND, pieces.ENTITIES_KIND, pieces.REJECTS_KIND)
_SCRATCH = "_writing"


class WritePieces(beam.PTransform[Any, Any]):
    """Writes pairs of a kind and its rows under the one element of `place`; gives each `Piece`.

    A file counts only if its receipt arrives, so a retried bundle doubles nothing.
    Counters: `written_<kind>`.
    """

    def __init__(self, place: PCollection[Place]) -> None:
        super().__init__()
        self.place = place

    def expand(self, records: PCollection[tuple[str, pa.Table]]) -> PCollection[Piece]:
        return records | "Write" >> beam.ParDo(_Write(), AsSingleton(self.place))


class WriteEntityTables(beam.PTransform[Any, Any]):
    """Writes `documents`, `mentions`, `entities` and `rejects` into a new or empty folder.

    The tables appear at the end, followed by a file `_SUCCESS`, and the transform gives their
    row counts. Every row that it is given is written. To keep one capture of each article, or
    to add to the tables later, use `onoma extract`, which writes through the same steps.
    """

    def __init__(self, output: str | os.PathLike[str]) -> None:
        super().__init__()
        self.output = output

    def expand(self, batches: PCollection[Batch]) -> PCollection[dict[str, int]]:
        folder = Folder.at(self.output)
        if names := [name for name in folder.names() if name != _SCRATCH]:
            raise OnomaError(f"{folder.url} already holds {names[0]}; give a new or empty folder")
        place = batches.pipeline | beam.Create([Place(folder, _SCRATCH, 1)])
        written = AsList(batches | "Separate" >> beam.FlatMap(_records) | WritePieces(place))
        counted = (
            place
            | "Shard" >> beam.FlatMap(_shards, written)
            | beam.Reshuffle()
            | "Count" >> beam.FlatMapTuple(_count)
        )
        return place | "Publish" >> beam.Map(_publish, written, AsList(counted))


class _Write(beam.DoFn):
    def __init__(self) -> None:
        self.writers: dict[str, PieceWriter] = {}

    def start_bundle(self) -> None:
        # A bundle that failed must leave nothing for the next.
        self.writers = {}

    def process(self, record: Any, place: Place) -> Iterator[Piece]:
        kind, rows = record
        count(f"written_{kind.rpartition('/')[2]}", len(rows))
        if kind not in self.writers:
            is_documents = kind == pieces.DOCUMENTS_KIND
            self.writers[kind] = (
                DocumentsWriter(place) if is_documents else PieceWriter(place, kind)
            )
        self.writers[kind].add(rows)
        if self.writers[kind].is_full:
            yield from self.writers.pop(kind).close()

    def finish_bundle(self) -> Iterator[Any]:
        while self.writers:
            yield from map(GlobalWindows.windowed_value, self.writers.popitem()[1].close())


def _records(batch: Batch) -> Iterator[Any]:
    if not batch.has("mentions"):
        raise OnomaError("WriteEntityTables needs NormalizeMentions before it")
    yield pieces.DOCUMENTS_KIND, batch.rows
    yield pieces.REJECTS_KIND, batch.rejects


def _shards(place: Place, written: list[Piece]) -> list[Any]:
    paths = [place.path(pieces.TALLIES_KIND, piece.name) for piece in written if piece.tallies]
    shards = entities.shard_count(sum(piece.tallies for piece in written))
    return [(place, paths, shard, shards) for shard in range(shards)]


def _count(place: Place, paths: list[str], shard: int, shards: int) -> list[Piece]:
    total = entities.Total(entities.scan_shard(place.folder, paths, shard, shards))
    table = entities.commonest_first(entities.entities(total.table()))
    return pieces.write_piece(place, pieces.ENTITIES_KIND, table)


def _publish(place: Place, written: list[Piece], counted: list[Piece]) -> dict[str, int]:
    folder, every = place.folder, [*written, *counted]
    totals = pieces.totals(every)
    for kind in _KINDS:
        names = [piece.name for piece in every if kind in piece.kinds()]
        if not names and not folder.names(kind):
            names = [pieces.write_empty(place, kind, TABLES[kind])]
        for name in names:
            if not folder.exists(f"{kind}/{name}"):
                folder.move(place.path(kind, name), f"{kind}/{name}")
    folder.remove_all(_SCRATCH)
    folder.write_json("_SUCCESS", totals)
    return totals
