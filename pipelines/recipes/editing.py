"""Changes that make a corpus look like the newspapers that a shipped model will read."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from onoma.models.corpora import read_corpus
from onoma.models.examples import Entity, Example

NAMES = ("PERSON", "ORGANIZATION", "LOCATION")
"""The types that every corpus labels."""
_PAIR = re.compile(r"([^-–]*\w) ?[-–] ?(\w[^-–]*)")


def read_types(path: Path, types: Sequence[str] = NAMES) -> list[Example]:
    """The corpus with only the labels of `types`."""
    return [example.keeping(types) for example in read_corpus(path)]


def substitute(
    example: Example, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]
) -> Example:
    """`pattern.sub` on the text, with the labels moved to match.

    A name that starts or ends inside a changed match takes none of it: from «de O Globo», which
    becomes «do Globo», the name is «Globo».
    """
    edits = [(*m.span(), text) for m in pattern.finditer(example.text) if (text := new(m)) != m[0]]
    ends, shifts = [end for _, end, _ in edits], [0]
    for start, end, text in edits:
        shifts.append(shifts[-1] + len(text) - (end - start))
    changed = pattern.sub(new, example.text)

    def moved(place: int, opens: bool) -> int:
        done = bisect_right(ends, place)
        if done < len(edits) and edits[done][0] < place:
            return ends[done] + shifts[done + 1] if opens else edits[done][0] + shifts[done]
        return place + shifts[done]

    def stretch(start: int, end: int) -> tuple[int, int]:
        start, end = moved(start, True), moved(end, False)
        text = changed[start:end]
        return end - len(text.lstrip()), start + len(text.rstrip())

    entities = (Entity(*stretch(start, end), label) for start, end, label in example.entities)
    return example.rewritten(
        changed,
        entities=tuple(entity for entity in entities if entity.start < entity.end),
        # The corpus's tokens are gone, but each line is still one of its sentences.
        words=None if example.words is None else (),
        known=example.known and tuple(stretch(*known) for known in example.known),
    )


def pairs_apart(examples: Sequence[Example]) -> list[Example]:
    """Split a name such as «Ελλάδας-Τουρκίας», which a corpus's tokeniser kept in one piece.

    It is two names if each half is labelled by itself more often than the whole is. A range
    of dates stays one.
    """
    counts = Counter((x.text[e.start : e.end], e.type) for x in examples for e in x.entities)

    def parts(text: str, entity: Entity) -> Iterator[Entity]:
        start, end, label = entity
        pair = None if label in ("DATE", "TIME") else _PAIR.fullmatch(text, start, end)
        if pair and min(counts[half, label] for half in pair.groups()) > counts[pair[0], label]:
            yield from (Entity(*pair.span(half), label) for half in (1, 2))
        else:
            yield entity

    return [
        replace(x, entities=tuple(part for e in x.entities for part in parts(x.text, e)))
        for x in examples
    ]


def without(example: Example, stretches: Iterable[tuple[int, int]]) -> Example:
    """The example with these stretches, which are in order, as neither names nor plain words."""
    edges = [0, *(edge for stretch in stretches for edge in stretch), len(example.text)]
    known = zip(edges[::2], edges[1::2], strict=True)
    return replace(example, known=tuple((start, end) for start, end in known if start < end))


def swapped(example: Example, new: Callable[[Entity], str]) -> Example:
    """The example with each name replaced by what `new` gives for it."""
    text, entities, last, shifts = "", [], 0, [0]
    for entity in example.entities:
        text += example.text[last : entity.start]
        name, last = new(entity), entity.end
        entities.append(Entity(len(text), len(text) + len(name), entity.type))
        text += name
        shifts.append(len(text) - last)
    ends = [entity.end for entity in example.entities]
    known = example.known and tuple(
        (start + shifts[bisect_right(ends, start)], end + shifts[bisect_right(ends, end)])
        for start, end in example.known
    )
    text, words = text + example.text[last:], None if example.words is None else ()
    return example.rewritten(text, entities=tuple(entities), words=words, known=known)


def places_as_places(
    examples: Sequence[Example], articles: Iterable[str] = (), countries: Container[str] = ()
) -> list[Example]:
    """Label a place as one even where it stands for its government, its people or its team.

    An archive's reader who asks for Spain wants «España firmó» too. A name is a place if the
    corpus mostly says so. After one of `articles` it is left alone: «el Valencia» is a club.
    The `countries` are places wherever they stand, even «el Reino Unido».
    """
    counts = Counter((x.text[e.start : e.end], e.type) for x in examples for e in x.entities)
    skipped = tuple(f" {article} " for article in articles)

    def mended(text: str, entity: Entity) -> Entity:
        name, before = text[entity.start : entity.end], text[: entity.start][-8:]
        if name in countries and entity.type == "ORGANIZATION":
            return entity._replace(type="LOCATION")
        place = counts[name, "LOCATION"] >= max(2, counts[name, entity.type] / 2)
        if place and entity.type == "ORGANIZATION":
            spared = f" {before}".replace("\n", " ").lower().endswith(skipped)
            return entity if spared else entity._replace(type="LOCATION")
        return entity

    return [replace(x, entities=tuple(mended(x.text, e) for e in x.entities)) for x in examples]
