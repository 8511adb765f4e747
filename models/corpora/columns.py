"""CoNLL columns: a token a line, an empty line after each sentence."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from onoma.common.errors import OnomaError
from onoma.models.corpora import spacing
from onoma.models.corpora.tags import OUTSIDE, PREFIXED, UNLABELLED, spans_of
from onoma.models.examples import Entity, Example

_LINE_END = re.compile(r"\r\n?|\n")
# The third is how the MEANTIME files open a document and give its date.
_DOCUMENT = re.compile(
    r"-DOCSTART-|#\s*newdoc\b(?:\s*id\s*=(?P<id>.*))?"
    r'|\*!-DCTVALUE="(?P<date>\d{4}-\d\d-\d\d)?'
)
_NOTE = re.compile(r"#\s*(\w[\w.]*)\s*=(.*)")
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")
"""CoNLL-U's numbers for contractions and empty nodes."""
_SAMPLE = 20_000
"""The rows by which the columns are told apart."""


class _Layout(NamedTuple):
    width: int
    token: int
    tag: int
    prefixed: bool


@dataclass
class _Sentence:
    tokens: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    text: str = ""


@dataclass
class _Document:
    id: str = ""
    date: datetime.date | None = None
    sentences: list[_Sentence] = field(default_factory=list)


def read(
    text: str, tag_column: int | None = None, token_column: int | None = None
) -> list[Example]:
    """The documents of a file; with no document marks, each sentence is one."""
    lines = _LINE_END.split(text)
    if _is_header(lines[0]):
        lines[0] = ""
    layout = _find_layout(lines, tag_column, token_column)
    if layout is None:
        return []
    documents = list(_documents(lines, layout))
    if len(documents) == 1:
        documents = [_Document(sentences=[sentence]) for sentence in documents[0].sentences]
    return [_example(document) for document in documents if document.sentences]


def _cells(line: str) -> list[str]:
    """Split at tabs if there are any, since a token may then hold a space."""
    line = line.rstrip(" \t")
    if "\t" in line:
        return [cell.strip(" ") for cell in line.split("\t")]
    return [cell for cell in line.split(" ") if cell]


def _is_header(line: str) -> bool:
    names = {cell.lower().removesuffix("s") for cell in _cells(line)}
    return bool(names & {"token", "word"} and names & {"tag", "label", "ner", "ner_tag"})


def _find_layout(lines: list[str], tag: int | None, token: int | None) -> _Layout | None:
    rows = []
    for line in lines:
        if line.strip() and not line.startswith("#") and not _DOCUMENT.match(line):
            rows.append(_cells(line))
            if len(rows) == _SAMPLE:
                break
    if not rows:
        return None
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if width < 2:
        raise OnomaError("expected JSON Lines, or a token and its tag apart by a space or a tab")
    table = list(zip(*(row for row in rows if len(row) == width), strict=True))
    for number in (tag, token):
        if number is not None and not 1 <= abs(number) <= width:
            raise OnomaError(f"there is no column {number}; the rows have {width}, counted from 1")
    if token is None:
        numbered = width > 2 and all(c.isdigit() or _NOT_A_WORD.fullmatch(c) for c in table[0])
        tags_first = tag == 1 or (_holds_tags(table[0]) and not _holds_tags(table[-1]))
        token = 2 if numbered or tags_first else 1
    token = token - 1 if token > 0 else width + token
    tag = _find_tags(table, token) if tag is None else tag - 1 if tag > 0 else width + tag
    return _Layout(width, token, tag, any(map(PREFIXED.fullmatch, set(table[tag]))))


def _find_tags(table: list[tuple[str, ...]], token: int) -> int:
    """The column of entity tags.

    Unlike chunk tags they are mostly O; of an outer and an inner layer, the outer has more.
    """
    ranks = []
    for column, cells in enumerate(table):
        inside, outside = _count_tags(cells)
        bare = outside > 0 and column == len(table) - 1
        if column != token and (bare or _holds_tags(cells)):
            sparse = outside >= inside and outside < len(cells)
            ranks.append((sparse, inside if sparse else 0, outside < len(cells), column))
    if not ranks:
        raise OnomaError("no column holds tags such as O and B-PER; if one does, give --tag-column")
    return max(ranks)[-1]


def _count_tags(cells: tuple[str, ...]) -> tuple[int, int]:
    """How many cells are tags such as B-PER, and how many are O."""
    counts = Counter(cells)
    inside = sum(n for cell, n in counts.items() if PREFIXED.fullmatch(cell))
    return inside, counts[OUTSIDE] + counts[UNLABELLED]


def _holds_tags(cells: tuple[str, ...]) -> bool:
    # Most, not all: a mistyped tag should be reported, not make its column be passed over.
    return 2 * sum(_count_tags(cells)) > len(cells)


def _documents(lines: list[str], layout: _Layout) -> Iterator[_Document]:
    """Yield what stands before the first document mark, then each marked document."""
    document, sentence = _Document(), _Sentence()
    for number, line in enumerate([*lines, ""], 1):
        mark = _DOCUMENT.match(line)
        if mark or not line.strip():
            if sentence.tokens:
                document.sentences.append(sentence)
                sentence = _Sentence()
            if mark:
                yield document
                document = _Document((mark["id"] or "").strip(), _date(mark["date"], number))
            continue
        cells = _cells(line)
        fault = _fault(cells, layout, "\t" in line)
        if line.startswith("#") and (fault or layout.token or _NOTE.match(line)):
            if (note := _NOTE.match(line)) and note[1] == "text":
                sentence.text = note[2].strip()
        elif layout.token and _NOT_A_WORD.fullmatch(cells[0]):
            continue
        elif fault:
            raise OnomaError(f"line {number}: {fault}: {line[:60]!r}")
        elif token := cells[layout.token].strip():
            sentence.tokens.append(token)
            sentence.tags.append(cells[layout.tag])
    yield document


def _fault(cells: list[str], layout: _Layout, tabbed: bool) -> str | None:
    """Why these cells are not a token's row, if they are not."""
    # Tabs keep cells in their places, so that a row may leave out or add some at its end.
    if len(cells) <= max(layout.token, layout.tag) or not (tabbed or len(cells) == layout.width):
        return f"{len(cells)} columns where other rows have {layout.width}"
    tag = cells[layout.tag]
    if tag != OUTSIDE and not cells[layout.token].strip():
        return "a tag has no token"
    if tag == UNLABELLED:
        return None
    if tag == OUTSIDE or (PREFIXED.fullmatch(tag) if layout.prefixed else tag.isupper()):
        return None
    if not layout.prefixed and tag.isidentifier() and tag != "o" and not cells[0].startswith("#"):
        return None
    return f"column {layout.tag + 1} should hold a tag such as O or B-PER"


def _date(text: str | None, number: int) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError as error:
        raise OnomaError(f"line {number}: {text} is no date") from error


def _example(document: _Document) -> Example:
    lines: list[str] = []
    words: list[tuple[int, int]] = []
    entities: list[Entity] = []
    labelled: list[tuple[int, int]] = []
    origin = 0
    for sentence in document.sentences:
        tokens = sentence.tokens
        line, starts = spacing.align(tokens, sentence.text) or spacing.join(tokens)
        places = [(origin + s, origin + s + len(t)) for s, t in zip(starts, tokens, strict=True)]
        for start, end, label in spans_of(sentence.tags):
            entities.append(Entity(places[start][0], places[end - 1][1], label))
        words += places
        labelled += (p for p, tag in zip(places, sentence.tags, strict=True) if tag != UNLABELLED)
        lines.append(line)
        origin += len(line) + 1
    return Example(
        "\n".join(lines),
        tuple(entities),
        document.id,
        date=document.date,
        words=tuple(words),
        known=tuple(labelled) if len(labelled) < len(words) else None,
    )
