"""The runs of an output folder, finished or not."""

from datetime import UTC, datetime
from typing import Any

from onoma.tables import attempts, layout
from onoma.tables.folder import Folder

SHOWN = 30
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


def history(folder: Folder) -> list[dict[str, Any]]:
    """The last reports and records of unfinished runs, newest first.

    It reads `runs/` and not `Tables`, so that it answers in the middle of a commit too.
    """
    names = {f"{layout.RUNS}/{name}" for name in folder.names(layout.RUNS)}
    last = layout.last_run(folder)
    paths = map(layout.report_path, range(last, max(last - SHOWN, 0), -1))
    found = [folder.read_json(path) for path in paths if path in names]
    found += attempts.records(folder, SHOWN).values()
    # Of the runs that had one number, the one that finished came last.
    found.sort(key=lambda run: (run["run"], "finished" in run, run["started"]), reverse=True)
    return found[:SHOWN]


def has_unfinished(folder: Folder) -> bool:
    """Whether a run has left orders for the next. Of a run of release 0.1 that is all the trace."""
    return bool(attempts.notes(folder))


def age(moment: str) -> str:
    """How long ago that was, as «3 hours ago»."""
    seconds = (datetime.now(UTC) - datetime.fromisoformat(moment)).total_seconds()
    for unit, length in _UNITS:
        if (number := int(seconds // length)) > 0:
            return f"{number:,} {unit}{'s' * (number > 1)} ago"
    return "less than a minute ago"
