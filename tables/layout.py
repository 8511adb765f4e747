"""Where everything lies in an output folder.

    documents/ mentions/ ...      the tables
    runs/000007.json              a run's report; written last, so it marks a finished commit
    runs/000007-<time>.json       an attempt at run 7 that has not finished
    _UNFINISHED                   there while the tables are being swapped
    _index/                       the embedded search index, if one has been made
    _onoma/store.json             claims the folder; its format and identity
    _onoma/commits/000007.json    every file that belongs to the folder after run 7
    _onoma/work/000007/           what run 7 has made so far, laid out like the folder itself
    _onoma/pending/               a note of what each unfinished run was asked to do
    _onoma/...                    the rest of the state

A data file is named `<run>-<token>.parquet` and is never changed, only replaced.
"""

import re
import uuid
from dataclasses import dataclass
from typing import Any

from onoma.common.errors import OnomaError
from onoma.tables.folder import Folder

FORMAT = 2
STATE = "_onoma"
CLAIM = f"{STATE}/store.json"
COMMITS = f"{STATE}/commits"
WORK = f"{STATE}/work"
NOTES = f"{STATE}/pending"
COPIES = f"{STATE}/copies"
"""The folder's own copies of the user's model and aliases."""
RUNS = "runs"
INDEX = "_index"
UNFINISHED = "_UNFINISHED"
DATA_FILE = re.compile(r"(\d{6,})-[0-9a-f]{16}\.parquet")

# The kinds of data file that are no tables.
KEYS = f"{STATE}/keys"
DETAILS = f"{STATE}/details"
TALLIES = f"{STATE}/tallies"
TOMBSTONES = f"{STATE}/tombstones"
INPUTS = f"{STATE}/inputs"
EXCLUDED = f"{STATE}/excluded"
SPARES = f"{STATE}/spares"
"""What format 1 had in place of the `captures` table."""
STATE_KINDS = (KEYS, DETAILS, TALLIES, TOMBSTONES, INPUTS, EXCLUDED, SPARES)


class UnfinishedCommit(OnomaError):
    """The tables are between two runs' states."""

    exit_code = 4


@dataclass(frozen=True)
class Workspace:
    """An output folder, as one run sees it before its commit."""

    folder: Folder
    run: int

    @property
    def root(self) -> str:
        return f"{WORK}/{self.run:06}"

    def new_name(self) -> str:
        # Never the same twice, so a retried bundle cannot touch its first attempt's files.
        return f"{self.run:06}-{uuid.uuid4().hex[-16:]}.parquet"

    def path(self, kind: str, name: str) -> str:
        """Where a data file is while the run lasts."""
        return f"{self.root}/{kind}/{name}" if run_of(name) == self.run else f"{kind}/{name}"


def run_of(name: str) -> int:
    """The run that wrote a data file."""
    return int(name.partition("-")[0])


def commit_path(run: int) -> str:
    return f"{COMMITS}/{run:06}.json"


def report_path(run: int) -> str:
    return f"{RUNS}/{run:06}.json"


def last_run(folder: Folder) -> int:
    """The number of the last run that committed, whether or not it finished; 0 if none did."""
    numbers = (name.removesuffix(".json") for name in folder.names(COMMITS))
    return max((int(number) for number in numbers if number.isdigit()), default=0)


def read_versioned(folder: Folder, name: str) -> dict[str, Any]:
    """One of the folder's JSON files, refused if it is damaged or of a newer format."""
    try:
        content: dict[str, Any] = folder.read_json(name)
        newer = content["format"] > FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise OnomaError(
            f"{folder.url}/{name} is damaged; restore it, or extract into a new folder"
        ) from error
    if newer:
        raise OnomaError(
            f"{folder.url} has format {content['format']} and this Onoma reads up to {FORMAT}; "
            "upgrade Onoma"
        )
    return content
