"""What every engine offers, and what it is trained on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self

from onoma.models.arrays import Array, Arrays
from onoma.models.languages import Language
from onoma.models.spans import TokenSpans
from onoma.models.text.tokens import Tokens


@dataclass(frozen=True, slots=True)
class Labelled:
    """A tokenised corpus with its temporal matches and its right answers."""

    tokens: Tokens
    temporal: TokenSpans
    """What the temporal patterns propose."""
    gold: TokenSpans
    known: Array
    """bool [token]: False where nobody said what the token is."""
    weight: Array
    """float32 [document]."""
    first_pass: Array | None = None
    """bool [document]: see `Example.first_pass`. None if it holds for all."""
    family: Array | None = None
    """int64 [document]: a hash that copies of one text share. None if there are no copies."""


class Engine(Protocol):
    """A learner of names. A document's result may not depend on the rest of its batch."""

    name: ClassVar[str]
    plain_tokens: ClassVar[bool]
    """Whether it wants the first paper's token rules in place of Onoma's."""

    @property
    def types(self) -> tuple[str, ...]:
        """The types that it was trained on."""

    @classmethod
    def train(cls, corpus: Labelled, language: Language, options: Mapping[str, Any]) -> Self:
        """Learn from `corpus`. Each engine documents its own options."""

    def first_pass(self, tokens: Tokens, temporal: TokenSpans) -> Arrays:
        """Score the tokens by their near context; only `second_pass` reads the result."""

    def second_pass(self, tokens: Tokens, temporal: TokenSpans, first: Arrays) -> TokenSpans:
        """Decide on the mentions, dates and times included, seeing whole documents."""

    def parts(self) -> tuple[dict[str, Any], Arrays]:
        """The JSON and the arrays that a model file keeps."""

    @classmethod
    def from_parts(cls, settings: dict[str, Any], arrays: Arrays, language: Language) -> Self:
        """The inverse of `parts`."""
