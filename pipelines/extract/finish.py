"""The last step of a run: its report and its commit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.metadata import version
from typing import Any

import pyarrow as pa

from onoma.pipelines.extract import alarms
from onoma.pipelines.extract.job import now
from onoma.pipelines.extract.piles import Reading
from onoma.pipelines.extract.plan import REPLACED_KIND, Plan
from onoma.pipelines.extract.resolve import LISTS_KIND
from onoma.pipelines.extract.rewrite import Schedule
from onoma.pipelines.store import commit, layout
from onoma.pipelines.store.commit import EXCLUDED_KIND, INPUTS_KIND, Commit
from onoma.tables.schemas import TABLES
from onoma.transforms.pieces import DOCUMENTS_KIND, Piece, PieceWriter, totals, write_empty


def finish(
    schedule: Schedule,
    plan: Plan,
    readings: Sequence[Reading],
    written: Sequence[Piece],
    shards: Sequence[tuple[int, Piece | None]],
) -> dict[str, Any]:
    """Commit the run, and give its report. Doing so twice does no harm."""
    made = commit.existing(plan.folder, plan.run, plan.job.token)
    if made is None:
        made = _next_commit(schedule, plan, readings, written, shards)
        made = commit.write(plan.folder, made)
    commit.finish(plan.folder, made)
    return made.report


def _next_commit(
    schedule: Schedule,
    plan: Plan,
    readings: Sequence[Reading],
    written: Sequence[Piece],
    shards: Sequence[tuple[int, Piece | None]],
) -> Commit:
    before = plan.before
    new = [*plan.pieces, *schedule.written, *written]

    def of(kind: str) -> list[Piece]:
        return [piece for piece in new if piece.kind == kind]

    retired = [*schedule.retired, *(before.of(INPUTS_KIND) if of(INPUTS_KIND) else ())]
    changes = _merge(plan, of(LISTS_KIND), "changes")
    exclusions = []
    if of(EXCLUDED_KIND):
        retired += before.of(EXCLUDED_KIND)
        exclusions = _merge(plan, before.of(EXCLUDED_KIND) + of(EXCLUDED_KIND), EXCLUDED_KIND)
    gone = {piece.name for piece in retired}
    made = Commit(
        run=plan.run,
        token=plan.job.token,
        pieces=[
            *(piece for piece in before.pieces if piece.name not in gone),
            *(p for p in new if p.kind not in (LISTS_KIND, EXCLUDED_KIND, REPLACED_KIND)),
            *changes,
            *exclusions,
        ],
        shards=[piece for _, piece in sorted(shards, key=lambda shard: shard[0])],
        tagging=plan.tagging,
        naming=plan.job.naming,
        retry=_retry(plan, readings),
        notes=plan.notes,
    )
    empty = {
        table: before.empty.get(table) or write_empty(plan.place, table, TABLES[table])
        for table, names in made.files().items()
        if table in TABLES and not names
    }
    listed = sum(piece.rows for piece in changes)
    return replace(made, empty=empty, report=_report(plan, made, readings, schedule.counts, listed))


def _retry(plan: Plan, readings: Sequence[Reading]) -> list[str]:
    tried = set(plan.values(REPLACED_KIND, pa.string()).to_pylist() if plan.before.retry else ())
    waiting = [file for file in plan.before.retry if file not in tried]
    # Mending a local file's permissions changes its version; an object's stays the same.
    return waiting + [file for reading in readings for file in reading.unreadable if "://" in file]


def _merge(plan: Plan, pieces: Iterable[Piece], kind: str) -> list[Piece]:
    writer = PieceWriter(plan.place, kind)
    for piece in pieces:
        for rows in plan.folder.scan(plan.path(piece)):
            writer.add(rows)
    return writer.close()


def _report(
    plan: Plan, made: Commit, readings: Sequence[Reading], counts: Counter[str], changes: int
) -> dict[str, Any]:
    rejected = _sum(reading.rejected for reading in readings)
    skipped = _sum(reading.skipped for reading in readings)
    articles = sum(pile.rows for reading in readings for pile in reading.piles)
    records = {
        "articles": articles,
        "rejected": sum(rejected.values()),
        "skipped": sum(skipped.values()),
    }
    share = records["rejected"] / max(articles + records["rejected"], 1)
    as_other = {name: counts[name] for name in ("unchanged", "duplicates", "parts", "excluded")}
    lost = alarms.lost_exports(plan, readings)
    shown, finished = made.of(DOCUMENTS_KIND), now()
    return {
        "format": layout.FORMAT,
        "onoma": version("onoma"),
        "run": plan.run,
        "status": alarms.status(share, lost, plan.job.max_rejects),
        "started": plan.started.isoformat(timespec="seconds"),
        "finished": finished.isoformat(timespec="seconds"),
        "seconds": round((finished - plan.started).total_seconds(), 2),
        "inputs": list(plan.job.inputs),
        "resumed_inputs": plan.resumed,
        "abandoned_inputs": plan.abandoned,
        "resumed_tasks": sum(reading.is_reused for reading in readings),
        "files": dict(plan.files),
        "records": {"read": sum(records.values()), **records},
        "articles": {"documents": articles - sum(as_other.values()), **as_other},
        "rejected": rejected,
        "skipped": skipped,
        "reject_share": round(share, 4),
        "lost_exports": lost,
        "repeated_ids": alarms.repeated_ids(plan, readings, shown),
        "new_exclusions": plan.erases,
        "retagged": plan.retags,
        "renamed": plan.renames,
        "documents": {
            "added": counts["added"],
            "changed": changes - counts["added"] - counts["removed"],
            "removed": counts["removed"],
            "erased": counts["erased"],
        },
        "totals": totals(made.of(*TABLES)),
        "languages": _sum(piece.languages for piece in shown),
        "without_model": _sum(piece.untagged for piece in shown),
    }


def _sum(counts: Iterable[dict[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    return dict(total.most_common())
