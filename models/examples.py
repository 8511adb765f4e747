"""Labelled text, as corpora hold it and training takes it."""

import datetime
import unicodedata
from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self


def plain_label(label: str) -> str:
    """One spelling for labels that look the same: composed, and without a closing stop."""
    return unicodedata.normalize("NFC", label).strip().rstrip(".") or label


class Entity(NamedTuple):
    """A labelled span; offsets count code points, end exclusive."""

    start: int
    end: int
    type: str


@dataclass(frozen=True, slots=True)
class Example:
    """One document. In a corpus without document marks, each sentence is a document."""

    text: str
    entities: tuple[Entity, ...]
    id: str = ""
    titled: bool = False
    """Whether the first line is a headline."""
    date: datetime.date | None = None
    words: tuple[tuple[int, int], ...] | None = None
    """The corpus's own tokens. Where given, each line of `text` is one of its sentences."""
    known: tuple[tuple[int, int], ...] | None = None
    """The stretches whose labels are complete, or None if all of the text's are."""
    weight: float = 1.0
    first_pass: bool = True
    """False for a document made up to teach the default engine's second pass alone."""
    original: str = field(default="", compare=False)
    """The text of which this is a changed copy. Copies are held out together in training."""

    def keeping(self, types: Container[str]) -> Self:
        """A copy with only the entities of these types."""
        return replace(self, entities=tuple(e for e in self.entities if e.type in types))

    def rewritten(self, text: str, **changes: Any) -> Self:
        """A copy with another text, and these other `changes`."""
        return replace(self, text=text, original=self.original or self.text, **changes)
