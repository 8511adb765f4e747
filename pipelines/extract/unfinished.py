"""What a run takes over from earlier ones that did not finish, and what it clears away."""

import contextlib
from typing import NamedTuple

from onoma.pipelines.extract.job import Job
from onoma.pipelines.store import layout
from onoma.tables.folder import Folder

RECEIPTS = "receipts"
"""In a run's work folder: a file for each task that was read to its end, naming its pieces."""


class Notes(NamedTuple):
    """The orders of all runs that have begun and not finished, this one among them."""

    names: list[str]
    exclusions: list[int]
    resumed: list[str]
    abandoned: list[str]


def exchange_notes(job: Job) -> Notes:
    """Leave a note of this run's orders, and read all the notes."""
    folder, inputs = job.output, job.absolute_inputs
    own = {"inputs": inputs, "reading": job.reading, "exclusions": job.exclusions}
    folder.write_json(f"{layout.NOTES}/{job.token}.json", {"format": layout.FORMAT, **own})
    names = [name for name in folder.names(layout.NOTES) if name.endswith(".json")]
    exclusions: list[int] = []
    alike: set[str] = set()
    unlike: set[str] = set()
    for name in names:
        with contextlib.suppress(FileNotFoundError):
            note = layout.read_versioned(folder, f"{layout.NOTES}/{name}")
            exclusions += note["exclusions"]
            if job.resume and not job.prune:
                (alike if note["reading"] == job.reading else unlike).update(note["inputs"])
    return Notes(names, exclusions, sorted(alike - set(inputs)), sorted(unlike - alike))


def sweep(folder: Folder, run: int) -> None:
    """Delete all that attempts at an uncommitted run wrote, but for what their receipts name.

    Otherwise each attempt that met a full disk would leave the next one less room. On an object
    store nothing is deleted, since with no lock the files may be a living rival's.
    """
    if not folder.is_local:
        return
    work, wanted = layout.work_path(run), set()
    for name in folder.names(f"{work}/{RECEIPTS}"):
        if name.endswith(".json"):
            receipt = folder.read_json(f"{work}/{RECEIPTS}/{name}")
            wanted |= {name, *(piece["name"] for piece in receipt["piles"] + receipt["rejects"])}
    for path in folder.fs.find(folder.path(work)):
        if path.rpartition("/")[2] not in wanted:
            folder.fs.rm_file(path)
