"""The model that learning starts from, and the card of the model that it ends in."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from onoma.common.errors import OnomaError
from onoma.models.arrays import Array
from onoma.models.engines.two_pass import TwoPass
from onoma.models.engines.two_pass.confidence import fit_confidence
from onoma.models.engines.two_pass.fitting import MAX_TYPES, Options, table_rows
from onoma.models.engines.two_pass.sure_fire import SureFire
from onoma.models.engines.two_pass.svm import quantize
from onoma.models.engines.two_pass.tags import row_width
from onoma.models.recognizer import Recognizer
from onoma.models.temporal.patterns import Patterns
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.training import checked_language

DEFAULT_TYPES = ("PERSON", "ORGANIZATION", "LOCATION")
OWN = "the owner's choice: it holds no third party's labels"
"""The licence of a model made from nothing."""
_FIRST_ROWS, _SECOND_ROWS = 1 << 20, 1 << 18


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
    lexicon = Options(vectors=vectors).make_lexicon(pack)
    if vectors:
        name = Path(vectors).name
        card = {"licence": f"that of the word vectors {name}", "sources": [f"word vectors: {name}"]}
    elif texts:
        with suppress(OnomaError):  # There is too little text.
            lexicon = Options(unlabelled=texts).make_lexicon(pack)
            card["sources"] = [f"word clusters: {len(texts):,} documents of the pool"]
    first, second = (
        np.zeros((table_rows(most, most), row_width(0)), np.int8)
        for most in (_FIRST_ROWS, _SECOND_ROWS)
    )
    none = np.zeros(0, bool)
    by_shape = SureFire.count(tokenizer([""]), np.zeros(0, np.int16))
    engine = TwoPass(
        (), pack, lexicon, by_shape, first, second, fit_confidence(none, none, none, none, 0)
    )
    return with_types(Recognizer(tokenizer, Patterns([], [], pack), engine, card), types)


def with_types(model: Recognizer, types: Sequence[str]) -> Recognizer:
    """`model`, with room after its own types for those of `types` that it lacks."""
    engine = two_pass(model)
    every = tuple(dict.fromkeys([*engine.types, *types]))
    if not 0 < len(every) <= MAX_TYPES:
        raise OnomaError(f"a model has 1 to {MAX_TYPES} types, not {len(every)}")
    if every == engine.types:
        return model
    engine = replace(
        engine,
        types=every,
        first_weights=_widened(engine.first_weights, len(engine.types), len(every)),
        second_weights=_widened(engine.second_weights, len(engine.types), len(every)),
        calibration=np.pad(engine.calibration, (0, len(every) - len(engine.types))),
    )
    added = [*added_types(model), *every[len(model.types) :]]
    return replace(model, engine=engine, card={**model.card, "untaught": added})


def added_types(model: Recognizer) -> list[str]:
    """The model's last types, which `with_types` added and it has yet to learn."""
    return list(model.card.get("untaught", []))


def _widened(weights: Array, old: int, every: int) -> Array:
    """A new type starts as the mean of the old: it knows where names end, and is never the best."""
    wider = np.pad(weights, ((0, 0), (0, row_width(every) - weights.shape[1])))
    if old:
        mean = weights[:, 1 : 1 + 4 * old].reshape(len(weights), old, 4).mean(1, np.float32)
        wider[:, 1 + 4 * old : 1 + 4 * every] = np.tile(quantize(mean), every - old)
    return wider


def two_pass(model: Recognizer) -> TwoPass:
    """The model's engine, which must be the one that can go on learning."""
    if not isinstance(model.engine, TwoPass):
        raise OnomaError(
            f"only a two-pass model can go on learning, and this one is {model.engine.name}"
        )
    return model.engine


def inherited_card(start: Recognizer, labelled: int) -> dict[str, Any]:
    """The card of a model taught on top of `start`: its licence and credits, not its scores."""
    return {
        "licence": start.card.get("licence", "not stated"),
        "sources": [*start.card.get("sources", []), f"active learning: {labelled:,} tokens"],
    }
