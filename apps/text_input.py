"""What `onoma tag` reads beyond archives: pipes, and plain text under any name."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO

from onoma.archives import (
    Article,
    InputError,
    ReadSettings,
    Record,
    Reject,
    Skipped,
    limits,
    read_articles,
)
from onoma.archives.credits import with_credits
from onoma.archives.formats import format_of, pages
from onoma.archives.streams import Pulled
from onoma.common.encoding import decode
from onoma.models.markup import printable

STANDARD_INPUT = "-"
Item = tuple[Record, Article] | Reject | Skipped
# Rows may stand under comments, which the reader of rows then names as bad lines.
_JSON = re.compile(r'(?:\s*+(?:#|//|--|```).*+)*+\s*+(?:\[\s*+)?\{\s*"[^"\n]*"\s*:')
_HEAD_BYTES = 4096


def read_input(name: str, settings: ReadSettings, lines: bool = False) -> Iterator[Item]:
    """The articles of a file, folder, URL or pipe; with `lines`, each line of a text is one."""
    if name != STANDARD_INPUT and (not os.path.exists(name) or os.path.isdir(name)):
        yield from read_articles([name], settings)
        return
    with ExitStack() as stack:
        stream = (
            sys.stdin.buffer if name == STANDARD_INPUT else stack.enter_context(open(name, "rb"))
        )
        head = stream.read(_HEAD_BYTES)
        reader = format_of(name, head).read
        plain = reader in (pages.read_text, pages.read_unknown)
        rows = _suffix_of_rows(head, settings) if plain else ""
        if plain and not rows and not pages.looks_like_html(head):
            whole = io.BufferedReader(_Rejoined(head, stream))
            yield from (_lines if lines else _whole)(name, whole, settings.encoding)
        elif name != STANDARD_INPUT and os.path.isfile(name) and not rows:
            yield from read_articles([name], settings)
        else:
            # The readers of archives seek, and know rows by a file's name.
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="onoma-"))
            copy = os.path.join(folder, f"input{rows}")
            with open(copy, "wb") as file:
                file.write(head)
                shutil.copyfileobj(stream, file)
            yield from (_renamed(item, copy, name) for item in read_articles([copy], settings))


class Rejects:
    """Names on standard error what a command cannot read, and counts it."""

    def __init__(self, command: str) -> None:
        self._command, self.count = command, 0

    def add(self, fault: Reject) -> None:
        self.count += 1
        message = f"onoma {self._command}: {fault.source}: {fault.reason}: {fault.detail}"
        print(printable(message), file=sys.stderr)

    def sift(self, items: Iterable[Item]) -> Iterator[tuple[Record, Article]]:
        """The articles among `items`."""
        for item in items:
            if isinstance(item, Reject):
                self.add(item)
            elif not isinstance(item, Skipped):
                yield item


def plain_text(source: str, text: str) -> tuple[Record, Article]:
    """A text as an article with no title, and with the by-lines and credits that it prints."""
    return Record(source, source, text), with_credits(Article(None, text))


def _suffix_of_rows(head: bytes, settings: ReadSettings) -> str:
    """The suffix that a file with no telling name should have, if it is an export; else ""."""
    text = decode(head, settings.encoding)[0]
    if _JSON.match(text):
        return ".jsonl"
    # A header is a line of bare names, where a sentence would have spaces after its commas.
    names = re.split(r"[,;\t|](?! )", text.partition("\n")[0].casefold())
    wanted = {settings.columns.text.casefold(), settings.columns.html.casefold()}
    return ".csv" if len(names) > 1 and wanted & {name.strip('"\r') for name in names} else ""


def _whole(name: str, stream: IO[bytes], encoding: str | None) -> Iterator[Item]:
    content = stream.read(limits.RECORD_BYTES + 1)
    if len(content) > limits.RECORD_BYTES:
        raise InputError(
            f"{name} is more than {limits.RECORD_BYTES // limits.MIB} MB of text, too much for "
            "one document; give --lines, or split it"
        )
    text = pages.decode_text(content, encoding)
    # Exports leave a NUL here and there; binary data has one in every few hundred bytes.
    if pages.is_media(content) or text.count("\0") > 3 + len(text) // 1000:
        raise InputError(f"{name} is not text, a page or an archive; convert it to text first")
    if text.strip():
        yield plain_text(name, text)


def _lines(name: str, stream: IO[bytes], encoding: str | None) -> Iterator[Item]:
    text = io.TextIOWrapper(stream, encoding or "utf-8")
    try:
        for number, line in enumerate(iter(lambda: text.readline(limits.RECORD_BYTES), ""), 1):
            if line := line.removeprefix("\ufeff").rstrip():
                yield plain_text(f"{name}#line={number}", line)
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not {error.encoding} text; give --encoding") from error


def _renamed(item: Item, copy: str, name: str) -> Item:
    if isinstance(item, Reject | Skipped):
        return item._replace(source=item.source.replace(copy, name))
    record, article = item
    return record._replace(source=record.source.replace(copy, name)), article


class _Rejoined(Pulled):
    """A stream with the bytes that were read from it put back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def pull(self, count: int) -> bytes:
        return self._head.read(count) or self._rest.read(count)
