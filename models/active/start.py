"""The model that learning starts from, and the card of the model that it ends in."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from onoma.common.errors import OnomaError
from onoma.models.engines.two_pass import TwoPass
from onoma.models.engines.two_pass.teaching import MAX_TYPES, Teachable
from onoma.models.recognizer import Recognizer
from onoma.models.temporal.patterns import Patterns
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.training import checked_language

DEFAULT_TYPES = ("PERSON", "ORGANIZATION", "LOCATION")
OWN = "the owner's choice: it holds no third party's labels"
"""The licence of a model made from nothing."""


def from_nothing(
    language: str, types: Sequence[str], texts: Sequence[str] = (), vectors: str | None = None
) -> Recognizer:
    """A model that knows no name and owes nothing to any corpus.

    Sentences are split by rule, candidates are chosen by shape, and there are no temporal
    patterns. Words are clustered by `vectors`, or else by `texts` if there is enough of them.
    """
    pack = checked_language(language)
    tokenizer = Tokenizer(pack)
    card: dict[str, Any] = {"licence": OWN, "sources": []}
    blank = Teachable.blank(tokenizer, (), vectors)
    if vectors:
        name = Path(vectors).name
        card = {"licence": f"that of the word vectors {name}", "sources": [f"word vectors: {name}"]}
    elif texts:
        with suppress(OnomaError):  # There is too little text.
            blank = Teachable.blank(tokenizer, texts, None)
            card["sources"] = [f"word clusters: {len(texts):,} documents of the pool"]
    return with_types(Recognizer(tokenizer, Patterns([], [], pack), blank.engine, card), types)


def with_types(model: Recognizer, types: Sequence[str]) -> Recognizer:
    """`model`, with room after its own types for those of `types` that it lacks."""
    teachable, every = two_pass(model), tuple(dict.fromkeys([*model.types, *types]))
    if not 0 < len(every) <= MAX_TYPES:
        raise OnomaError(f"a model has 1 to {MAX_TYPES} types, not {len(every)}")
    if not (new := every[len(model.types) :]):
        return model
    engine, untaught = teachable.with_types(new), [*model.card.get("untaught", []), *new]
    return replace(model, engine=engine, card={**model.card, "untaught": untaught})


def with_only(model: Recognizer, types: Sequence[str]) -> Recognizer:
    """`with_types`, but a model that knows nothing also gives up the types that are not named."""
    if (engine := two_pass(model)).is_blank:
        card = {**model.card, "untaught": []}
        model = replace(model, engine=engine.without_types().engine, card=card)
    return with_types(model, types)


def new_types(model: Recognizer) -> list[int]:
    """The numbers of the types that `with_types` added to a model which knows others."""
    untaught = model.card.get("untaught", [])
    return [model.types.index(name) for name in untaught if len(untaught) < len(model.types)]


def two_pass(model: Recognizer) -> Teachable:
    """The model's engine, which must be the one that can go on learning."""
    if not isinstance(model.engine, TwoPass):
        raise OnomaError(
            f"only a two-pass model can go on learning, and this one is {model.engine.name}"
        )
    return Teachable(model.engine)


def inherited_card(start: Recognizer, labelled: int) -> dict[str, Any]:
    """The card of a model taught on top of `start`: its licence and credits, not its scores."""
    return {
        "licence": start.card.get("licence", "not stated"),
        "sources": [*start.card.get("sources", []), f"active learning: {labelled:,} tokens"],
    }
