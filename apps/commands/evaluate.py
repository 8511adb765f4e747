"""`onoma evaluate`: a model's scores on labelled corpora, or a recipe's by cross-validation."""

import argparse
import json
import logging
import statistics
from collections.abc import Iterator
from itertools import count

from onoma.apps.corpus_options import (
    add_corpus_options,
    add_recipe_options,
    read_corpora,
    read_recipe,
    show_progress,
)
from onoma.apps.model_options import add_model_options, chosen_model
from onoma.common.errors import OnomaError
from onoma.models import load
from onoma.models.corpora import standard_label
from onoma.models.examples import Example
from onoma.models.markup import printable
from onoma.models.scoring import Finder, Scores, cross_validate, evaluate, total

EXAMPLES = """examples:
  onoma evaluate test.conll --model my.onoma
  onoma evaluate news.jsonl --types PERSON,ORGANIZATION,LOCATION --json
  onoma evaluate corpus.conll --folds 10 --engine rbf

The model gets the raw text, never the corpus's tokens. A span is correct if its start, end and
type all are. Several corpora are scored as one."""

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora", nargs="+", metavar="CORPUS", help="CoNLL columns or JSON Lines, gzipped or not"
    )
    add_model_options(parser)
    parser.add_argument(
        "--types",
        metavar="A,B",
        type=lambda text: [standard_label(name) for name in text.replace(",", " ").split()],
        help="score only these (default: those that the corpora label)",
    )
    parser.add_argument(
        "--no-date-rules",
        action="store_true",
        help="leave out the dates that only a rule adds, such as «αύριο»",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--folds", type=int, metavar="N", help="cross-validate: train N models, and score those"
    )
    add_recipe_options(parser, "the learner, with --folds")
    add_corpus_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from onoma.pipelines.train import language_of

    show_progress(__name__)
    _check_options(arguments)
    corpora = read_corpora(arguments.corpora, arguments)
    examples = [example for corpus in corpora for example in corpus.examples]
    labelled = sorted({label for corpus in corpora for label in corpus.counts()})
    if not labelled:
        raise OnomaError("the corpus has no labelled names to score; check its tag column")
    if unknown := sorted(set(arguments.types or ()) - set(labelled)):
        raise OnomaError(f"the corpus labels no {', '.join(unknown)}, only {', '.join(labelled)}")
    types, rules = arguments.types or labelled, not arguments.no_date_rules
    folds: list[Scores] = []
    if arguments.folds is None:
        recognizer = chosen_model(arguments) or load(language_of(examples))
        name, scores = recognizer.digest, evaluate(recognizer, examples, types, rules)
    else:
        recipe, numbers = read_recipe(arguments, corpora), count(1)

        def train(rest: list[Example]) -> Finder:
            log.info("training fold %d of %d", next(numbers), arguments.folds)
            return recipe(rest)

        name = f"{recipe.engine} for {recipe.language}, in {arguments.folds} folds"
        scores, folds = cross_validate(train, examples, arguments.folds, types, rules)
    if arguments.json:
        result = {**scores.to_json(), "model": name, "documents": len(examples)}
        by_fold = {"folds": [round(fold.f1, 2) for fold in folds]} if folds else {}
        print(json.dumps(result | by_fold))
    else:
        print(f"{name}, on {len(examples):,} documents\n")
        print(printable("\n".join([*_table(scores), "", *_remarks(scores, folds)])))


def _check_options(arguments: argparse.Namespace) -> None:
    if arguments.folds is not None and arguments.model:
        raise OnomaError("--folds trains its own models; leave out --model")
    for name in ("engine", "vectors", "patterns", "option"):
        if arguments.folds is None and getattr(arguments, name):
            raise OnomaError(f"--{name} is for training; give --folds N, or use `onoma train`")


def _table(scores: Scores) -> Iterator[str]:
    width = max(map(len, [*scores.types, "type"]))
    heads = ("gold", "found", "precision", "recall", "F1", "precision", "recall", "F1")
    yield f"{'':{width}}{'exact spans':>50}{'tokens':>30}"
    yield f"{'type':{width}}" + "".join(f"{head:>10}" for head in heads)
    rows = [(name, spans, scores.tokens[name]) for name, spans in scores.types.items()]
    rows.append(("all", total(scores.types.values()), total(scores.tokens.values())))
    for name, spans, tokens in rows:
        rates = (f"{c.precision:10.2f}{c.recall:10.2f}{c.f1:10.2f}" for c in (spans, tokens))
        yield f"{name:{width}}{spans.gold:10,}{spans.found:10,}" + "".join(rates)


def _remarks(scores: Scores, folds: list[Scores]) -> Iterator[str]:
    if folds:
        each = [fold.f1 for fold in folds]
        spread = f"mean {statistics.mean(each):.2f}, deviation {statistics.stdev(each):.2f}"
        yield f"F1 by fold: {' '.join(f'{f1:.1f}' for f1 in each)} ({spread})"
    yield f"Calibration error of confidence: {scores.calibration_error:.3f}"
    if scores.left_out:
        found = ", ".join(f"{name} ({number:,})" for name, number in scores.left_out.items())
        yield f"Found but not scored: {found}"
    if never := [name for name, counts in scores.types.items() if not counts.found]:
        yield f"Never found: {', '.join(never)}. --label renames a type; --types leaves it out."
