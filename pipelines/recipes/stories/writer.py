"""Fills the slots of stories, and labels what it puts there."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

from onoma.models.examples import Entity, Example
from onoma.pipelines.recipes.stories import grammar
from onoma.pipelines.recipes.stories.slots import FIXED, FOLDER, LABELS, Slots

_SLOT = re.compile(r"\{(?:(\w+) )?([A-Za-z]+)(\d?)(?::([a-z]+))?\}")
_PIECE = re.compile(r"\[([POLM]) ([^]]+)\]|\{[^}]+\}|[^[{]+")
_LINE_START = re.compile(r"(?:^|\n)[«\"“¿¡]?\Z")
_PARTS = {"f": slice(1), "l": slice(-1, None), "r": slice(1, None)}
"""By flag, the words of a name that are kept."""


class _Name(NamedTuple):
    text: str
    label: str
    article: str


def write_stories(language: str, slots: Slots, copies: int, seed: int = 0) -> list[Example]:
    """Each story of the language `copies` times, with other names each time."""
    files = sorted(path for path in (FOLDER / language).glob("*.txt") if path.stem != "slots")
    stories = [story for path in files for story in path.read_text("utf-8").strip().split("\n\n")]
    draw = random.Random(seed)
    return [_Writer(slots, draw).story(story) for _ in range(copies) for story in stories]


def filled(frame: str, slots: Slots, draw: random.Random) -> str:
    """A few words with their slots filled."""
    return "".join(piece for piece, _ in _Writer(slots, draw).pieces(frame))


class _Writer:
    """Writes one story. A slot with a number has the same name throughout it."""

    def __init__(self, slots: Slots, draw: random.Random) -> None:
        self.slots, self.draw = slots, draw
        self.cast: dict[str, _Name] = {}

    def story(self, frame: str) -> Example:
        text, entities = "", []
        for piece, label in self.pieces(frame):
            if _LINE_START.search(text[-2:] if "\n" in text[-2:] else text):
                piece = piece[:1].upper() + piece[1:]
            if label:
                entities.append(Entity(len(text), len(text) + len(piece), label))
            text += piece
        return Example(text, tuple(entities), words=(), original=frame)

    def pieces(self, frame: str) -> Iterator[tuple[str, str]]:
        """The filled frame as pieces of text, each with its label or none."""
        for piece in _PIECE.finditer(frame):
            if piece[1]:
                yield grammar.inflected(self._filled(piece[2]), "", ""), LABELS[piece[1]]
            elif slot := _SLOT.fullmatch(piece[0]):
                opening, name = self._fill(slot)
                yield from ((opening, ""), (grammar.inflected(name.text, "", ""), name.label))
            else:
                yield piece[0], ""

    def _filled(self, text: str) -> str:
        """`text` with its slots filled and not labelled, since they are inside another name."""

        def value(slot: re.Match[str]) -> str:
            opening, name = self._fill(slot)
            return opening + name.text

        return _SLOT.sub(value, text)

    def _fill(self, slot: re.Match[str]) -> tuple[str, _Name]:
        """The article, and the name. A name that needs no inflection yet keeps its FIXED."""
        word, title, number, flags = slot.groups("")
        key = title.lower()
        name = self.cast.get(key + number) or self._draw(key)
        if number:
            self.cast[key + number] = name
        text = name.text
        if part := _PARTS.get(flags[:1]):
            text = FIXED * (FIXED in text) + " ".join(text.replace(FIXED, " ").split()[part])
        case = grammar.OPENINGS[word][0] if word else flags.strip("".join(_PARTS))
        if word or case:
            text = grammar.inflected(text, name.article, case)
        if title.isupper():
            text = grammar.unaccented(text).upper()
        return word and grammar.opening(word, name.article, text), name._replace(text=text)

    def _draw(self, slot: str) -> _Name:
        groups = self.slots[slot]
        [group] = self.draw.choices(groups, [group.weight for group in groups])
        return _Name(self._filled(self.draw.choice(group.names)), group.label, group.article)
