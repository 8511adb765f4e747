"""Decides which capture of each article is shown, from keys alone: no text is read."""

import enum
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.arrays import Array
from onoma.pipelines.extract.piles import PILES_KIND, Reading
from onoma.pipelines.extract.plan import REPLACED_KIND, Plan
from onoma.pipelines.store.commit import EXCLUDED_KIND, SPARES_KIND
from onoma.tables.schemas import CHANGES
from onoma.transforms import identity
from onoma.transforms.pieces import DETAILS_KIND, DOCUMENTS_KIND, Piece, write_piece

LISTS_KIND = "lists"
"""Stretches of the run's change list, in its work folder."""
_SHARD_ROWS = 50_000
"""Captures to a shard: few enough that their keys take less memory than tagging does."""
_MOST_SHARDS = 64
"""Each shard reads all the keys, so past this the shards grow instead."""
_KEYS = ["doc_id", "source", "file", "captured", "part", "digest", "marks"]


class Fate(enum.IntEnum):
    """What becomes of a capture."""

    KEEP = 0
    DROP = 1
    SPARE = 2
    ADD = 3
    """Shown, as a document that the tables did not have."""
    CHANGE = 4
    """Shown, in place of another capture."""
    REPEAT = 5
    """Shown, in place of one just like it: a changed file mostly repeats itself."""
    ADD_PART = 6
    CHANGE_PART = 7
    """Kept as a spare, and joined with the other parts into a document that is shown."""


def usual_fate(piece: Piece) -> Fate:
    return Fate.ADD if piece.kind == PILES_KIND else Fate.KEEP


@dataclass(frozen=True)
class Verdict:
    """What one shard of the doc_ids decided."""

    exceptions: dict[str, tuple[Array, Array]]
    """For each piece by name, the rows that do not meet its usual fate, and their fates."""
    counts: Counter[str]
    pieces: list[Piece]
    """Its list of removed documents, and the marks of erased ones."""


def shards(plan: Plan, readings: Sequence[Reading]) -> list[tuple[int, int]]:
    """Each shard to resolve, with their number."""
    in_doubt = sum(pile.rows for reading in readings for pile in reading.piles)
    if plan.withdraws:
        in_doubt += sum(piece.rows for piece in plan.before.of(DOCUMENTS_KIND, SPARES_KIND))
    count = min(-(-in_doubt // _SHARD_ROWS), _MOST_SHARDS)
    return [(shard, count) for shard in range(count)]


def resolve(shard: tuple[int, int], plan: Plan, readings: Sequence[Reading]) -> Verdict:
    """The fates of the captures, in one shard, of each document that gains or loses one."""
    piles = [pile for reading in readings for pile in reading.piles]
    pieces = [*piles, *plan.before.of(DOCUMENTS_KIND, SPARES_KIND)]
    keys = _gather(plan, pieces, shard, _withdrawn_files(plan, readings))
    if keys is None:
        return Verdict({}, Counter(), [])
    # Within a document the newest capture comes first; folders named by date sort the same way.
    keys = keys.append_column("place", _numbers_padded(keys["source"])).sort_by(
        [("doc_id", "ascending")]
        + [(name, "descending") for name in ("captured", "place", "source", "digest")]
    )
    document = _codes(keys["doc_id"])
    piece, row = keys["piece"].to_numpy(), keys["row"].to_numpy()
    fresh = piece < len(piles)
    shown = np.array([piece.kind == DOCUMENTS_KIND for piece in pieces])[piece]
    is_part = pc.is_valid(keys["part"]).to_numpy()

    def anywhere_in_document(condition: Array) -> Array:
        return (np.bincount(document, condition) > 0)[document]

    erased = anywhere_in_document(keys["excluded"].to_numpy())
    # A document in parts is joined anew from those that are left.
    joined = shown & anywhere_in_document(is_part)
    alive = ~(keys["withdrawn"].to_numpy() | erased | joined)
    was_shown, stays = anywhere_in_document(shown), anywhere_in_document(alive)
    newest = np.zeros(len(keys), bool)
    newest[np.flatnonzero(alive)[np.unique(document[alive], return_index=True)[1]]] = True

    digest = keys["digest"].to_numpy()
    as_before = np.isin(digest, digest[shown]) & (not plan.retags and not plan.renames)

    rules = {
        Fate.DROP: ~alive,
        Fate.CHANGE_PART: is_part & was_shown,
        Fate.ADD_PART: is_part,
        Fate.REPEAT: newest & ~shown & as_before,
        Fate.CHANGE: newest & ~shown & was_shown,
        Fate.ADD: newest & ~shown,
        Fate.SPARE: ~newest & (fresh | shown),
    }
    fates = np.select(list(rules.values()), list(rules), Fate.KEEP).astype(np.int8)

    unusual = np.flatnonzero(fates != np.where(fresh, Fate.ADD, Fate.KEEP))
    unusual = unusual[np.argsort(piece[unusual], kind="stable")]
    indexes, starts = np.unique(piece[unusual], return_index=True)
    exceptions = {
        pieces[index].name: (row[rows], fates[rows])
        for index, rows in zip(indexes, np.split(unusual, starts)[1:], strict=True)
    }
    counts = Counter(
        removed=int((shown & ~stays).sum()),
        added=len(np.unique(document[stays & ~was_shown])),
        unchanged=int((fresh & (fates == Fate.REPEAT)).sum()),
        excluded=int((fresh & erased).sum()),
        duplicates=int((fresh & (fates == Fate.SPARE)).sum()),
        parts=int((fresh & alive & is_part).sum()),
        erased=int((shown & erased).sum()),
    )
    # A later capture may lack the URL by which this one was found, so the id is barred too.
    barred = map(identity.mark, pc.unique(keys["doc_id"].filter(erased)).to_pylist())
    removed = change_list(plan, keys["doc_id"].filter(shown & ~stays), "removed")
    written = write_piece(plan.place, LISTS_KIND, removed)
    written += write_piece(plan.place, EXCLUDED_KIND, plan.not_yet_excluded(list(barred)))
    return Verdict(exceptions, counts, written)


def change_list(plan: Plan, doc_ids: pa.ChunkedArray, change: str | pa.ChunkedArray) -> pa.Table:
    """Rows of the `changes` table."""
    changes = pa.repeat(change, len(doc_ids)) if isinstance(change, str) else change
    return pa.table([np.full(len(doc_ids), plan.run, np.int32), doc_ids, changes], schema=CHANGES)


def _withdrawn_files(plan: Plan, readings: Sequence[Reading]) -> pa.Array:
    """The files whose old captures go."""
    replaced = plan.values(REPLACED_KIND, pa.string())
    unreadable = [file for reading in readings for file in reading.unreadable]
    return replaced.filter(pc.invert(pc.is_in(replaced, pa.array(unreadable, pa.string()))))


def _numbers_padded(sources: pa.ChunkedArray) -> pa.ChunkedArray:
    """Sources that sort as their numbers do: a row at byte 1000 was added after one at 900."""
    long = pc.replace_substring_regex(sources, r"\d+", "0" * 15 + r"\0")
    return pc.replace_substring_regex(long, r"0*(\d{15,})", r"\1")


def _gather(
    plan: Plan, pieces: Sequence[Piece], shard: tuple[int, int], replaced: pa.Array
) -> pa.Table | None:
    """The keys of all captures of the shard's documents that gain or lose one."""
    excluded = plan.excluded()
    found, touched = [], [pa.array([], pa.string())]

    def flagged(keys: pa.Table, is_fresh: bool) -> pa.Table:
        marks = keys["marks"].combine_chunks()
        listed = np.zeros(len(keys), bool)
        hits = pc.is_in(marks.flatten(), excluded)
        listed[pc.list_parent_indices(marks).filter(hits).to_numpy()] = True
        withdrawn = pc.is_in(keys["file"], replaced[:0] if is_fresh else replaced)
        keys = keys.append_column("withdrawn", withdrawn).append_column("excluded", [listed])
        return keys.drop_columns(["file", "marks"])

    old = [index for index, piece in enumerate(pieces) if piece.kind != PILES_KIND]
    for index, piece in enumerate(pieces):
        if piece.kind == PILES_KIND:
            found.append(flagged(_keys(plan, piece, index, shard, _KEYS), is_fresh=True))
            touched += found[-1]["doc_id"].chunks
        elif plan.withdraws:
            keys = flagged(_keys(plan, piece, index, shard, ["doc_id", "file", "marks"]), False)
            touched += keys["doc_id"].filter(pc.or_(keys["withdrawn"], keys["excluded"])).chunks
    doc_ids = pa.concat_arrays(touched)
    if not len(doc_ids):
        return None
    for index in old:
        ids = _keys(plan, pieces[index], index, shard, ["doc_id"])["doc_id"]
        if pc.any(wanted := pc.is_in(ids, doc_ids)).as_py():
            keys = _keys(plan, pieces[index], index, shard, _KEYS).filter(wanted)
            found.append(flagged(keys, is_fresh=False))
    return pa.concat_tables(found)


def _keys(
    plan: Plan, piece: Piece, index: int, shard: tuple[int, int], columns: list[str]
) -> pa.Table:
    """Some columns of the piece's rows in a shard, with where each row is."""
    kind = DETAILS_KIND if piece.kind == DOCUMENTS_KIND else piece.kind
    keys = plan.folder.read(plan.path(piece, kind), columns)
    keys = keys.append_column("row", [np.arange(len(keys), dtype=np.int32)])
    keys = keys.append_column("piece", [np.full(len(keys), index, np.int32)])
    # A doc_id is a hash in hexadecimal, so ranges of its first four digits are even shares.
    low, high = (0x10000 * edge // shard[1] for edge in (shard[0], shard[0] + 1))
    head = pc.utf8_slice_codeunits(keys["doc_id"], 0, 4)
    inside = pc.and_(pc.greater_equal(head, f"{low:04x}"), pc.less_equal(head, f"{high - 1:04x}"))
    return keys.filter(inside)


def _codes(values: pa.ChunkedArray) -> Array:
    codes: Array = values.combine_chunks().dictionary_encode().indices.to_numpy()
    return codes
