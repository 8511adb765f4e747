"""The stages from documents to mentions. Each takes and gives a collection of `Batch`."""

import os
from collections.abc import Iterator
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from onoma.common.errors import OnomaError
from onoma.models.names.aliases import Aliases
from onoma.models.routing import Models
from onoma.transforms import batch as stages
from onoma.transforms.batch import Batch
from onoma.transforms.coders import holding
from onoma.transforms.counters import count
from onoma.transforms.steps import run_of

ModelName = str | os.PathLike[str] | None


class TagTemporal(beam.PTransform[Any, Any]):
    """Finds each document's language and date, cuts it into tokens and matches date patterns.

    Each document goes to the model of its language: `model`, a file that every worker can read,
    or else the shipped one. `language` states that of all documents. The later stages follow this
    choice. Counters: `documents_<language>`, `temporal_matches`.
    """

    def __init__(self, language: str | None = None, model: ModelName = None) -> None:
        super().__init__()
        self.language, self.model = language, model

    def expand(self, batches: PCollection[Batch]) -> PCollection[Batch]:
        if not (plan := _plan(batches, self, self.language or self.model)):
            return holding(
                Batch,
                batches | "Match" >> beam.FlatMap(_match, Models.choose(self.language, self.model)),
            )
        match = beam.FlatMap(lambda batch, plan: _match(batch, plan.models), plan)
        return holding(Batch, batches | "Match" >> match)


class FirstPass(beam.PTransform[Any, Any]):
    """Scores each token by the words around it. Counter: `documents_scored`."""

    def expand(self, batches: PCollection[Batch]) -> PCollection[Batch]:
        return holding(Batch, batches | "Score" >> beam.Map(_score))


class SecondPass(beam.PTransform[Any, Any]):
    """Decides on the mentions, with what the first pass was sure of in the whole document.

    Adds the columns `model` and `spans`. Counters: `spans`, `documents_without_model`.
    """

    def expand(self, batches: PCollection[Batch]) -> PCollection[Batch]:
        return holding(Batch, batches | "Decide" >> beam.Map(_decide))


class NormalizeMentions(beam.PTransform[Any, Any]):
    """Gives each name its form and each date its value, and applies `aliases`.

    Adds the column `mentions`, a list of structs for each document. Counter: `mentions`.
    """

    def __init__(self, aliases: Aliases | None = None) -> None:
        super().__init__()
        self.aliases = aliases

    def expand(self, batches: PCollection[Batch]) -> PCollection[Batch]:
        if not (plan := _plan(batches, self, self.aliases)):
            return holding(Batch, batches | "Normalize" >> beam.Map(_normalize, self.aliases))
        normalize = beam.Map(lambda batch, plan: _normalize(batch, plan.aliases), plan)
        return holding(Batch, batches | "Normalize" >> normalize)


def _plan(batches: PCollection[Batch], stage: object, own_setting: object) -> Any:
    """The plan of the run that a stage is in, if any, which then has the only say."""
    if (run := run_of(batches)) and own_setting:
        name = type(stage).__name__
        raise OnomaError(f"give the arguments of {name} to ListInputs, which keeps track of them")
    return run and run.plan


def _match(batch: Batch, models: Models) -> Iterator[Batch]:
    if batch.has_parts():
        # A part's language and sentences depend on its neighbours, so it waits to be joined.
        batch, parts = stages.without_parts(batch)
        yield Batch(parts, models=models)
    for routed in stages.by_language(batch, models):
        tagged = stages.tag_temporal(routed)
        if len(tagged.rows):
            count(f"documents_{tagged.rows['language'][0]}", len(tagged.rows))
        if tagged.analysis and tagged.analysis.temporal:
            count("temporal_matches", len(tagged.analysis.temporal.start))
        yield tagged


def _score(batch: Batch) -> Batch:
    count("documents_scored", len(batch.rows) if batch.analysis else 0)
    return stages.first_pass(batch)


def _decide(batch: Batch) -> Batch:
    if batch.has_parts():
        raise OnomaError("some rows are parts of a document; put GroupByDocument before SecondPass")
    if len(batch.rows) and (not batch.models or (batch.analysis and batch.analysis.first is None)):
        raise OnomaError("SecondPass needs TagTemporal and FirstPass before it")
    batch = stages.second_pass(batch)
    count("spans", stages.total_length(batch.rows["spans"]))
    count("documents_without_model", batch.rows["model"].null_count)
    return batch


def _normalize(batch: Batch, aliases: Aliases | None) -> Batch:
    batch = stages.normalize(batch, aliases)
    count("mentions", stages.total_length(batch.rows["mentions"]))
    return batch
