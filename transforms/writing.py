"""The last stage: from batches to Parquet, and the commit."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import apache_beam as beam
import pyarrow as pa
import pyarrow.compute as pc
from apache_beam.pvalue import PCollection

from onoma.common.errors import OnomaError
from onoma.tables import commit, data_files, layout, staging, tallies
from onoma.tables.commit import Commit
from onoma.tables.data_files import DataFile
from onoma.tables.folder import Folder
from onoma.tables.identity import hashed, hashes
from onoma.tables.schemas import ENTITIES, TABLES, conform, put
from onoma.tables.staging import Shard
from onoma.transforms.batch import Batch, fingerprints
from onoma.transforms.coders import Outputs, holding
from onoma.transforms.job import Job
from onoma.transforms.keeping import KeepBestCapture
from onoma.transforms.linking import LinkEntities
from onoma.transforms.loading import change_list
from onoma.transforms.planning import Plan
from onoma.transforms.reading import ReadArchives, StripMarkup
from onoma.transforms.report import make_report
from onoma.transforms.steps import Output, Receipts, Run, run_of, upstream
from onoma.transforms.tagging import NormalizeMentions, TagTemporal

_TALLIES = "tallies"


class WriteEntityTables(beam.PTransform[Any, Any]):
    """Writes the tables, commits them, and gives their row counts.

    After `ListInputs` it ends that run. Otherwise `output` must be a new or empty folder, which
    also gets a file `_SUCCESS`. It does the work of `KeepBestCapture` and `LinkEntities` where the
    chain has left them out. Counters: `written_<table>`.
    """

    def __init__(self, output: str | os.PathLike[str] | None = None) -> None:
        super().__init__()
        self.output = output

    def expand(self, batches: PCollection[Batch]) -> PCollection[dict[str, int]]:
        if not (normalizing := upstream(batches, NormalizeMentions)):
            raise OnomaError("WriteEntityTables needs NormalizeMentions before it")
        is_kept, is_linked = upstream(batches, KeepBestCapture), upstream(batches, LinkEntities)
        if not (run := run_of(batches)):
            run = Run(batches.pipeline, self._own_job(batches, normalizing))
            batches |= KeepBestCapture(run)
        elif not is_kept:
            raise OnomaError("after ListInputs, put KeepBestCapture before the stages that tag")
        elif self.output and Folder.at(self.output) != run.job.output:
            raise OnomaError(f"ListInputs has planned for {run.job.output.url}; leave out output")
        if not is_linked:
            batches |= LinkEntities(run)
        listed = batches | "List changes" >> beam.FlatMap(_documents, run.plan)
        run.write("Documents", holding(Outputs, listed))
        run.step("Tallies", _tallied, _tallies)
        run.step("Count", lambda _, done: staging.shards(done.staged[_TALLIES]), _count)
        return run.then("Commit", _commit)

    def _own_job(self, batches: PCollection[Batch], normalizing: NormalizeMentions) -> Job:
        """A job with no inputs of its own, that has the folder remember the chain's settings."""
        if not self.output:
            raise OnomaError("give WriteEntityTables the output folder, or begin with ListInputs")
        folder = Folder.at(self.output)
        if names := [name for name in folder.names() if name not in (layout.STATE, layout.RUNS)]:
            raise OnomaError(
                f"{folder.url} already holds {names[0]}; give a new or empty folder, "
                "or begin with ListInputs to add to it"
            )
        job = Job((), folder, aliases=normalizing.aliases, resume=False)
        if (read := upstream(batches, ReadArchives)) and (strip := upstream(batches, StripMarkup)):
            options = read.settings.options() | strip.settings.options()
            job = replace(job, options=options | {"unique_ids": strip.unique_ids})
        if tag := upstream(batches, TagTemporal):
            job = replace(job, language=tag.language, model=os.fspath(tag.model or "") or None)
        return job


def _documents(batch: Batch, plan: Plan) -> Iterator[Any]:
    rows, change = batch.rows, batch.rows["change"]
    if rows["before"].null_count < len(rows):
        differs = pc.not_equal(rows["before"], fingerprints(rows))
        change = pc.coalesce(change, pc.if_else(differs, "changed", None))
    yield "documents", rows.drop_columns(["change", "before"])
    # These rows wait long to be written. Unless copied, they would keep their batch in memory.
    changed = pc.indices_nonzero(change.is_valid())
    yield from change_list(plan, rows["doc_id"].take(changed), change.take(changed))


def _recounts(plan: Plan, done: Receipts) -> bool:
    return done.data_files(plan, "documents") != plan.before.of("documents")


def _tallied(plan: Plan, done: Receipts) -> list[DataFile]:
    files = done.data_files(plan, "documents") if _recounts(plan, done) else []
    return [file for file in files if layout.TALLIES in file.companions]


def _tallies(file: DataFile, plan: Plan) -> Iterator[Output]:
    for rows in plan.folder.scan(plan.workspace.path(layout.TALLIES, file.name), whole=True):
        yield _TALLIES, put(rows, slot=pa.array(hashes(rows["entity_id"])))


def _count(shard: Shard, plan: Plan) -> Iterator[Output]:
    from onoma.models.knowledge import facts

    if len(total := tallies.Total(shard.scan(plan.folder)).table()):
        entities, names = tallies.entities_and_names(total)
        known = facts(entities["item"].combine_chunks())
        entities = put(entities, **{name: known[name] for name in known.column_names})
        yield from data_files.write(plan.workspace, "entities", conform(entities, ENTITIES))
        yield from data_files.write(plan.workspace, "names", names)


def _commit(plan: Plan, done: Receipts) -> Iterator[dict[str, int]]:
    """Commit the run. Doing so twice does no harm."""
    made = commit.existing(plan.folder, plan.run, plan.job.token)
    made = made or commit.write(plan.folder, _next_commit(plan, done))
    commit.finish(plan.folder, made)
    if not plan.job.inputs:
        plan.folder.write_json("_SUCCESS", made.report["totals"])
    yield made.report["totals"]


def _next_commit(plan: Plan, done: Receipts) -> Commit:
    before, workspace, listing = plan.before, plan.workspace, plan.listing
    replaced = before.of(layout.INPUTS, *(("entities", "names") if _recounts(plan, done) else ()))
    written = listing.ledger
    if plan.given or done.counts["applied"]:
        replaced += before.of(layout.EXCLUDED)
        orders = plan.orders.as_table(done.counts["applied"])
        written = [*written, *data_files.write(workspace, layout.EXCLUDED, orders)]
    done.counts["retired"] += Counter(file.name for file in replaced)
    made = Commit(
        run=plan.run,
        token=plan.job.token,
        data_files=[*done.data_files(plan), *written],
        # A chain that lists its own inputs leaves no ledger, which the next run must then make.
        reader=plan.reader if plan.job.inputs else "",
        tagging=plan.tagging,
        naming=plan.naming,
        settings=plan.settings,
        options=listing.options,
        # Mending a local file's permissions changes its version; an object's stays the same.
        retry=listing.retry + [hashed(f) for f in done.counts["unreadable"] if "://" in f],
        notes=plan.notes,
    )
    kept = before.empty if before.format == layout.FORMAT else {}
    empty = {
        table: kept.get(table) or data_files.write_empty(workspace, table)
        for table, names in made.files().items()
        if table in TABLES and not names
    }
    return replace(made, empty=empty, report=make_report(plan, made, done))
