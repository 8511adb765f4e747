"""The stages from documents to mentions. Each takes and gives a collection of `Batch`."""

import os
from collections.abc import Iterator
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from onoma.common.errors import OnomaError
from onoma.models.names.aliases import Aliases
from onoma.transforms import batch as stages
from onoma.transforms.batch import Batch
from onoma.transforms.counters import count
from onoma.transforms.routing import Models

ModelName = str | os.PathLike[str] | Models | None


def choose(language: str | None, model: ModelName) -> Models:
    """The models that a transform's arguments ask for; OnomaError if they cannot be loaded."""
    if isinstance(model, Models):
        return model
    return Models(language, None if model is None else os.fspath(model)).checked()


class TagTemporal(beam.PTransform[Any, Any]):
    """Finds each document's language and date, cuts it into tokens and matches date patterns.

    `language` picks a shipped model for all documents, and `model` a file that every worker can
    read. With neither, each document goes to the shipped model of its language. The later
    stages follow this choice. Counters: `documents_<language>`, `temporal_matches`.
    """

    def __init__(self, language: str | None = None, model: ModelName = None) -> None:
        super().__init__()
        self.language, self.model = language, model

    def expand(self, batches: PCollection[Batch]) -> PCollection[Batch]:
        return batches | "Match" >> beam.FlatMap(_match, choose(self.language, self.model))


class FirstPass(beam.PTransform[Any, Any]):
    """Scores each token by the words around it. Counter: `documents_scored`."""

    def expand(self, batches: PCollection[Batch]) -> PCollection[Batch]:
        return batches | "Score" >> beam.Map(_score)


class SecondPass(beam.PTransform[Any, Any]):
    """Decides on the mentions, with what the first pass was sure of in the whole document.

    Adds the columns `model` and `spans`. Counters: `spans`, `documents_without_model`.
    """

    def expand(self, batches: PCollection[Batch]) -> PCollection[Batch]:
        return batches | "Decide" >> beam.FlatMap(_decide)


class NormalizeMentions(beam.PTransform[Any, Any]):
    """Gives each name its entity and each date its value, and applies `aliases`.

    Adds the column `mentions`, a list of structs for each document. Counter: `mentions`.
    """

    def __init__(self, aliases: Aliases | None = None) -> None:
        super().__init__()
        self.aliases = aliases

    def expand(self, batches: PCollection[Batch]) -> PCollection[Batch]:
        return batches | "Normalize" >> beam.Map(_normalize, self.aliases)


def _match(batch: Batch, models: Models) -> Iterator[Batch]:
    if batch.has_parts():
        # A part's language and sentences depend on its neighbours, so it waits to be joined.
        batch, parts = stages.without_parts(batch)
        yield Batch(parts, models=models)
    for routed in stages.route(batch, models):
        tagged = stages.tag_temporal(routed)
        if len(tagged.rows):
            count(f"documents_{tagged.rows['language'][0]}", len(tagged.rows))
        if tagged.analysis and tagged.analysis.temporal:
            count("temporal_matches", len(tagged.analysis.temporal.start))
        yield tagged


def _score(batch: Batch) -> Batch:
    count("documents_scored", len(batch.rows) if batch.analysis else 0)
    return stages.first_pass(batch)


def _decide(batch: Batch) -> Iterator[Batch]:
    if batch.models is None:
        raise OnomaError("SecondPass needs TagTemporal and FirstPass before it")
    if batch.has_parts():
        raise OnomaError("some rows are parts of a document; put GroupByDocument before SecondPass")
    # Documents that were joined after the first pass catch up here.
    for waiting in [batch] if batch.has("language") else _match(batch, batch.models):
        decided = stages.second_pass(stages.first_pass(waiting))
        count("spans", stages.total_length(decided.rows["spans"]))
        count("documents_without_model", decided.rows["model"].null_count)
        yield decided


def _normalize(batch: Batch, aliases: Aliases | None) -> Batch:
    batch = stages.normalize(batch, aliases)
    count("mentions", stages.total_length(batch.rows["mentions"]))
    return batch
