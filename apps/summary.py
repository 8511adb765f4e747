"""What a person sees of `onoma extract`: progress on standard error, and a closing summary."""

import contextlib
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa
from rich.console import Console
from rich.progress import Progress

from onoma.pipelines.extract.run import Watcher
from onoma.pipelines.store import Tables
from onoma.transforms import progress as stages
from onoma.transforms.planning import Plan

_LOG_SECONDS = 10
"""Where there is no terminal, the first line of progress comes after this, and later ones rarer."""
_NAMES = 5
_HEADINGS = {"PERSON": "People", "ORGANIZATION": "Organisations", "LOCATION": "Places"}
_HEAD_ROWS = 2000
"""The files of `entities` begin with their commonest."""


@contextlib.contextmanager
def progress() -> Iterator[Watcher]:
    """Show bars in a terminal, and elsewhere a line now and then."""
    console = Console(stderr=True)
    # With a thread to draw them, the workers could not be forked.
    bars = Progress(console=console, auto_refresh=False, transient=True)
    reading = bars.add_task("Listing files", total=None)
    tagging = bars.add_task("Tagging", visible=False)
    started, next_line, announced = time.monotonic(), _LOG_SECONDS, False

    def watch(plan: Plan, counts: Counter[str]) -> None:
        nonlocal next_line, announced
        if not announced:
            announced = True
            for line in _announcement(plan):
                console.print(line, markup=False, highlight=False, soft_wrap=True)
        to_tag, to_read = counts[stages.TO_TAG], plan.listing.to_read.total or 1
        read = 1 if to_tag else min(counts[stages.READ] / to_read, 1)
        articles = f"{counts[stages.ARTICLES]:,} articles"
        bars.update(reading, description=f"Reading: {articles}", total=1, completed=read)
        bars.update(tagging, visible=bool(to_tag), total=to_tag, completed=counts[stages.TAGGED])
        if console.is_terminal:
            bars.refresh()
        elif (seconds := time.monotonic() - started) >= next_line:
            next_line = int(seconds * 1.5)
            tagged = counts[stages.TAGGED] / max(to_tag, 1)
            print(f"{read:.0%} read ({articles}), {tagged:.0%} tagged", file=sys.stderr)

    with bars if console.is_terminal else contextlib.nullcontext():
        yield watch


def show(report: Mapping[str, Any], location: str) -> None:
    """Print what the run did, and what the tables now hold."""
    totals, documents, articles = report["totals"], report["documents"], report["articles"]
    print(
        f"{totals['documents']:,} documents, {totals['mentions']:,} mentions, "
        f"{totals['entities']:,} entities"
    )
    changes = {name: documents[name] for name in ("added", "changed", "removed")}
    not_shown = {
        "older or repeated captures": articles["duplicates"],
        "excluded": articles["excluded"],
    }
    repeated = (
        f"{report['repeated_ids']:,} ids name more than one document; "
        "if those are corrections, add --unique-ids"
    )
    kept = (
        f"{documents['kept']:,} documents that their files no longer hold; "
        "if they are meant to go, add --prune"
    )
    erases = documents["erased"] or report["new_exclusions"]
    lines = {
        f"Run {report['run']}": f"{_counts(changes) or 'no change'}, in {report['seconds']:.1f} s",
        "Erased": f"{documents['erased']:,} documents" if erases else "",
        "Kept": kept if documents["kept"] else "",
        "Not shown": _counts(not_shown),
        "Check": repeated if report["repeated_ids"] else "",
        "Rejected": _counts(report["rejected"]),
        "Skipped": _counts(report["skipped"]),
        "Languages": _counts(report["languages"]),
        "No model for": _counts(report["without_model"]),
        **_commonest(Tables(location)),
        "Tables": f"{location}/{{documents,mentions,entities,names,captures,rejects}}",
    }
    for heading, line in lines.items():
        if line:
            print(f"  {heading:<14} {line}")


def cautions(report: Mapping[str, Any], orders: Mapping[int, str]) -> Iterator[str]:
    """What the user may want to put right. `orders` are the lines of the erasure list."""
    for warning, count in report["warnings"].items():
        yield f"{count:,} records: {warning}"
    for line in report["unmatched_exclusions"]:
        yield f"line {line} of the erasure list matches no document: {orders[line]!r}"
    for line in report["spent_exclusions"]:
        yield (
            f"line {line} of the erasure list, {orders[line]!r}, was carried out before; another "
            "document has that id too and stays, so give its doc_id if it is to go"
        )


def _announcement(plan: Plan) -> Iterator[str]:
    files = plan.listing.counts
    for attempt in plan.unfinished[:1]:
        why = f" ({attempt['error']})" if attempt.get("error") else ""
        yield f"The run that began at {attempt['started']} did not finish: {attempt['status']}{why}"
    options = next(reversed(plan.listing.options.values()), [{}])[0]
    told = {*plan.job.options, *(name for name in plan.settings if getattr(plan.job, name))}
    if remembered := [name for name in (*plan.settings, *options) if name not in told]:
        yield f"Remembered from earlier runs: --{', --'.join(remembered).replace('_', '-')}"
    if plan.resumed:
        yield f"Resuming an unfinished run of {', '.join(plan.resumed)} (--no-resume forgets it)"
    if plan.abandoned:
        yield (
            f"Not resuming an unfinished run of {', '.join(plan.abandoned)}, whose read options "
            "are not known; run that command again"
        )
    if files["new"] or files["changed"]:
        yield "Reading files: " + _counts({name: files[name] for name in ("new", "changed")})
    if files["outdated"]:
        yield (
            f"{files['outdated']:,} files that were read with other options or by another release "
            f"are gone or not named; their {files['documents_of_outdated']:,} documents stay"
        )
    if plan.retags:
        yield "The model has changed: tagging the stored text again"
    elif plan.renames:
        yield "The aliases have changed: redoing the names"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)


def _commonest(tables: Tables) -> dict[str, str]:
    heads = []
    for name in tables.files("entities"):
        with tables.folder.parquet(name) as file:
            batches = file.iter_batches(_HEAD_ROWS, columns=["type", "name", "mentions"])
            heads += [head] if (head := next(batches, None)) else []
    names: dict[str, list[str]] = {type: [] for type in _HEADINGS}
    order = [("mentions", "descending"), ("name", "ascending")]
    for row in (
        pa.Table.from_batches(heads).sort_by(order)[:_HEAD_ROWS].to_pylist() if heads else ()
    ):
        # A name is someone else's text, and must not move the terminal's cursor.
        name = "".join(filter(str.isprintable, row["name"]))
        names.setdefault(row["type"], []).append(f"{name} ({row['mentions']:,})")
    # A type that the user has taught the model is shown under its own name.
    return {
        _HEADINGS.get(type, type): ", ".join(found[:_NAMES])
        for type, found in names.items()
        if type != "MISC"
    }
