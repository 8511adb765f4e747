"""Training the two passes."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from onoma.common.errors import OnomaError
from onoma.models.arrays import Array
from onoma.models.engines.base import Labelled
from onoma.models.engines.options import MOST_SEED, checked, number
from onoma.models.engines.two_pass import svm
from onoma.models.engines.two_pass.confidence import fit_confidence
from onoma.models.engines.two_pass.context import all_features, pair_features, proposals, windows
from onoma.models.engines.two_pass.decoding import decode
from onoma.models.engines.two_pass.document import Decisions, document_features
from onoma.models.engines.two_pass.gazetteer import known_features, own_rows, with_names
from onoma.models.engines.two_pass.lexicon import Lexicon, build_lexicon
from onoma.models.engines.two_pass.sure_fire import Candidates, SureFire
from onoma.models.engines.two_pass.tags import UNKNOWN, named_spans, row_width, to_tags
from onoma.models.engines.two_pass.topics import with_topics
from onoma.models.engines.two_pass.traits import PAIRED, POSITIONS
from onoma.models.engines.two_pass.vectors import learn_vectors, read_vectors
from onoma.models.engines.two_pass.word_scores import traits_of
from onoma.models.languages import Language
from onoma.models.text.tokens import Tokens

logger = logging.getLogger(__name__)
MAX_TYPES = 100
_NOVELTY = 0.1
_SECOND = svm.Schedule(epochs=16, rate=0.055, dropout=0)


@dataclass(frozen=True)
class Options:
    """The options of `--engine two-pass`. The numbers were set on elNER's dev split."""

    vectors: str | None = None
    """A spaCy model's folder or a word2vec text file, to cluster words by."""
    unlabelled: Sequence[str] = ()
    """Texts to learn word clusters from, in place of `vectors`."""
    lists: Sequence[Sequence[str]] = ()
    """Up to eight word lists, such as first names or towns."""
    lexicon: Lexicon | None = None
    """Another model's lexicon, in place of the three above."""
    names: Mapping[str, Sequence[str]] | None = None
    """A gazetteer: lists of known names of one word or more, such as clubs, by their titles."""
    epochs: int = number(36, least=1)
    rate: float = number(0.07)
    dropout: float = number(0.45, most=0.99)
    folds: int = number(4, least=2)
    seed: int = number(0, most=MOST_SEED)
    megabytes: int = number(64, least=1)
    """The most that the first pass's weights may take."""
    least_confidence: float = number(0.0, most=0.999)
    """The model leaves out a mention that it is less sure of."""

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """Check the options that a user gave."""
        chosen = checked(cls, "two-pass", options)
        if chosen.vectors and chosen.unlabelled:
            raise OnomaError("word clusters come from vectors or from unlabelled text; give one")
        return chosen

    def make_lexicon(self, language: Language) -> Lexicon:
        """The lexicon that these options describe."""
        lexicon = self._words(language)
        return with_names(lexicon, self.names, language) if self.names else lexicon

    def _words(self, language: Language) -> Lexicon:
        if self.lexicon is not None:
            return self.lexicon
        if self.vectors:
            found = read_vectors(self.vectors)
        elif self.unlabelled:
            found = learn_vectors(self.unlabelled, language, self.seed)
        else:
            return build_lexicon(language, lists=self.lists)
        return build_lexicon(language, *found, lists=self.lists, seed=self.seed)


class Described(NamedTuple):
    """Candidates with every feature of the first pass spelled out."""

    features: Array
    """int32 [candidate, feature]."""
    near: Array
    traits: Array


def first_features(
    tokens: Tokens, proposed: Array, token: Array, lexicon: Lexicon, language: Language, rows: int
) -> Described:
    """The rows whose sum is the score that `TwoPass.decide` gives each `token`."""
    window = windows(tokens, token, lexicon)
    traits = traits_of(tokens.words, window, lexicon, language)
    paired = np.ascontiguousarray(traits[:, :PAIRED])
    rows -= own_rows(lexicon)
    pairs = pair_features(paired, window, token, tokens.marks, proposed, rows)
    if own_rows(lexicon) and len(token):
        pairs = np.hstack([pairs, known_features(tokens, token, window, paired, lexicon, rows)])
    return Described(all_features(traits, window.near, pairs, rows), window.near, paired)


def table_rows(candidates: int, most: int) -> int:
    """How many rows of weights suit that many training tokens."""
    return min(most, max(1 << 16, 1 << (3 * candidates).bit_length())) + POSITIONS


def fit_parts(
    corpus: Labelled, language: Language, options: Options
) -> tuple[Lexicon, SureFire, Array, Array, Array]:
    """The fields of `TwoPass` after its types and language.

    The second pass must see scores for text that the first was not trained on. So the first is
    trained once for each fold of the documents, without it; the model keeps their average.
    """
    tokens, types = corpus.tokens, len(corpus.gold.types)
    if types > MAX_TYPES:
        raise OnomaError(f"the corpus has {types} types; the limit is {MAX_TYPES}")
    lexicon = with_topics(options.make_lexicon(language), tokens, options.seed)
    tags = np.where(corpus.known, to_tags(corpus.gold, len(tokens)), UNKNOWN).astype(np.int16)
    sure_fire, proposed = SureFire.count(tokens, tags), proposals(corpus.temporal, len(tokens))
    token, runs = candidates = sure_fire.candidates(tokens, proposed | (tags > 0))
    document = tokens.document_of(token[runs[:-1]])
    fold = (document if corpus.family is None else corpus.family[document]) % options.folds
    useful = np.logical_or.reduceat(tags[token] != UNKNOWN, runs[:-1])
    most = 1 << max(0, (options.megabytes * 2**20 // row_width(types)).bit_length() - 1)
    rows = table_rows(len(token), most)
    rows += own_rows(lexicon)
    features, near, traits = first_features(tokens, proposed, token, lexicon, language, rows)
    blank = np.zeros((len(token), row_width(types)), np.int16)
    first = svm.Instances(features, blank, tags[token], runs, corpus.weight[document])
    schedule = svm.Schedule(options.epochs, options.rate, options.dropout, _NOVELTY, options.seed)
    shown = useful if corpus.first_pass is None else useful & corpus.first_pass[document]
    first_weights, scores = _cross_fit(first, fold, shown, rows, types, schedule)
    del features

    logger.info("training the second pass")
    decisions = Decisions(token, runs, near, traits, scores, *decode(scores, runs, types))
    rows = table_rows(len(token), 1 << 18)
    second = first._replace(
        features=document_features(decisions, tokens, types, rows), prior=scores
    )
    schedule = _SECOND._replace(seed=options.seed)
    second_weights, scores = _cross_fit(second, fold, useful, rows, types, schedule)
    calibration = _calibrate(second, scores, candidates, types)
    return lexicon, sure_fire, first_weights, second_weights, calibration


def _cross_fit(
    instances: svm.Instances,
    fold: Array,
    useful: Array,
    rows: int,
    types: int,
    schedule: svm.Schedule,
) -> tuple[Array, Array]:
    """The mean of the folds' weights, and each token's scores from the SVM that did not see it."""
    total, scores = np.zeros((rows, row_width(types)), np.float32), instances.prior.copy()
    folds, of_token = np.unique(fold), np.repeat(fold, np.diff(instances.runs))
    for turn, held_out in enumerate(folds):
        logger.info("fitting fold %d of %d", turn + 1, len(folds))
        chosen = np.flatnonzero(useful & ((fold != held_out) | (len(folds) == 1)))
        weights = svm.fit(
            instances, chosen, rows, types, schedule._replace(seed=schedule.seed + turn)
        )
        total += weights
        part = scores[of_token == held_out]
        svm.add_features(part, instances.features[of_token == held_out], svm.quantize(weights))
        scores[of_token == held_out] = part
    return svm.quantize(total / len(folds)), scores


def _calibrate(
    instances: svm.Instances, scores: Array, candidates: Candidates, types: int
) -> Array:
    """Fit the confidence on the documents of most weight, whose labels are the most trusted."""
    tags, _, margins = decode(scores, candidates.runs, types)
    opens, closes, found, least = named_spans(tags, margins)
    weight = np.repeat(instances.weight, np.diff(candidates.runs))[opens]
    wrong = np.concatenate([[0], np.cumsum(tags != instances.gold)])
    right = wrong[closes + 1] == wrong[opens]
    kept = (weight == instances.weight.max()) & (instances.gold[opens] != UNKNOWN)
    return fit_confidence(least[kept], (closes - opens + 1)[kept], found[kept], right[kept], types)
