"""What a run is asked to do."""

import datetime
import os
import uuid
from dataclasses import dataclass, field

from onoma.archives import ReadSettings
from onoma.common.errors import OnomaError
from onoma.models.names.aliases import Aliases
from onoma.tables.folder import Folder
from onoma.transforms.routing import Models


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Job:
    """The inputs and settings of one run. docs/nightly.md explains the options."""

    inputs: tuple[str, ...]
    output: Folder
    settings: ReadSettings = field(default_factory=ReadSettings)
    unique_ids: bool = False
    """Rows with the same id of their own are the same article, in whichever input they are."""
    models: Models = field(default_factory=Models)
    aliases: Aliases | None = None
    exclusions: tuple[int, ...] = ()
    """The marks of ids and URLs to erase and keep out."""
    prune: bool = False
    """Drop the rows of every input that is not among `inputs`."""
    resume: bool = True
    """Also take on the inputs of runs that did not finish."""
    max_rejects: float | None = None
    """The share of rejects that fails the run. With None, see `alarms.status`."""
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

    @property
    def reading(self) -> str:
        """Names all that decides what an input yields."""
        return self.settings.digest + "+ids" * self.unique_ids

    @property
    def naming(self) -> str:
        return self.aliases.digest if self.aliases else ""
