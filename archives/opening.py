"""Opening an input, wherever it lies."""

import io

from onoma.archives import limits
from onoma.archives.records import InputFile
from onoma.archives.remote import open_remote
from onoma.archives.stores import describe, local_path
from onoma.archives.streams import BUFFER_BYTES, Stream


def open_file(file: InputFile, block_bytes: int = 4 * limits.MIB) -> Stream:
    """Open a listed file. A remote one is fetched `block_bytes` at a time."""
    path = local_path(file.url)
    if path is not None:
        return io.BufferedReader(io.FileIO(path), BUFFER_BYTES)
    return open_remote(file, block_bytes).stream()


def open_if_present(url: str) -> Stream | None:
    """Open a file that was not listed, and is at most a record long, with one request."""
    file = describe(url) if local_path(url) else InputFile(url, 1, "")
    try:
        return open_file(file, limits.RECORD_BYTES + 1) if file else None
    except (FileNotFoundError, PermissionError):
        return None
