"""Compares tonight's files with the ledger of those read before, and says how to read each.

The ledger knows a file by the hash of its URL, so it keeps no name of a page that was erased.
"""

import contextlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma import archives
from onoma.archives import InputError, ReadSettings
from onoma.models.arrays import Array
from onoma.tables import data_files, layout
from onoma.tables.commit import Commit
from onoma.tables.data_files import DataFile
from onoma.tables.identity import digest, hashes, series
from onoma.tables.keys import GONE
from onoma.tables.layout import Workspace
from onoma.tables.schemas import put
from onoma.tables.staging import StagedFile, stage
from onoma.tables.versions import Cause
from onoma.transforms import format_1, tasks
from onoma.transforms.captures import INHERITED
from onoma.transforms.job import Job

Options = dict[str, Any]
Known = dict[str, list[Options]]
"""By their hash, the read options to try on a file, in order."""
_LEDGER = pa.schema(
    [
        ("file_hash", pa.int64()),
        ("series", pa.int64()),
        ("size", pa.int64()),
        ("version", pa.string()),
        ("options", pa.string()),
        ("reader", pa.string()),
    ]
)
_LISTED = pa.schema([*tasks.FILES, ("series", pa.int64()), ("told", pa.string())])


@dataclass(frozen=True)
class Listing:
    ledger: list[DataFile]
    """The ledger as it will be."""
    options: Known
    to_read: tasks.Tasks
    in_question: list[StagedFile]
    """The files that are read again or pruned, each with its `Cause`."""
    retry: list[int]
    counts: dict[str, int]


def list_inputs(
    job: Job,
    named: Mapping[str, Options],
    resumed: Mapping[str, Options],
    before: Commit,
    reader: str,
) -> Listing:
    """List the inputs, each given with the read options that the user has told for it."""
    workspace, known = Workspace(job.output, before.run + 1), format_1.known_options(job)
    known |= before.options
    files, ledger, others, pruned = _tonight(job, named, resumed, before, reader, known)
    was = ledger.take(pc.index_in(files["file_hash"], ledger["file_hash"].combine_chunks()))
    is_new = pc.is_null(was["file_hash"]).to_numpy()
    inherited = _inherited(files, was, ledger, before, known, job.prune)
    files = put(
        files,
        options=_merged(inherited, files["told"], is_new, known),
        series=pc.coalesce(files["series"], was["series"]),
        reader=pa.repeat(reader, len(files)),
    )

    def same(column: str) -> Array:
        equal: Array = pc.equal(files[column], was[column]).fill_null(False).to_numpy()
        return equal

    again = [*before.retry, *(_with_rows_gone(workspace, before) if job.prune else ())]
    as_it_was = same("size") & same("version") & ~_among(files["file_hash"], again)
    # Options that format 1 did not store cannot be repeated, so such a file waits to be told them.
    is_unknown = pc.invert(pc.is_in(files["options"], pa.array(known))).to_numpy()
    reads = ~(as_it_was & ((same("options") & same("reader")) | is_unknown))
    files = put(files, reader=pc.if_else(reads, files["reader"], was["reader"]))
    as_format_1 = pc.equal(was["reader"], format_1.READER).fill_null(False).to_numpy()
    if as_format_1.any():
        untold = _merged(inherited, pa.repeat("{}", len(files)), is_new, known)
        as_format_1 = as_format_1 & same("size") & pc.equal(untold, files["options"]).to_numpy()
    to_read, changed = files.filter(reads), reads & ~is_new
    causes = [
        _causes(files, np.where(as_it_was, Cause.READ_ANEW, Cause.CHANGED), as_format_1),
        _causes(pruned, np.full(len(pruned), Cause.PRUNED), np.zeros(len(pruned), bool)),
    ]
    counts = {"listed": len(files), "new": int(is_new.sum()), "changed": int(changed.sum())}
    counts |= {"unchanged": len(files) - len(to_read), "pruned": len(pruned)}

    # The latest rows come first, since a series takes its options from the first that is found.
    ledger = pa.concat_tables([files.select(_LEDGER.names)[::-1], others])
    last = files["options"][:1].to_pylist() or [_name(known, [_plain(job.options)])]
    used = [*{*pc.unique(ledger["options"]).to_pylist()} - {*last}, *last]
    is_stale = len(to_read) or len(pruned) or before.reader != reader
    return Listing(
        data_files.write(workspace, layout.INPUTS, ledger)
        if is_stale
        else before.of(layout.INPUTS),
        {name: known[name] for name in used if name in known},
        tasks.write(to_read, workspace),
        stage(workspace, pa.concat_tables([causes[0].filter(changed), causes[1]])),
        np.intersect1d(np.array(before.retry, np.int64), others["file_hash"]).tolist(),
        counts | _outdated(others, job, before, reader, known),
    )


def _tonight(
    job: Job,
    named: Mapping[str, Options],
    resumed: Mapping[str, Options],
    before: Commit,
    reader: str,
    known: Known,
) -> tuple[pa.Table, pa.Table, pa.Table, pa.Table]:
    """Tonight's files; the ledger; and of its other files, those that stay and those that go."""
    workspace, absorbed, empty = Workspace(job.output, before.run + 1), set[str](), list[str]()
    stored = (data_files.read(workspace, file) for file in before.of(layout.INPUTS))
    ledger = pa.concat_tables([_LEDGER.empty_table(), *map(format_1.ledger, stored)])
    files = _table(job, _files(named, absorbed, empty), _files(resumed, absorbed))
    if before.reader != reader:
        # Another release read these, or a chain that kept no ledger. Those that still exist are
        # read again, though tonight's command does not name them.
        held = pc.unique(_files_of(workspace, before.data_files))
        unlisted = [{"file_hash": h, "options": _latest(before)} for h in hashes(held).tolist()]
        ledger = _with(ledger, pa.Table.from_pylist(unlisted, _LEDGER))
        readable = ledger.filter(pc.is_in(ledger["options"], pa.array(known)))["file_hash"]
        wanted = _among(hashes(held), readable) & ~_among(hashes(held), files["file_hash"])
        unnamed = dict.fromkeys([] if job.prune else held.filter(wanted).to_pylist(), Options())
        files = _with(files, _table(job, _files(unnamed, absorbed, is_named=False)))

    # A scanned page that was read alone gives way to its issue.
    in_issues = hashes(pa.array(absorbed, pa.string()))
    files = _without(files, _among(files["file_hash"], in_issues))
    others = _without(ledger, _among(ledger["file_hash"], files["file_hash"]))
    goes = job.prune | _among(others["file_hash"], in_issues)
    # An empty folder is what an unmounted disk looks like.
    if job.prune and not len(files):
        raise InputError("the inputs hold no files, so --prune would empty the tables; not done")
    if job.prune and empty and goes.any():
        raise InputError(
            f"{empty[0]} is empty, so --prune would drop all its rows; "
            "mount it, or leave it out if that is what you want"
        )
    return files, ledger, _without(others, goes), others.filter(goes)


def _inherited(
    files: pa.Table, was: pa.Table, ledger: pa.Table, before: Commit, known: Known, prune: bool
) -> pa.ChunkedArray:
    """The hash of the options that each file had, or else its series, or else the last run."""
    kin = ledger["options"].take(pc.index_in(files["series"], ledger["series"].combine_chunks()))
    own, latest = pc.coalesce(was["options"], kin), _latest(before)
    # Another export may count from 1 too. After a move, though, none of the old files is left.
    is_moved = prune and own.null_count == len(own)
    if is_moved:
        own = _by_size(files, ledger.filter(pc.is_in(ledger["options"], pa.array(known))))
    has_doubts = any(o.get("unique_ids") == INHERITED for tried in known.values() for o in tried)
    if (has_doubts or not is_moved) and any(o.get("unique_ids") for o in known.get(latest, ())):
        doubted = ({**o, "unique_ids": o.get("unique_ids") and INHERITED} for o in known[latest])
        latest = _name(known, list(map(_plain, doubted)))
    return own.fill_null(latest)


def _by_size(files: pa.Table, ledger: pa.Table) -> pa.ChunkedArray:
    """For each moved file, the options of the old files of its size, if they all had the same."""
    sizes = ledger.group_by("size", use_threads=False).aggregate([("options", "min_max")])
    first, last = sizes["options_min_max"].flatten()
    agreed = pc.if_else(pc.equal(first, last), first, None)
    return agreed.take(pc.index_in(files["size"], sizes["size"].combine_chunks()))


def _outdated(
    others: pa.Table, job: Job, before: Commit, reader: str, known: Known
) -> dict[str, int]:
    """Counts of the files that would be read again if they were among tonight's."""
    tonight = pa.repeat(json.dumps(dict(job.options)), len(others))
    otherwise = _merged(others["options"], tonight, np.zeros(len(others), bool), dict(known))
    differs = pc.or_(
        pc.not_equal(others["reader"], reader), pc.not_equal(others["options"], otherwise)
    )
    files = others["file_hash"].filter(differs.fill_null(True))
    shown = before.of("documents") if len(files) else []
    of_documents = hashes(_files_of(Workspace(job.output, before.run + 1), shown))
    return {"outdated": len(files), "documents_of_outdated": int(_among(of_documents, files).sum())}


def _latest(before: Commit) -> str:
    return next(reversed(before.options), "")


def _among(values: Any, others: Any) -> Array:
    found: Array = np.asarray(pc.is_in(values, pa.array(np.asarray(others, np.int64))))
    return found


def _without(rows: pa.Table, unwanted: Array) -> pa.Table:
    return rows.filter(~unwanted) if unwanted.any() else rows


def _merged(inherited: pa.ChunkedArray, told: pa.Array, is_new: Array, known: Known) -> pa.Array:
    """The hash of each file's options: those that it inherits, under those that are told."""
    flags = pa.array(is_new).cast(pa.string())
    cases = pa.chunked_array(pc.binary_join_element_wise(inherited, flags, told, " "))
    codes, names = cases.combine_chunks().dictionary_encode(), []
    for name, new, text in (case.split(" ", 2) for case in codes.dictionary.to_pylist()):
        given = json.loads(text)
        if name not in known and new == "false" and not given:
            names.append(name)
            continue
        tried = [_plain(options | given) for options in known.get(name, [{}])]
        # A new file that lacks the remembered columns is another kind of export.
        tried += [_plain(given)] if new == "true" else []
        names.append(_name(known, [one for at, one in enumerate(tried) if one not in tried[:at]]))
    return pa.array(names, pa.string()).take(codes.indices)


def _plain(options: Mapping[str, Any]) -> Options:
    """`options` without those that are as by default."""
    unique = {"unique_ids": options["unique_ids"]} if options.get("unique_ids") else {}
    return ReadSettings.from_options(options).options() | unique


def _name(known: Known, tried: list[Options]) -> str:
    known[name := digest(json.dumps(tried, sort_keys=True), size=8).hex()] = tried
    return name


def _causes(files: pa.Table, cause: Array, as_format_1: Array) -> pa.Table:
    columns = {"cause": cause.astype(np.int8), "as_format_1": as_format_1}
    return pa.table({"slot": files["file_hash"], **columns})


def _files(
    inputs: Mapping[str, Options],
    absorbed: set[str],
    empty: list[str] | None = None,
    is_named: bool = True,
) -> Iterator[pa.Table]:
    """Rows of `_LISTED`. A missing input is passed over, unless `empty` asks for the empty ones."""
    for name, options in inputs.items():
        own, told, found = series(name) if is_named else None, json.dumps(options), False
        with contextlib.suppress(*([InputError] if empty is None else [])):
            files = archives.list_files([name], absorbed)
            while group := list(islice(files, tasks.FILES_AT_ONCE)):
                found, columns = True, pa.array(group, pa.struct(tasks.FILES)).flatten()
                columns += [pa.repeat(pa.scalar(own, pa.int64()), len(group))]
                yield pa.Table.from_arrays([*columns, pa.repeat(told, len(group))], schema=_LISTED)
        if empty is not None and not found:
            empty.append(name)


def _table(job: Job, *listings: Iterable[pa.Table]) -> pa.Table:
    """Each file once, without those of any output folder that lies among them."""
    table = pa.concat_tables(chain([_LISTED.empty_table()], *listings)).combine_chunks()
    # Their claims give away older output folders, and ours when a link leads to it.
    claims = table["url"].filter(pc.ends_with(table["url"], f"/{layout.CLAIM}")).to_pylist()
    for output in {f"{job.output.url}/", *(url.removesuffix(layout.CLAIM) for url in claims)}:
        table = _without(table, pc.starts_with(table["url"], output).to_numpy())
    table = put(table, file_hash=pa.array(hashes(table["url"])))
    first = pc.index_in(table["file_hash"], table["file_hash"].combine_chunks()).to_numpy()
    return _without(table, first != np.arange(len(table)))


def _with(files: pa.Table, others: pa.Table) -> pa.Table:
    """`files`, and those of `others` that it lacks."""
    lacking = _without(others, _among(others["file_hash"], files["file_hash"]))
    return pa.concat_tables([files, lacking])


def _files_of(workspace: Workspace, stored: Iterable[DataFile]) -> pa.ChunkedArray:
    """The input file of each capture and reject in some data files."""
    chunks = []
    for file in stored:
        if file.kind in ("documents", "captures", "rejects", layout.SPARES):
            kind = layout.DETAILS if layout.DETAILS in file.companions else file.kind
            chunks += workspace.folder.read(workspace.path(kind, file.name), ["file"])[0].chunks
    return pa.chunked_array(chunks, pa.string())


def _with_rows_gone(workspace: Workspace, before: Commit) -> Iterator[int]:
    """The hashes of the files that have lost rows, which pruning must compare again."""
    for file in before.data_files:
        if file.gone:
            keys = data_files.read(workspace, file, layout.KEYS, ["file_hash", "missing"])
            gone = keys["file_hash"].filter(pc.equal(keys["missing"], GONE))
            yield from pc.unique(gone).to_pylist()
