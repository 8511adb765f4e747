"""The report of a finished run, and the signs that it needs a person's attention."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from onoma.tables import data_files, layout
from onoma.tables.commit import Commit
from onoma.tables.erasure import State
from onoma.transforms.job import now
from onoma.transforms.planning import Plan
from onoma.transforms.steps import Receipts

OK, TOO_MANY_REJECTS, NO_DOCUMENTS = "ok", "too-many-rejects", "no-documents"
MAX_REJECTS = 0.5
"""Old archives hold many broken pages, but past this share the settings are likelier at fault."""


def make_report(plan: Plan, made: Commit, done: Receipts) -> dict[str, Any]:
    """docs/nightly.md lists the fields."""
    counts, shown, finished = done.counts, made.of("documents"), now()
    articles = counts["records"]["articles"]
    records = {"articles": articles} | {n: counts[n].total() for n in ("rejected", "skipped")}
    others = {n: counts["articles"][n] for n in ("unchanged", "duplicates", "parts", "excluded")}
    matched = {
        *counts["applied"],
        *(m for m in plan.given if plan.orders.states[m] != State.WAITING),
    }
    lines = plan.job.exclusions
    report = {
        **plan.job.heading(plan.run, plan.started, OK),
        "finished": finished.isoformat(timespec="seconds"),
        "seconds": round((finished - plan.started).total_seconds(), 2),
        "settings": made.settings | next(reversed(made.options.values()), [{}])[0],
        "unfinished_runs": len(plan.unfinished),
        "resumed_inputs": plan.resumed,
        "abandoned_inputs": plan.abandoned,
        "resumed_tasks": counts["tasks"]["resumed"],
        "files": plan.listing.counts,
        "records": {"read": sum(records.values()), **records},
        "articles": {"documents": articles - sum(others.values()), **others},
        **{name: _sum([counts[name]]) for name in ("rejected", "skipped", "warnings")},
        "reject_share": round(records["rejected"] / max(articles + records["rejected"], 1), 4),
        "lost_exports": sorted(counts["missing_column"].keys() - counts["with rows"].keys()),
        "repeated_ids": counts["ids"]["repeated"],
        "new_exclusions": bool(plan.given) and plan.orders.are_new,
        "unmatched_exclusions": sorted({*lines.values()} - {lines.get(m) for m in matched}),
        "spent_exclusions": sorted({lines[mark] for mark in counts["spared"] if mark in lines}),
        "retagged": plan.retags,
        "renamed": plan.renames,
        "documents": {
            **{
                n: counts["documents"][n] for n in ("added", "changed", "removed", "erased", "kept")
            },
            "not_in_inputs": sum(file.missing for file in shown),
        },
        "totals": data_files.totals(made.data_files),
        "languages": _sum(file.languages for file in shown),
        "without_model": _sum(file.untagged for file in shown),
    }
    has_erased = bool(made.of(layout.EXCLUDED, layout.TOMBSTONES))
    return report | {"status": status(report, plan.job.max_rejects, has_erased)}


def status(report: Mapping[str, Any], max_rejects: float | None, has_erased: bool) -> str:
    """A CSV with the wrong columns is one reject for a million rows, so no share would show it."""
    is_lost = max_rejects is None and report["lost_exports"]
    if is_lost or report["reject_share"] > (MAX_REJECTS if max_rejects is None else max_rejects):
        return TOO_MANY_REJECTS
    files, gave = report["files"], report["records"]["articles"] or report["documents"]["removed"]
    gave_nothing = files["listed"] and not (files["unchanged"] or gave)
    is_empty = not (report["totals"]["documents"] or has_erased)
    return NO_DOCUMENTS if gave_nothing or is_empty else OK


def complaint(report: Mapping[str, Any]) -> str:
    """What to tell the user of a run whose status is not OK."""
    if report["status"] == NO_DOCUMENTS:
        met = [f"{n:,} {v} as {r}" for v in ("skipped", "rejected") for r, n in report[v].items()]
        return f"the inputs gave no document: {', '.join(met) or 'they hold no article'}"
    if lost := report["lost_exports"]:
        others = f" and {len(lost) - 1:,} more" if len(lost) > 1 else ""
        fault = f"a column is missing, so nothing was read from {lost[0]}{others}"
    else:
        fault = (
            f"{report['reject_share']:.0%} of the pages and rows were rejected, mostly as "
            f"{next(iter(report['rejected']))!r}"
        )
    return f"{fault}; the rest are in the tables. See the rejects table, or set --max-rejects"


def _sum(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    return dict(total.most_common())
