"""Labelled corpora in, `Example`s out. The format is told by the content, not the file's name."""

import gzip
import os
import re
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from onoma.common.encoding import decode
from onoma.common.errors import OnomaError
from onoma.models.corpora import columns, json_lines
from onoma.models.corpora.geovirus import read_geovirus
from onoma.models.corpora.harem import read_harem
from onoma.models.examples import Entity, Example, plain_label

STANDARD_LABELS = {
    "PER": "PERSON",
    "PERS": "PERSON",
    "PERSON": "PERSON",
    "ORG": "ORGANIZATION",
    "ORGANISATION": "ORGANIZATION",
    "ORGANIZATION": "ORGANIZATION",
    "LOC": "LOCATION",
    "LOCATION": "LOCATION",
    "MISC": "MISC",
    "DATE": "DATE",
    "TIME": "TIME",
}
"""Labels, in any case, that mean one of Onoma's types. GPE is narrower than LOCATION: it stays."""

MAX_BYTES = 1 << 30
"""A corpus is held in memory whole, so this is its limit once unpacked."""

_XML = re.compile(r"\s*<(?:\?xml|!|[A-Za-z_][^<>]*>\s*<)")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')


class Corpus(NamedTuple):
    """The examples of one file."""

    path: Path
    examples: list[Example]

    def counts(self) -> dict[str, int]:
        """How many mentions of each type it labels."""
        found = Counter(entity.type for example in self.examples for entity in example.entities)
        return dict(sorted(found.items()))


def read_corpus(
    path: str | os.PathLike[str],
    *,
    labels: Mapping[str, str | None] | None = None,
    tag_column: int | None = None,
    token_column: int | None = None,
    encoding: str | None = None,
    scenario: str = "onoma",
) -> list[Example]:
    """Read CoNLL columns, JSON Lines or one of the XML formats, gzipped or not.

    `labels` renames labels, or drops those it maps to None; a key may be the corpus's spelling
    or Onoma's. Columns count from 1, or from -1 at the right; by default they are found.
    `scenario` chooses HAREM's labels: onoma, selective (five classes) or total (all ten).
    """
    try:
        text = read_text(Path(path), encoding)
        if _JSON.match(text):
            examples = json_lines.read(text)
        elif _XML.match(text):
            examples = _read_xml(text, scenario)
        else:
            examples = columns.read(text, tag_column, token_column)
        if not examples:
            raise OnomaError("it holds no labelled text")
    except OnomaError as error:
        raise OnomaError(f"{path}: {error}") from error
    return relabel(examples, labels or {})


def standard_label(label: str) -> str:
    """Onoma's name for `label` if it has one, else its plain spelling."""
    label = plain_label(label)
    return STANDARD_LABELS.get(label.upper(), label)


def relabel(examples: list[Example], labels: Mapping[str, str | None]) -> list[Example]:
    """The examples with Onoma's names for their labels, and `labels` applied."""
    wanted = {standard_label(old): new and standard_label(new) for old, new in labels.items()}
    found = {entity.type for example in examples for entity in example.entities}
    names = {old: wanted.get(standard_label(old), standard_label(old)) for old in found}
    return [
        replace(
            example,
            entities=tuple(
                Entity(start, end, new)
                for start, end, old in example.entities
                if (new := names[old])
            ),
        )
        for example in examples
    ]


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text of a file, gzipped or not."""
    try:
        with path.open("rb") as file:
            packed = file.peek(2)[:2] == b"\x1f\x8b"
            content = (gzip.GzipFile(fileobj=file) if packed else file).read(MAX_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise OnomaError(f"the gzip data is damaged or cut off ({error})") from error
    except OSError as error:
        raise OnomaError(f"cannot be read ({error.strerror})") from error
    if len(content) > MAX_BYTES:
        raise OnomaError(f"it is larger than {MAX_BYTES >> 20:,} MB; split it")
    if not encoding:
        return decode(content)[0]
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except (LookupError, UnicodeDecodeError) as error:
        raise OnomaError(f"cannot be read as {encoding} ({error})") from error


def _read_xml(text: str, scenario: str) -> list[Example]:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise OnomaError(f"the XML is not well formed ({error})") from error
    if root.tag == "articles":
        return list(read_geovirus(root))
    if root.tag == "colHAREM":
        return list(read_harem(root, scenario))
    raise OnomaError(f"XML with root <{root.tag}> is no known corpus; use columns or JSON Lines")
