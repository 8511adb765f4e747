"""The inputs that a user's paths mean: each file, but one for all those of a scanned issue."""

import hashlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from onoma.archives import limits
from onoma.archives.compression import read_start
from onoma.archives.errors import InputError
from onoma.archives.issues import choose, find_claims, may_be_scan
from onoma.archives.opening import open_file
from onoma.archives.records import InputFile
from onoma.archives.stores import describe, files_under, local_path
from onoma.archives.streams import BUFFER_BYTES

_REQUESTS_AT_ONCE = 16


def list_files(inputs: Sequence[str], absorbed: set[str] | None = None) -> Iterator[InputFile]:
    """Every file under `inputs`, once, in an order that is the same on every run.

    A name that exists is taken literally; only one that does not is tried as a glob.
    Raises `InputError` at once if an input matches nothing.

    A METS file stands for its issue: its version covers the files that it names. Those are not
    listed, and their URLs are added to `absorbed`.
    """
    return _with_issues(files_under(inputs), set() if absorbed is None else absorbed)


def _with_issues(files: Iterator[InputFile], absorbed: set[str]) -> Iterator[InputFile]:
    listed: dict[str, InputFile] = {}
    for file in files:
        if may_be_scan(file.url):
            listed[file.url] = file
        else:
            yield file
    known = dict(listed)
    issues = _issues(known) if known else {}
    parts = {url for urls in issues.values() for url in urls}
    absorbed |= parts
    for url, file in listed.items():
        if issues.get(url):
            yield _whole_issue(file, [known[part] for part in issues[url]])
        elif url not in parts:
            yield file


def _issues(known: dict[str, InputFile]) -> dict[str, list[str]]:
    """Adds to `known` the files that a METS file names and the inputs leave out."""

    def read(url: str, whole: bool) -> bytes:
        block_bytes = limits.RECORD_BYTES if whole else BUFFER_BYTES
        try:
            with open_file(known[url], block_bytes) as stream:
                return read_start(stream, whole)
        except ConnectionError as error:
            raise InputError(str(error)) from error
        except OSError:
            return b""  # reading it gives the reject that tells the user

    def exists(url: str) -> bool:
        if url not in known and (file := describe(url)):
            known[url] = file
        return url in known

    with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
        is_local = all(map(local_path, known))
        claims = find_claims(list(known), read, map if is_local else pool.map)
    files = {claim: claim.files(known.__contains__) for claim in claims}
    return choose({c: c.files(exists) if None in found else found for c, found in files.items()})


def _whole_issue(mets: InputFile, parts: list[InputFile]) -> InputFile:
    files = [mets, *parts]
    version = hashlib.sha256(repr([(f.size, f.version) for f in files]).encode()).hexdigest()[:32]
    modified = max((file.modified for file in files if file.modified), default=None)
    return InputFile(mets.url, mets.size, version, modified)
