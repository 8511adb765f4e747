"""What a run is asked to do."""

import datetime
import os
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any, Literal

from onoma.common.errors import OnomaError
from onoma.models.names.aliases import Aliases
from onoma.tables import attempts, layout
from onoma.tables.folder import Folder


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Job:
    """The inputs and options of one run. What is left out stays as the folder remembers it."""

    inputs: tuple[str, ...]
    output: Folder
    options: Mapping[str, Any] = field(default_factory=dict)
    """Read options, as `ReadSettings.options` names them, and `unique_ids`. None undoes one."""
    language: str | None = None
    model: str | None = None
    """Either may be "auto", to undo an earlier choice."""
    aliases: Aliases | Literal["none"] | None = None
    exclusions: Mapping[int, int] = field(default_factory=dict)
    """The mark of each id or URL to erase and keep out, with its line in the user's list."""
    prune: bool = False
    """Drop the rows that the files of `inputs` do not hold."""
    resume: bool = True
    """Also take on the inputs and options of runs that did not finish."""
    max_rejects: float | None = None
    """The share of rejects that fails the run. With None, see `report.status`."""
    workers: int = field(default_factory=cores)
    token: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __post_init__(self) -> None:
        for name in self.absolute_inputs:
            if name.startswith(f"{self.output.url}/") or name == self.output.url:
                raise OnomaError(f"{name} lies in the output folder; give --output another folder")

    @property
    def absolute_inputs(self) -> list[str]:
        """The inputs as any process would find them."""
        return [
            name if "://" in name else os.path.abspath(os.path.expanduser(name))
            for name in self.inputs
        ]

    def heading(self, run: int, started: datetime.datetime, status: str) -> dict[str, Any]:
        """What the report of a run and the record of an attempt both begin with."""
        return {
            "format": layout.FORMAT,
            "onoma": version("onoma"),
            "run": run,
            "status": status,
            "started": started.isoformat(timespec="seconds"),
            "inputs": list(self.inputs),
        }

    def record(self, run: int, started: datetime.datetime, status: str, **more: str) -> str:
        """Leave a trace of this attempt in `runs/`, and give its path."""
        path = attempts.record_path(run, started, self.token)
        self.output.write_json(path, self.heading(run, started, status) | more)
        return path
