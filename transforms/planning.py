"""Plans a run: what the folder remembers, what unfinished runs left, and which files to read."""

import datetime
import hashlib
import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import fsspec
import pyarrow as pa

from onoma.common.packages import package_digest
from onoma.models.names.aliases import Aliases
from onoma.models.routing import AUTO, Models
from onoma.tables import attempts, commit, data_files, layout
from onoma.tables.commit import Commit
from onoma.tables.erasure import Orders
from onoma.tables.folder import Folder
from onoma.tables.identity import series
from onoma.tables.layout import Workspace
from onoma.tables.staging import Shard
from onoma.transforms import format_1
from onoma.transforms.job import Job, now
from onoma.transforms.ledger import Listing, list_inputs


@dataclass(frozen=True)
class Plan:
    """What every step needs to know. Long lists are in files, so it is small enough to pass on."""

    job: Job
    before: Commit
    started: datetime.datetime
    settings: dict[str, str]
    models: Models
    aliases: Aliases | None
    reader: str
    tagging: str
    listing: Listing
    given: list[int]
    """The marks of tonight's erasure orders, and of those that unfinished runs were given."""
    finished_tasks: frozenset[str]
    notes: list[str]
    """The files that the commit makes needless."""
    unfinished: list[dict[str, Any]]
    """The records of earlier attempts at this run."""
    resumed: list[str]
    abandoned: list[str]
    """Inputs of unfinished runs: those taken over, and those whose read options are not known."""

    @property
    def run(self) -> int:
        return self.before.run + 1

    @property
    def folder(self) -> Folder:
        return self.job.output

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.folder, self.run)

    @property
    def naming(self) -> str:
        return self.aliases.digest if self.aliases else ""

    @property
    def retags(self) -> bool:
        return bool(self.before.of("documents")) and self.tagging != self.before.tagging

    @property
    def renames(self) -> bool:
        return bool(self.before.of("documents")) and self.naming != self.before.naming

    @property
    def reviews(self) -> bool:
        """Whether another release chose among the stored captures."""
        return self.reader != self.before.reader

    @cached_property
    def orders(self) -> Orders:
        stored = (data_files.read(self.workspace, f) for f in self.before.of(layout.EXCLUDED))
        return Orders.of(stored, self.given)

    @cached_property
    def causes(self) -> pa.Table | None:
        """The files whose old captures are in question, in the order of `slot`, their hashes."""
        rows = Shard(self.listing.in_question).read(self.folder)
        return rows and rows.combine_chunks()


def make_plan(job: Job, started: datetime.datetime | None = None) -> Plan:
    """Finish any unfinished commit, and plan the next run. A local folder should be locked."""
    started, folder = started or now(), job.output
    commit.claim(folder)
    before = commit.recover(folder)
    workspace = Workspace(folder, before.run + 1)
    record = job.record(workspace.run, started, attempts.UNFINISHED)
    notes, own_note = attempts.notes(folder), attempts.note_path(job.token)
    notes.pop(own_note, None)
    taken = list(notes.values()) if job.resume else []

    told = {k: v for note in taken for k, v in note.get("settings", {}).items()} | _settings(job)
    remembered = format_1.settings(before, told) if before.format == 1 else before.settings
    settings = {name: value for name, value in (remembered | told).items() if value}
    copy = {name: f"{folder.url}/{path}" for name, path in settings.items() if "/" in path}
    models = Models.choose(settings.get("language"), copy.get("model", settings.get("model")))
    aliases = Aliases.read(copy["aliases"]) if "aliases" in copy else None
    # A command that is refused for its inputs must leave nothing behind but its erasure orders.
    own: dict[str, Any] = {"format": layout.FORMAT, "started": started.isoformat(), "inputs": []}
    own |= {"options": dict(job.options), "exclusions": list(job.exclusions)}
    if job.exclusions:
        folder.write_json(own_note, own)

    resumed: dict[str, dict[str, Any]] = {}
    abandoned: set[str] = set()
    for note in taken:
        options = note["options"] if "options" in note else format_1.options(note["reading"], job)
        if options is None:
            abandoned.update(note["inputs"])
        else:
            resumed |= {name: resumed.get(name, {}) | options for name in note["inputs"]}
    earlier = {series(name): options for name, options in resumed.items()}
    named = {n: earlier.get(series(n), {}) | dict(job.options) for n in job.absolute_inputs}
    resumed = {} if job.prune else {n: o for n, o in resumed.items() if n not in named}
    reader = f"{layout.FORMAT} {package_digest('onoma.archives')}"
    listing = list_inputs(job, named, resumed, before, reader)
    folder.write_json(own_note, own | {"inputs": job.absolute_inputs, "settings": told})
    records = attempts.records(folder) if notes or folder.is_local else {}
    return Plan(
        *(job, before, started, settings, models, aliases, reader, models.fingerprint()),
        listing=listing,
        given=[*job.exclusions, *(mark for note in notes.values() for mark in note["exclusions"])],
        finished_tasks=attempts.finished_tasks(workspace),
        notes=[record, own_note, *notes],
        unfinished=[r for path, r in records.items() if r["run"] > before.run and path != record],
        resumed=sorted(resumed),
        abandoned=sorted(abandoned - {*named, *resumed}),
    )


def _settings(job: Job) -> dict[str, str]:
    """What the job says of language, model and aliases, with "" for one that it undoes."""

    def copied(content: bytes, suffix: str) -> str:
        name = f"{layout.COPIES}/{hashlib.sha256(content).hexdigest()[:16]}{suffix}"
        if not job.output.exists(name):
            job.output.write(name, content)
        return name

    told = {"language": job.language, "model": job.model}
    told = {name: "" if value == AUTO else value for name, value in told.items()}
    if (model := told["model"]) and ("://" in model or os.path.isfile(model)):
        store, path = fsspec.url_to_fs(model)
        told["model"] = copied(store.cat_file(path), ".onoma")
    if job.aliases:
        told["aliases"] = "" if job.aliases == "none" else copied(job.aliases.text.encode(), ".csv")
    return {name: value for name, value in told.items() if value is not None}
