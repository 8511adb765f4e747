"""What a recogniser's recipe gives: its module has a function `plan(data)`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from onoma.models.corpora import Corpus, read_corpus
from onoma.models.engines.two_pass.lexicon import Lexicon
from onoma.models.examples import Example

VECTORS_CREDIT = "Word clusters: Explosion's vectors from spaCy's `{}` model (CC0)"


@dataclass(frozen=True)
class Plan:
    """What a shipped model is trained on and scored on, and whom it credits."""

    corpora: Sequence[Corpus]
    tests: Sequence[Corpus]
    credits: Sequence[str]
    licence: str
    options: Mapping[str, Any] = field(default_factory=dict)
    spacy_size: str = "md"
    """Which of spaCy's models gives the vectors."""
    lexicon: Callable[[Path], Lexicon] | None = None
    """Makes the lexicon from that model's folder, where its vectors will not do as they are."""


def corpus(path: Path, examples: Sequence[Example] | None = None, weight: float = 1) -> Corpus:
    """The corpus at `path`, named after its folder too, since many files are called `train`."""
    found = read_corpus(path) if examples is None else examples
    return Corpus(
        Path(f"{path.parent.name}-{path.name}"), [replace(e, weight=weight) for e in found]
    )
