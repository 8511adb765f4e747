"""A text and its mentions, written out: for reading, as JSON Lines, as MUC-7 markup, as CoNLL.

Each function takes mentions that are in order and apart, and returns whole lines.
"""

import html
import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise, starmap
from typing import TYPE_CHECKING, Any

from onoma.models.examples import Entity

if TYPE_CHECKING:
    from onoma.models.mentions import Mention
    from onoma.models.text.tokens import Tokens

Marked = Sequence["Mention | Entity"]
Stretches = Sequence[tuple[int, int]]

_COLOURS = {"PERSON": 32, "ORGANIZATION": 34, "LOCATION": 33, "DATE": 35, "TIME": 35}
_OTHER_COLOUR = 36
_MUC_ELEMENTS = {"DATE": "TIMEX", "TIME": "TIMEX", "MONEY": "NUMEX", "PERCENT": "NUMEX"}
_LINE_END = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_DIVISION = re.compile(r".\s+")
"""Only a word divided at a line's end holds a space. A column takes it whole."""
# What a terminal would obey, what XML or UTF-8 cannot hold, and what turns the text's direction.
_UNSAFE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """`text` with plain line ends, and � for each character that a terminal would act on."""
    return _UNSAFE.sub("\ufffd", _LINE_END.sub("\n", text))


def pretty(text: str, mentions: Marked, colour: bool = False) -> str:
    """The text for a person to read; a name or value is shown where it differs from the print.

    >>> pretty("Στην Αθήνα.", [Entity(5, 10, "LOCATION")])
    'Στην [Αθήνα | LOCATION].\\n'
    """

    def mark(printed: str, mention: "Mention | Entity") -> str:
        label = mention.type
        meaning = None if isinstance(mention, Entity) else mention.value or mention.name
        if meaning and meaning != printed:
            label += f": {meaning}"
        printed, label = printable(printed), printable(label)
        if not colour:
            return f"[{printed} | {label}]"
        code = _COLOURS.get(mention.type, _OTHER_COLOUR)
        return f"\x1b[1;{code}m{printed}\x1b[0m \x1b[2;{code}m[{label}]\x1b[0m"

    return _inline(text, mentions, printable, mark).rstrip("\n") + "\n"


def muc(text: str, mentions: Marked, identifier: str = "") -> str:
    """A `<DOC>` element of well-formed XML, with ENAMEX and TIMEX elements as in MUC-7."""

    def escape(piece: str) -> str:
        return html.escape(printable(piece), quote=False)

    def mark(printed: str, mention: "Mention | Entity") -> str:
        element = _MUC_ELEMENTS.get(mention.type, "ENAMEX")
        kind = html.escape(printable(mention.type))
        return f'<{element} TYPE="{kind}">{escape(printed)}</{element}>'

    named = f' ID="{html.escape(printable(identifier))}"' if identifier else ""
    body = _inline(text, mentions, escape, mark).rstrip("\n")
    return f"<DOC{named}>\n{body}\n</DOC>\n"


def json_line(text: str, mentions: Marked, identifier: str = "", **fields: Any) -> str:
    """A line that `onoma train` and `onoma extract` can read. Fields that are None are left out."""
    return json_bytes(text, mentions, identifier, **fields).decode()


def json_bytes(text: str, mentions: Marked, identifier: str = "", **fields: Any) -> bytes:
    """The same line in UTF-8, which spares a large output being decoded and encoded again."""
    import msgspec  # Not at the top, which `onoma --help` waits for.

    given = {name: value for name, value in fields.items() if value is not None}
    kind = _struct(mentions[0]._fields if mentions else ())
    if mentions and isinstance(mentions[0], Entity):
        entities = [kind(*m, text[m.start : m.end]) for m in mentions]
    else:
        entities = list(starmap(kind, mentions))
    row = {"id": identifier, **given, "text": text, "entities": entities}
    printed = " ".join([identifier, *map(str, given.values()), text]).replace("\n", " ")
    if printed.isprintable() or not _UNSAFE.search(printed.replace("\r", " ")):
        return msgspec.json.encode(row) + b"\n"
    # Only the standard library lets a lone surrogate through, to be escaped here.
    line = json.dumps(msgspec.to_builtins(row), ensure_ascii=False, separators=(",", ":"))
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line).encode() + b"\n"


@cache
def _struct(fields: tuple[str, ...]) -> Callable[..., object]:
    """What is written as an object with these fields, and `text`."""
    import msgspec

    return msgspec.defstruct("Mention", list(dict.fromkeys([*fields, "text"])), gc=False)


def conll(
    tokens: "Tokens", mentions: Sequence[Marked], known: Sequence[Stretches] | None = None
) -> Iterator[str]:
    """Each document of a batch as two columns, token and IOB2 tag, under a -DOCSTART- line.

    If `known` gives each document's labelled stretches, a token outside them has the tag `?`.
    """
    from onoma.models.text.tokens import SENTENCE_END

    for document, (first, last) in enumerate(pairwise(tokens.first.tolist())):
        starts = (tokens.start[first:last] - tokens.origin[document]).tolist()
        ends = (tokens.end[first:last] - tokens.origin[document]).tolist()
        closes = (tokens.marks[first:last] & SENTENCE_END).tolist()
        words = zip(starts, ends, closes, strict=True)
        text = tokens.texts[document]
        stretches = [(0, len(text))] if known is None else known[document]
        rows = _rows(text, words, mentions[document], stretches)
        yield "-DOCSTART-\tO\n\n" + "".join(rows)


def _rows(
    text: str, words: Iterator[tuple[int, int, int]], mentions: Marked, known: Stretches
) -> Iterator[str]:
    # An odd number of edges before a place means that it is inside a mention.
    edges = [edge for mention in mentions for edge in (mention.start, mention.end)]
    edges.append(len(text) + 1)
    known_edges = [edge for stretch in known for edge in stretch]
    previous = None
    for start, end, closes in words:
        # A mention from a corpus may start or end inside a token, which is then cut there.
        while start < end:
            passed = bisect_right(edges, start)
            stop = min(end, edges[passed])
            tag = "O" if bisect_right(known_edges, start) % 2 else "?"
            if passed % 2:
                label = "_".join(mentions[passed // 2].type.split())
                tag = f"{'I' if passed == previous else 'B'}-{label}"
            word = _DIVISION.sub("", text[start:stop])
            yield f"{printable(word)}\t{printable(tag)}\n"
            start, previous = stop, passed
        if closes and not (previous and previous % 2 and end < edges[previous]):
            yield "\n"


def _inline(
    text: str,
    mentions: Marked,
    plain: Callable[[str], str],
    mark: Callable[[str, "Mention | Entity"], str],
) -> str:
    pieces: list[str] = []
    at = 0
    for mention in mentions:
        pieces += plain(text[at : mention.start]), mark(text[mention.start : mention.end], mention)
        at = mention.end
    return "".join([*pieces, plain(text[at:])])
