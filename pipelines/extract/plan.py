"""Compares tonight's files with those read before, and writes down what there is to do."""

import contextlib
import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma import archives
from onoma.archives import InputError, InputFile
from onoma.pipelines.extract import tasks, unfinished
from onoma.pipelines.extract.job import Job, now
from onoma.pipelines.store import commit, layout
from onoma.pipelines.store.commit import EXCLUDED_KIND, INPUTS_KIND, Commit
from onoma.tables.folder import Folder
from onoma.transforms.pieces import DETAILS_KIND, DOCUMENTS_KIND, Piece, Place, write_piece

REPLACED_KIND = "replaced"
"""The files whose old rows go, in the run's work folder."""
_LEDGER = pa.schema([*tasks.FILES, ("reading", pa.string())])


@dataclass(frozen=True)
class Plan:
    """What every step needs to know. Long lists are in files, so it is small enough to pass on."""

    job: Job
    before: Commit
    started: datetime.datetime
    tagging: str
    notes: list[str]
    pieces: list[Piece] = field(default_factory=list)
    """What planning wrote: the ledger of inputs, the replaced files, new exclusions."""
    to_read: tasks.Tasks | None = None
    files: dict[str, int] = field(default_factory=dict)
    """Counts for the report."""
    resumed: list[str] = field(default_factory=list)
    """Inputs taken over from unfinished runs."""
    abandoned: list[str] = field(default_factory=list)
    """Inputs of unfinished runs that had other read settings, which tonight's might misread."""

    @property
    def run(self) -> int:
        return self.before.run + 1

    @property
    def folder(self) -> Folder:
        return self.job.output

    @cached_property
    def place(self) -> Place:
        return Place(self.folder, layout.work_path(self.run), self.run)

    @property
    def retags(self) -> bool:
        return bool(self.before.of(DOCUMENTS_KIND)) and self.tagging != self.before.tagging

    @property
    def renames(self) -> bool:
        return bool(self.before.of(DOCUMENTS_KIND)) and self.job.naming != self.before.naming

    @property
    def erases(self) -> bool:
        """Whether there are exclusions that no earlier run has applied."""
        return any(piece.kind == EXCLUDED_KIND for piece in self.pieces)

    @property
    def withdraws(self) -> bool:
        """Whether captures of earlier runs may be lost, other than to a newer one."""
        return self.erases or any(piece.kind == REPLACED_KIND for piece in self.pieces)

    def path(self, piece: Piece, kind: str | None = None) -> str:
        """Where a piece's file is while the run lasts."""
        path = f"{kind or piece.kind}/{piece.name}"
        return f"{self.place.prefix}/{path}" if piece.run == self.run else path

    def values(self, kind: str, type: pa.DataType) -> pa.Array:
        """All that the one-column pieces of a kind hold."""
        pieces = [*self.before.of(kind), *(piece for piece in self.pieces if piece.kind == kind)]
        columns = (self.folder.read(self.path(piece)).column(0) for piece in pieces)
        return pa.concat_arrays([pa.array([], type), *(c.combine_chunks() for c in columns)])

    def excluded(self) -> pa.Array:
        """The marks of every exclusion list given so far."""
        return self.values(EXCLUDED_KIND, pa.int64())

    def not_yet_excluded(self, marks: Sequence[int]) -> pa.Table:
        return pa.table({"mark": np.setdiff1d(np.array(marks, np.int64), self.excluded())})


def make_plan(job: Job, listing: Iterable[InputFile] | None = None) -> Plan:
    """Finish any unfinished commit, and plan the next run. A local folder must be locked."""
    started, folder = now(), job.output
    listing = archives.list_files(job.inputs) if listing is None else listing
    commit.claim(folder)
    before = commit.recover(folder)
    unfinished.sweep(folder, before.run + 1)
    notes = unfinished.exchange_notes(job)
    plan = Plan(job, before, started, job.models.fingerprint(), notes.names)

    known = [folder.read(plan.path(piece)) for piece in before.of(INPUTS_KIND)]
    ledger = pa.concat_tables([_LEDGER.empty_table(), *known])
    files = _with(_table(listing, job), _table(_if_present(notes.resumed), job))
    unnamed = ledger.filter(_absent(ledger["url"], files["url"]))
    pruned, unnamed = (unnamed, unnamed[:0]) if job.prune else (unnamed[:0], unnamed)
    if job.prune:
        _check_prune(job, files["url"], pruned["url"])
    # Tonight's read settings are for tonight's inputs: another export may have other columns.
    outdated = unnamed.filter(pc.not_equal(unnamed["reading"], job.reading))["url"]

    position = pc.index_in(files["url"], ledger["url"].combine_chunks())
    same = _absent(files["url"], pa.chunked_array([before.retry], pa.string()))
    for name in ("size", "version", "reading"):
        same = pc.and_(same, pc.equal(files[name], ledger[name].take(position)).fill_null(False))
    to_read = files.filter(pc.invert(same))
    changed = files["url"].filter(pc.and_(pc.invert(same), pc.is_valid(position)))
    replaced = pa.chunked_array([*changed.chunks, *pruned["url"].chunks], pa.string())

    pieces = write_piece(plan.place, REPLACED_KIND, pa.table({"file": replaced}))
    pieces += write_piece(plan.place, EXCLUDED_KIND, plan.not_yet_excluded(notes.exclusions))
    if len(to_read) or len(pruned):
        pieces += write_piece(plan.place, INPUTS_KIND, _with(files, unnamed))
    counts = Counter(
        listed=len(files),
        new=len(to_read) - len(changed),
        changed=len(changed),
        unchanged=len(files) - len(to_read),
        pruned=len(pruned),
        outdated=len(outdated),
        documents_of_outdated=_documents_from(outdated, plan),
    )
    return replace(
        plan,
        pieces=pieces,
        to_read=tasks.write(to_read, plan.place, job),
        files=counts,
        resumed=notes.resumed,
        abandoned=notes.abandoned,
    )


def _check_prune(job: Job, listed: pa.ChunkedArray, pruned: pa.ChunkedArray) -> None:
    """Refuse to prune by an empty folder, since that is what an unmounted disk looks like."""
    if not len(listed):
        raise InputError("the inputs hold no files, so --prune would empty the tables; not done")
    for name in job.absolute_inputs:
        if _any_under(name, pruned) and not _any_under(name, listed):
            raise InputError(
                f"{name} is empty, so --prune would drop all its rows; "
                "mount it, or leave it out if that is what you want"
            )


def _any_under(folder: str, urls: pa.ChunkedArray) -> bool:
    return bool(pc.any(pc.starts_with(urls, folder.rstrip("/") + "/")).as_py())


def _if_present(inputs: Iterable[str]) -> Iterator[InputFile]:
    seen = set()
    for name in inputs:
        with contextlib.suppress(InputError):
            for file in archives.list_files([name]):
                if file.url not in seen:
                    seen.add(file.url)
                    yield file


def _table(files: Iterable[InputFile], job: Job) -> pa.Table:
    """Files as rows of the ledger, without those of any output folder that lies among them."""
    tables, files = [_LEDGER.empty_table()], iter(files)
    while group := list(islice(files, tasks.FILES_AT_ONCE)):
        tables.append(pa.table([*zip(*group, strict=True), [job.reading] * len(group)], _LEDGER))
    table = pa.concat_tables(tables)
    # Their claims give away older output folders, and ours when a link leads to it.
    claims = table["url"].filter(pc.ends_with(table["url"], f"/{layout.CLAIM}")).to_pylist()
    for output in {f"{job.output.url}/", *(url.removesuffix(layout.CLAIM) for url in claims)}:
        table = table.filter(pc.invert(pc.starts_with(table["url"], output)))
    return table


def _absent(values: pa.ChunkedArray, among: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.invert(pc.is_in(values, among.combine_chunks()))


def _with(files: pa.Table, others: pa.Table) -> pa.Table:
    """`files`, and those of `others` that it lacks."""
    if not len(others):
        return files
    return pa.concat_tables([files, others.filter(_absent(others["url"], files["url"]))])


def _documents_from(files: pa.ChunkedArray, plan: Plan) -> int:
    pieces = plan.before.of(DOCUMENTS_KIND) if len(files) else []
    columns = (plan.folder.read(plan.path(piece, DETAILS_KIND), ["file"])[0] for piece in pieces)
    return sum(len(column) - pc.sum(_absent(column, files)).as_py() for column in columns)
