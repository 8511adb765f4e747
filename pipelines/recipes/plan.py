"""What a recogniser's recipe gives: its module has a function `plan(data, spacy)`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from onoma.common.errors import OnomaError
from onoma.models.corpora import Corpus, read_corpus
from onoma.models.examples import Example

VECTORS_CREDIT = "Word clusters: Explosion's vectors from spaCy's `{}` model (CC0)"
LEAST_CONFIDENCE = 0.3
"""Leaving out less sure names gains up to a point of F1 on the dev sets of the weaker models."""


@dataclass(frozen=True)
class Plan:
    """What a shipped model is trained on and scored on, and whom it credits."""

    corpora: Sequence[Corpus]
    dev: Sequence[Corpus]
    """Never a test split: whoever changes a recipe sees these scores."""
    credits: Sequence[str]
    licence: str
    options: Mapping[str, Any] = field(default_factory=dict)


def vectors_folder(spacy: Path, language: str, size: str = "md") -> Path:
    """Where under `spacy` its model of that language and size lies."""
    if (folder := next(spacy.glob(f"**/{language}_core_*_{size}"), None)) is None:
        raise OnomaError(f"spaCy's {size} model for {language} is not in {spacy}")
    return folder


def corpus(path: Path, examples: Sequence[Example] | None = None, weight: float = 1) -> Corpus:
    """The corpus at `path`, named after its folder too, since many files are called `train`."""
    found = read_corpus(path) if examples is None else examples
    return Corpus(
        Path(f"{path.parent.name}-{path.name}"), [replace(e, weight=weight) for e in found]
    )
