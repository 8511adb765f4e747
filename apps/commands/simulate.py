"""`onoma simulate`: replay a labelled corpus as the annotator, and draw the learning curves."""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from onoma.apps.annotator.figure import draw
from onoma.apps.corpus_options import add_corpus_options, positive, read_corpora
from onoma.apps.model_options import chosen_model
from onoma.common.errors import OnomaError
from onoma.models.active.curves import Point, measure
from onoma.models.active.pool import SECOND
from onoma.models.active.simulation import PAPERS_LABELS, Plan, replay
from onoma.models.active.start import from_nothing, with_types
from onoma.models.active.strategies import STRATEGIES
from onoma.models.corpora import Corpus
from onoma.models.recognizer import Recognizer

EXAMPLES = """examples:
  onoma simulate train.conll --test dev.conll --seeds 3 --plot curves.svg
  onoma simulate train.conll --test dev.conll --strategy random --json
  onoma simulate mine.jsonl --test held-out.jsonl --model el --answers 500"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("corpus", metavar="CORPUS", help="the pool; its labels are shown only when asked for")
    option("--test", required=True, metavar="CORPUS", help="scored after every round")
    option(
        "--strategy",
        action="append",
        choices=STRATEGIES,
        metavar="NAME",
        help="%(choices)s; may be repeated (default: margin and random)",
    )
    budget = parser.add_mutually_exclusive_group().add_argument
    budget(
        "--labels",
        type=positive,
        default=PAPERS_LABELS,
        metavar="N",
        help="tokens to label for each pass (default: %(default)s)",
    )
    budget("--answers", type=positive, metavar="N", help="count answers instead of tokens")
    option("--batch", type=positive, metavar="N", help="a round's size (default: 100, up to 400)")
    option("--parts", type=positive, metavar="N", help="of the pool (default: by its size)")
    option("--seed", type=int, default=0, metavar="N", help="the first seed (default: 0)")
    option("--seeds", type=positive, default=1, metavar="N", help="runs of each strategy")
    option("--model", metavar="FILE", help="start from this file or code (default: from nothing)")
    option(
        "--examples",
        type=positive,
        default=0,
        metavar="N",
        help="with --model: begin with N examples of each type that it lacks",
    )
    option("--language", type=str.lower, metavar="CODE", help="(default: detected)")
    option("--vectors", metavar="PATH", help="cluster words by these, not by the corpus's text")
    option("--second", metavar="CORPUS", help="then train the second pass on these documents")
    option("--second-test", metavar="CORPUS", help="scores the second pass (default: --test)")
    option("--json", action="store_true", help="print a JSON object a round")
    option("--plot", type=Path, metavar="FILE", help="draw the mean curves as SVG")
    add_corpus_options(parser)


def run(arguments: argparse.Namespace) -> None:
    _check_options(arguments)
    paths = [arguments.corpus, arguments.test]
    if arguments.second:
        paths += [arguments.second, arguments.second_test or arguments.test]
    corpora = read_corpora(paths, arguments)
    start = _start(corpora[0], arguments)
    for corpus in corpora[1:]:
        if not set(corpus.counts()) & set(start.types):
            raise OnomaError(f"{corpus.path} labels none of {', '.join(start.types)}")
    if arguments.second:
        used = {example.text for example in corpora[0].examples}
        if not (others := [e for e in corpora[2].examples if e.text not in used]):
            raise OnomaError("the second pass needs documents of its own; give another --second")
        corpora[2] = corpora[2]._replace(examples=others)
    if not arguments.json:
        print(f"{'strategy':22}seed  pass  labelled  answers     F1  train s  choose s")
    points = []
    for point in _points(start, corpora, arguments):
        points.append(point)
        print(json.dumps(point.to_json()) if arguments.json else _row(point), flush=True)
    if arguments.plot:
        arguments.plot.write_text(draw(points), "utf-8")


def _check_options(arguments: argparse.Namespace) -> None:
    if arguments.model and arguments.vectors:
        raise OnomaError("a model keeps its own word clusters; leave out --vectors")
    if arguments.examples and not arguments.model:
        raise OnomaError("--examples are of the types that a model lacks; give --model")
    if arguments.second_test and not arguments.second:
        raise OnomaError("--second-test needs --second")
    if arguments.seed < 0:
        raise OnomaError(f"--seed is a whole number from 0, not {arguments.seed}")
    if arguments.plot:
        if arguments.plot.suffix.lower() != ".svg":
            raise OnomaError(f"--plot draws SVG; name a file such as {arguments.plot.stem}.svg")
        arguments.plot.parent.mkdir(parents=True, exist_ok=True)


def _start(corpus: Corpus, arguments: argparse.Namespace) -> Recognizer:
    from onoma.pipelines.train import language_of

    if not (types := list(corpus.counts())):
        raise OnomaError(f"{corpus.path} has no labelled names to answer with")
    if arguments.model and (model := chosen_model(arguments)):
        return with_types(model, types)
    language = arguments.language
    if language in (None, "auto"):
        language = language_of(corpus.examples)
    return from_nothing(language, types, [e.text for e in corpus.examples], arguments.vectors)


def _points(
    start: Recognizer, corpora: Sequence[Corpus], arguments: argparse.Namespace
) -> Iterator[Point]:
    pool, test, *second = (corpus.examples for corpus in corpora)
    budget, in_answers = arguments.answers or arguments.labels, bool(arguments.answers)
    for name in dict.fromkeys(arguments.strategy or ["margin", "random"]):
        for seed in range(arguments.seed, arguments.seed + arguments.seeds):
            plan = Plan(name, budget, in_answers, arguments.batch, arguments.parts, seed=seed)
            for last in replay(start, pool, replace(plan, examples=arguments.examples)):
                # An empty model's score of 0 is no news.
                if last.labelled or arguments.model:
                    yield measure(plan, last, test)
            if second:
                plan = replace(plan, stage=SECOND)
                for round_ in replay(last.model, second[0], plan):
                    yield measure(plan, round_, second[1])


def _row(point: Point) -> str:
    return (
        f"{point.strategy:22}{point.seed:4}{point.stage:6}{point.labelled:10,}{point.answers:9,}"
        f"{point.f1:7.2f}{point.train_seconds:9.2f}{point.choose_seconds:10.2f}"
    )
