"""Training: a corpus to instances, and instances to a committee with its weights."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from onoma.common.errors import OnomaError
from onoma.models.arrays import Array
from onoma.models.corpora import read_corpus
from onoma.models.engines.base import Labelled
from onoma.models.engines.voting.classification import span_features
from onoma.models.engines.voting.committee import Committee, Recipe
from onoma.models.engines.voting.detection import token_features
from onoma.models.engines.voting.learner import Instances
from onoma.models.engines.voting.lexicon import Lexicon, views, word_clusters
from onoma.models.engines.voting.options import Options
from onoma.models.engines.voting.reading import Reading
from onoma.models.engines.voting.tags import to_tags
from onoma.models.examples import Example
from onoma.models.languages import Language
from onoma.models.temporal.patterns import Patterns
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.training import align

MAX_TYPES = 100
"""The Markov model's table grows with the cube of the number of types."""
_BLOCKS, _HELD_OUT = 40, 8
"""With no development corpus, every eighth of forty runs of sentences stands in for one."""

logger = logging.getLogger(__name__)


def fit_parts(
    corpus: Labelled, language: Language, options: Options
) -> tuple[Lexicon, Committee, Committee]:
    """The lists, the detectors and the classifiers."""
    if not 0 < len(corpus.gold.types) <= MAX_TYPES or not len(corpus.gold.start):
        raise OnomaError(f"voting needs names of 1 to {MAX_TYPES} types to learn from")
    development = _development(options.development, corpus, language)
    clusters = word_clusters(language, options.vectors, options.unlabelled)
    lexicon = Lexicon.build(corpus, language, clusters)
    tokens, names = instances(corpus, lexicon, views(corpus.tokens))
    other_tokens, other_names = instances(development, lexicon) if development else (None, None)
    detectors = _fit(options.detectors, options.vote, tokens, other_tokens)
    classifiers = _fit(options.classifiers, options.vote, names, other_names)
    return lexicon.for_new_text(), detectors, classifiers


def instances(
    corpus: Labelled, lexicon: Lexicon, view: Array | None = None
) -> tuple[Instances, Instances]:
    """The known tokens with their tags, and the names with their types."""
    tokens, gold = corpus.tokens, corpus.gold
    reading = Reading(tokens, corpus.temporal, lexicon, view)
    weight = np.repeat(corpus.weight, np.diff(tokens.first))
    at = np.flatnonzero(corpus.known & (weight > 0))
    tags = to_tags(gold.start, gold.end, len(tokens))
    names = span_features(reading, gold.start, gold.end)
    return (
        Instances(token_features(reading, at), tags[at], weight[at], 3),
        Instances(names, gold.type, weight[gold.start], len(gold.types)).where(
            weight[gold.start] > 0
        ),
    )


def _fit(
    chosen: Mapping[str, Recipe], vote: str, training: Instances, development: Instances | None
) -> Committee:
    logger.info("training %s", ", ".join(chosen))
    committee = Committee.train(chosen, training)
    if development is not None:
        return committee.weighed(vote, development)
    sentence = np.cumsum(training.features["opens"])
    held_out = (sentence * _BLOCKS // (sentence[-1] + 1)) % _HELD_OUT == _HELD_OUT - 1
    if vote == "simple" or len(chosen) == 1 or held_out.all():
        return replace(committee, scheme=vote)
    logger.info("training them again without a part, to weigh them on it")
    trial = Committee.train(chosen, training.where(~held_out))
    return replace(trial.weighed(vote, training.where(held_out)), voters=committee.voters)


def _development(
    given: str | Sequence[Example], corpus: Labelled, language: Language
) -> Labelled | None:
    if not given:
        return None
    types = corpus.gold.types
    examples = [
        example.keeping(types)
        for example in (read_corpus(given) if isinstance(given, str) else given)
    ]
    tokens, gold, known = align(examples, Tokenizer(language), types)
    if not len(gold.start):
        raise OnomaError(f"the development corpus has no names of the types {', '.join(types)}")
    patterns = Patterns.induce(corpus.tokens, corpus.gold, language, known=corpus.known)
    return Labelled(tokens, patterns.match(tokens), gold, known, np.ones(len(examples)))
