"""The XML of Linguateca's HAREM collections (First, Mini and Second).

HAREM allows several right answers: an `<ALT>` holds rival readings, and a vague name has several
categories. A scenario settles both. `total` and `selective` do it as the published MiniHAREM
results do (github.com/fabiocapsouza/harem_preprocessing): the first category that the scenario
knows, and the first reading with the most names. `onoma` suits a model for archives.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple
from xml.etree.ElementTree import Element

from onoma.common.errors import OnomaError
from onoma.models.examples import Entity, Example

_NAMES = {"PESSOA": "PERSON", "ORGANIZACAO": "ORGANIZATION", "LOCAL": "LOCATION", "TEMPO": "DATE"}
_OTHERS = {
    "ABSTRACCAO": "ABSTRACTION",
    "ACONTECIMENTO": "EVENT",
    "COISA": "THING",
    "OBRA": "WORK",
    "OUTRO": "OTHER",
}
SCENARIOS: dict[str, dict[str, str]] = {
    "onoma": {**_NAMES, **dict.fromkeys(_OTHERS, "MISC")},
    "selective": {**_NAMES, "VALOR": "VALUE"},
    "total": {**_NAMES, "VALOR": "VALUE", **_OTHERS},
}
"""The label that each scenario gives to HAREM's categories."""
_FINER = {
    "GRUPOMEMBRO": "ORGANIZATION",  # teams and bands
    "POVO": "LOCATION",  # a country, standing for its people
    "HORA": "TIME",
    **dict.fromkeys(["CARGO", "GRUPOCARGO", "DURACAO", "FREQUENCIA"], ""),
}
"""In the `onoma` scenario, the kinds of person and of time that get another label, or none."""

# Second HAREM counts the preposition as part of a date; the other corpora do not.
_PREPOSITION = re.compile(
    r"(?:(?:em|n[oa]s?|de|d[oa]s?|[ao]s?|aos?|às?|até|desde|para|por|pel[oa]s?|durante)\s+)+(?=\S)",
    re.IGNORECASE,
)
_CLOSERS = ".,;:!?)]»”"
_OPENERS = "([«“"


class _Piece(NamedTuple):
    text: str
    label: str = ""
    omitted: bool = False
    """HAREM's judges left this stretch out of the scoring."""


def read_harem(root: Element, scenario: str = "onoma") -> Iterator[Example]:
    """The documents under a `<colHAREM>` element, labelled as `scenario` says."""
    if scenario not in SCENARIOS:
        raise OnomaError(f"no HAREM scenario {scenario!r}; choose from {', '.join(SCENARIOS)}")
    for document in root.iter("DOC"):
        identifier = document.get("DOCID", "")
        try:
            pieces = list(_pieces(document, scenario))
        except RecursionError:
            raise OnomaError(f"the elements of {identifier!r} are nested too deep") from None
        yield _example(pieces, identifier, wrapped=document.find(".//P") is not None)


def _pieces(element: Element, scenario: str) -> Iterator[_Piece]:
    yield _Piece(element.text or "")
    for child in element:
        if child.tag == "EM":
            yield from _mention(child, scenario)
        elif child.tag == "ALT":
            yield from _reading(child, scenario)
        elif child.tag == "OMITIDO":
            # Inside an <ALT> it may hold the bar between two readings, so it stays in pieces.
            yield from (_Piece(piece.text, omitted=True) for piece in _pieces(child, scenario))
        else:
            yield from _pieces(child, scenario)
            yield _Piece("\u2029" if child.tag == "P" else "")
        yield _Piece(child.tail or "")


def _mention(element: Element, scenario: str) -> Iterator[_Piece]:
    labels, text = SCENARIOS[scenario], "".join(element.itertext())
    choices = (element.get(key, "").split("|") for key in ("CATEG", "TIPO", "SUBTIPO"))
    label = ""
    for category, kind, subtype in zip_longest(*choices, fillvalue=""):
        label = labels.get(category.strip(), "")
        if scenario == "onoma" and label in ("PERSON", "DATE"):
            label = _FINER.get(subtype, _FINER.get(kind, label))
        if label:
            break
    if scenario == "onoma" and label in ("DATE", "TIME") and (lead := _PREPOSITION.match(text)):
        yield _Piece(lead[0])
        text = text[lead.end() :]
    yield _Piece(text, label)


def _reading(element: Element, scenario: str) -> list[_Piece]:
    readings: list[list[_Piece]] = [[]]
    for piece in _pieces(element, scenario):
        first, *rest = [piece.text] if piece.label else piece.text.split("|")
        readings[-1].append(piece._replace(text=first))
        readings.extend([piece._replace(text=text)] for text in rest)

    def merit(reading: list[_Piece]) -> int:
        lengths = [len(piece.text) for piece in reading if piece.label]
        # Archives want «Universidade de Coimbra» whole, not as «Universidade» and «Coimbra».
        return max(lengths, default=0) if scenario == "onoma" else len(lengths)

    return max(readings, key=merit)


def _example(pieces: list[_Piece], identifier: str, wrapped: bool) -> Example:
    """Join the pieces. In a `wrapped` document, line ends only lay out the XML."""
    parts: list[str] = []
    entities: list[Entity] = []
    known: list[tuple[int, int]] = []
    length, known_from, gap = 0, 0, ""
    for piece in pieces:
        start = None
        for run in re.findall(r"\s+|\S+", piece.text):
            if run.isspace():
                gap += run
                continue
            if parts:
                inside = start is not None and bool(piece.label)
                parts.append(" " if inside else _space(parts[-1][-1], gap, run[0], wrapped))
                length += len(parts[-1])
            start = length if start is None else start
            parts.append(run)
            length, gap = length + len(run), ""
        if start is not None and piece.label:
            entities.append(Entity(start, length, piece.label))
        if start is not None and piece.omitted:
            known.append((known_from, start))
            known_from = length
    stretches = tuple((a, b) for a, b in [*known, (known_from, length)] if a < b)
    return Example("".join(parts), tuple(entities), identifier, known=stretches if known else None)


def _space(before: str, gap: str, after: str, wrapped: bool) -> str:
    """What a reader would see between two characters that the XML parts by `gap`."""
    if "\u2029" in gap:
        return "\n"
    if not gap:
        # The collections sometimes lose the space next to a tag.
        return " " if before.isalnum() and after.isalnum() else ""
    if wrapped:
        return "" if after in _CLOSERS or before in _OPENERS else " "
    return "\n" if "\n" in gap and not after.islower() else " "
