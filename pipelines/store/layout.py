"""Where everything lies in an output folder, and what a run has committed there.

    documents/ mentions/ entities/ rejects/ changes/   the tables
    runs/000007.json              a run's report; written last, so it marks a finished commit
    _UNFINISHED                   there while the tables are being swapped
    _index/                       the embedded search index, if one has been made
    _onoma/store.json             claims the folder; its format and identity
    _onoma/commits/000007.json    every file that belongs to the folder after run 7
    _onoma/work/000007/           what run 7 has made so far, laid out like the folder itself
    _onoma/pending/               a note of each unfinished run's inputs
    _onoma/...                    the rest of the state

A data file is named `<run>-<token>.parquet` and is never changed, only replaced.
"""

import re
from typing import Any

from onoma.common.errors import OnomaError
from onoma.tables.folder import Folder

FORMAT = 1
STATE = "_onoma"
CLAIM = f"{STATE}/store.json"
COMMITS = f"{STATE}/commits"
WORK = f"{STATE}/work"
NOTES = f"{STATE}/pending"
RUNS = "runs"
INDEX = "_index"
UNFINISHED = "_UNFINISHED"
DATA_FILE = re.compile(r"(\d{6,})-[0-9a-f]{16}\.parquet")


class UnfinishedCommit(OnomaError):
    """The tables are between two runs' states."""

    exit_code = 4


def commit_path(run: int) -> str:
    return f"{COMMITS}/{run:06}.json"


def report_path(run: int) -> str:
    return f"{RUNS}/{run:06}.json"


def work_path(run: int) -> str:
    return f"{WORK}/{run:06}"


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
